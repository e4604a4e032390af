#include "text/files.h"

#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <memory>

#include "core/error.h"
#include "core/text.h"

namespace farfield {
namespace {

void CheckSize(const std::filesystem::path& path, size_t bytes, size_t max_bytes) {
  if (bytes <= max_bytes) return;
  throw Error(ErrorCode::kTooLarge, "{} is larger than the limit of {} MiB", path.string(),
              max_bytes >> 20);
}

}  // namespace

std::string ReadFile(const std::filesystem::path& path, size_t max_bytes) {
  std::ifstream file(path, std::ios::binary);
  std::string content;
  std::array<char, 1 << 16> block;
  while (file.read(block.data(), block.size()).gcount() > 0) {
    content.append(block.data(), file.gcount());
    CheckSize(path, content.size(), max_bytes);
  }
  if (!file.eof()) {
    throw Error(ErrorCode::kNotFound, "cannot read {}: {}", path.string(), std::strerror(errno));
  }
  return content;
}

std::string ReadUnzipped(const std::filesystem::path& path, size_t max_bytes) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rb"), gzclose);
  std::string content;
  std::array<char, 1 << 16> block;
  for (int size = 0; file && (size = gzread(file.get(), block.data(), block.size())) > 0;) {
    content.append(block.data(), size);
    CheckSize(path, content.size(), max_bytes);
  }
  int status = Z_ERRNO;
  if (file) gzerror(file.get(), &status);
  if (status == Z_OK) return content;
  throw Error(ErrorCode::kNotFound, "cannot read {}: {}", path.string(),
              status == Z_ERRNO ? std::strerror(errno) : "it is a damaged or incomplete gzip file");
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

namespace {

void CheckOutput(const std::optional<std::filesystem::path>& path, std::string_view thing,
                 std::string_view format, std::string_view wanted) {
  if (!path && isatty(STDOUT_FILENO) == 1) {
    throw Error(ErrorCode::kInvalidArgument, "a {} cannot go to a terminal: add --out FILE{}",
                thing, wanted);
  }
  const std::string ending = Lowered(path.value_or("").extension().string());
  if (!ending.empty() && ending != wanted) {
    throw Error(ErrorCode::kInvalidArgument, "a {} is a {}: name it {}, not {}", thing, format,
                wanted, Quoted(ending));
  }
}

}  // namespace

void CheckBinaryOutput(const std::optional<std::filesystem::path>& path) {
  CheckOutput(path, "picture", "PNG", ".png");
}

void CheckMeshOutput(const std::optional<std::filesystem::path>& path) {
  CheckOutput(path, "mesh", "binary glTF", ".glb");
}

}  // namespace farfield
