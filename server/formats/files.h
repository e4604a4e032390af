#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace farfield {

// Throws kNotFound or kTooLarge, naming the file and the cause.
std::string ReadFile(const std::filesystem::path& path, size_t max_bytes);

// Throws kStorage, naming the file and the cause.
void WriteFile(const std::filesystem::path& path, std::string_view content);

}  // namespace farfield
