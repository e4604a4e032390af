#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace farfield {

// Throws kNotFound or kTooLarge, naming the file and the cause.
std::string ReadFile(const std::filesystem::path& path, size_t max_bytes);

// The same for a file that may be compressed with gzip. The limit is on what comes out.
std::string ReadUnzipped(const std::filesystem::path& path, size_t max_bytes);

// Throws kStorage, naming the file and the cause.
void WriteFile(const std::filesystem::path& path, std::string_view content);

// To the file, or else to standard output. Throws kStorage.
void WriteOutput(const std::optional<std::filesystem::path>& path, std::string_view content);
// Throws kInvalidArgument if WriteOutput would write a PNG to a terminal, or to a file that is
// named for another format. Call it before long work.
void CheckBinaryOutput(const std::optional<std::filesystem::path>& path);
// The same for a glTF mesh.
void CheckMeshOutput(const std::optional<std::filesystem::path>& path);

}  // namespace farfield
