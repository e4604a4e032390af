#pragma once

#include <filesystem>

namespace farfield {

// Sole use of a folder, among processes and within one. It is a flock on the folder itself, so it
// leaves no file behind and ends with its process.
class FolderLock {
 public:
  // Makes the folder, durably, if need be. Throws kConflict if it is locked, and kStorage if it
  // cannot be made or written to.
  explicit FolderLock(const std::filesystem::path& dir);
  FolderLock(FolderLock&& other) noexcept;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

// Throws kStorage, naming the path and this process's uid, if `path` exists and is not writable.
void CheckWritable(const std::filesystem::path& path);

// Makes a file's contents or a folder's entries durable. Throws kStorage. Never for a database that
// this process has open: closing any descriptor of a file drops the process's locks on it.
void SyncPath(const std::filesystem::path& path);

}  // namespace farfield
