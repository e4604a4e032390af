#pragma once

#include <cstdint>
#include <filesystem>

namespace farfield {

// Keeps beside a world.db how far its log has reached, so that an older copy that is written over
// it is noticed. It is never synced, and may be missing or behind: then it notices nothing.
class HeadFile {
 public:
  explicit HeadFile(const std::filesystem::path& database);
  ~HeadFile();
  HeadFile(const HeadFile&) = delete;
  HeadFile& operator=(const HeadFile&) = delete;

  uint64_t Read() const;
  // The edits up to `head` must be durable.
  void Write(uint64_t head) const;

 private:
  int descriptor_;
};

}  // namespace farfield
