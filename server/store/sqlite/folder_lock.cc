#include "store/sqlite/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "core/error.h"

namespace farfield {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void Fail(std::string_view verb, const fs::path& path, int error_number) {
  throw Error(ErrorCode::kStorage, "cannot {} {} as uid {}: {}", verb, Quoted(path.string()),
              geteuid(), std::generic_category().message(error_number));
}

void MakeFolders(const fs::path& dir) {
  fs::path parent = ".";
  fs::path folder;
  for (const fs::path& part : dir) {
    folder /= part;
    if (mkdir(folder.c_str(), 0777) == 0) {
      SyncPath(parent);
    } else if (const int error_number = errno; access(folder.c_str(), F_OK) != 0) {
      Fail("make the folder", dir, error_number);
    }
    parent = folder;
  }
}

}  // namespace

FolderLock::FolderLock(const fs::path& dir) {
  MakeFolders(dir);
  CheckWritable(dir);
  descriptor_ = open(dir.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor_ < 0) Fail("open the folder", dir, errno);
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  const int error_number = errno;
  close(descriptor_);
  if (error_number != EWOULDBLOCK) Fail("lock", dir, error_number);
  throw Error(ErrorCode::kConflict,
              "{} is in use by another server; stop that one, or choose another folder",
              Quoted(dir.string()));
}

FolderLock::FolderLock(FolderLock&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)) {}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

void CheckWritable(const fs::path& path) {
  if (faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0 && errno != ENOENT) {
    Fail("write to", path, errno);
  }
}

void SyncPath(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) Fail("open", path, errno);
  const int error_number = fsync(descriptor) == 0 ? 0 : errno;
  close(descriptor);
  // EINVAL is from a file system that has no way to sync a folder.
  if (error_number != 0 && error_number != EINVAL) Fail("sync", path, error_number);
}

}  // namespace farfield
