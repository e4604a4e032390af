#pragma once

#include <array>
#include <filesystem>

namespace farfield {

// Tells other programs' SQLite that a database is open. SQLite's own locks for that are dropped
// when this process closes any descriptor of the files, as a game does by copying its save. Another
// program would then take itself for the last user, and delete the write-ahead log.
class InUseMarks {
 public:
  InUseMarks() = default;
  InUseMarks(const InUseMarks&) = delete;
  InUseMarks& operator=(const InUseMarks&) = delete;
  // After the connection has closed, since this drops its locks too.
  ~InUseMarks();

  // Once the connection has read something. Throws kStorage.
  void Set(const std::filesystem::path& file);
  // Before it closes, or it could not tidy up.
  void Lift() const;

 private:
  std::array<int, 2> descriptors_{-1, -1};
};

}  // namespace farfield
