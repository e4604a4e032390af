#include "store/sqlite/head_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <tuple>

namespace farfield {
namespace {

constexpr size_t kDigits = 20;

}  // namespace

HeadFile::HeadFile(const std::filesystem::path& database)
    : descriptor_(open((database.string() + "-head").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {
}

HeadFile::~HeadFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

uint64_t HeadFile::Read() const {
  std::array<char, kDigits> text{};
  uint64_t head = 0;
  if (pread(descriptor_, text.data(), text.size(), 0) > 0)
    std::from_chars(text.begin(), text.end(), head);
  return head;
}

void HeadFile::Write(uint64_t head) const {
  const std::string text = fmt::format("{:0{}}\n", head, kDigits);
  std::ignore = pwrite(descriptor_, text.data(), text.size(), 0);
}

}  // namespace farfield
