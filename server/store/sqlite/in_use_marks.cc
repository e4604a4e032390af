#include "store/sqlite/in_use_marks.h"

#include <fcntl.h>
#include <unistd.h>

#include <system_error>

#include "core/error.h"

namespace farfield {
namespace {

// The bytes on which each user has a shared lock: in the database, and in its -shm file.
constexpr std::array<off_t, 2> kUsersBytes = {0x40000002, 128};

// Such a lock belongs to its descriptor, and not to the process.
bool Lock(int descriptor, short type, off_t byte) {
  struct flock lock = {.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
  return fcntl(descriptor, F_OFD_SETLK, &lock) == 0;
}

}  // namespace

void InUseMarks::Set(const std::filesystem::path& file) {
  for (size_t i = 0; i < descriptors_.size(); ++i) {
    const std::string name = std::filesystem::canonical(file).string() + (i == 0 ? "" : "-shm");
    descriptors_[i] = open(name.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptors_[i] >= 0 && Lock(descriptors_[i], F_RDLCK, kUsersBytes[i])) continue;
    throw Error(ErrorCode::kStorage, "cannot lock {}: {}", Quoted(name),
                std::generic_category().message(errno));
  }
}

void InUseMarks::Lift() const {
  for (size_t i = 0; i < descriptors_.size(); ++i) Lock(descriptors_[i], F_UNLCK, kUsersBytes[i]);
}

InUseMarks::~InUseMarks() {
  for (const int descriptor : descriptors_) {
    if (descriptor >= 0) close(descriptor);
  }
}

}  // namespace farfield
