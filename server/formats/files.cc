#include "formats/files.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

#include "core/error.h"
#include "core/text.h"

namespace farfield {

std::string ReadFile(const std::filesystem::path& path, size_t max_bytes) {
  std::ifstream file(path, std::ios::binary);
  std::string content;
  std::array<char, 1 << 16> block;
  while (file.read(block.data(), block.size()).gcount() > 0) {
    content.append(block.data(), file.gcount());
    if (content.size() > max_bytes) {
      throw Error(ErrorCode::kTooLarge, "{} is larger than the limit of {} MiB", path.string(),
                  max_bytes >> 20);
    }
  }
  if (!file.eof()) {
    throw Error(ErrorCode::kNotFound, "cannot read {}: {}", path.string(), std::strerror(errno));
  }
  return content;
}

void WriteFile(const std::filesystem::path& path, std::string_view content) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << content << std::flush)) {
    throw Error(ErrorCode::kStorage, "cannot write {}: {}", path.string(), std::strerror(errno));
  }
}

void WriteOutput(const std::optional<std::filesystem::path>& path, std::string_view content) {
  if (path) return WriteFile(*path, content);
  if (!(std::cout << content << std::flush)) {
    throw Error(ErrorCode::kStorage, "cannot write the output: {}", std::strerror(errno));
  }
}

void CheckBinaryOutput(const std::optional<std::filesystem::path>& path) {
  if (!path && isatty(STDOUT_FILENO) == 1) {
    throw Error(ErrorCode::kInvalidArgument,
                "a picture cannot go to a terminal: add --out FILE.png");
  }
  const std::string ending = Lowered(path.value_or("").extension().string());
  if (!ending.empty() && ending != ".png") {
    throw Error(ErrorCode::kInvalidArgument, "a picture is a PNG: name it .png, not {}",
                Quoted(ending));
  }
}

}  // namespace farfield
