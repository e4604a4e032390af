#pragma once

#include <sqlite3.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace farfield {

// SQLite's default VFS for as long as it lives. It passes everything to the real one, but knows
// what has been synced, and can fail writes and syncs. Close every database before destroying it.
class FaultyDisk {
 public:
  enum class Operation { kWrite, kSync };

  FaultyDisk() : real_(sqlite3_vfs_find(nullptr)), vfs_(*real_) {
    current_ = this;
    vfs_.zName = "faulty";
    vfs_.xOpen = Open;
    sqlite3_vfs_register(&vfs_, 1);
  }

  ~FaultyDisk() {
    sqlite3_vfs_unregister(&vfs_);
    sqlite3_vfs_register(real_, 1);
  }

  // After `successes` more of these operations, each one fails with `code`.
  void Fail(Operation operation, int code, int successes = 0) {
    const std::lock_guard lock(mutex_);
    fault_ = {operation, code, successes};
  }

  void Mend() { Fail(Operation::kWrite, SQLITE_OK); }

  // How many have been asked for so far.
  int Count(Operation operation) {
    const std::lock_guard lock(mutex_);
    return counts_[operation];
  }

  // Fills `to` with what a power cut would leave of `from`: all that was synced, and each later
  // write for which `survives` is true.
  void CopyAfterPowerCut(const std::filesystem::path& from, const std::filesystem::path& to,
                         const std::function<bool()>& survives) {
    const std::lock_guard lock(mutex_);
    std::filesystem::create_directory(to);
    for (const char* name : kNames) {
      std::ofstream(to / name, std::ios::binary) << files_.at(from / name).With(survives);
    }
  }

  // Fills `to` with what a killed process would leave: everything, though no more of it is synced.
  void CopyAfterKill(const std::filesystem::path& from, const std::filesystem::path& to) {
    CopyAfterPowerCut(from, to, [] { return true; });
    const std::lock_guard lock(mutex_);
    for (const char* name : kNames) files_[to / name] = files_.at(from / name);
  }

 private:
  static constexpr const char* kNames[] = {"world.db", "world.db-wal"};

  // With no bytes, a truncation.
  struct Change {
    size_t offset;
    std::string bytes;
  };

  struct File {
    std::string With(const std::function<bool()>& survives) const {
      std::string image = synced;
      for (const auto& [offset, bytes] : unsynced) {
        if (!survives()) continue;
        image.resize(bytes.empty() ? offset : std::max(image.size(), offset + bytes.size()));
        image.replace(offset, bytes.size(), bytes);
      }
      return image;
    }

    std::string synced;
    std::vector<Change> unsynced;
  };

  struct Handle {
    File* file;
    const sqlite3_io_methods* real;
    sqlite3_io_methods methods;
  };

  struct Fault {
    Operation operation = Operation::kWrite;
    int code = SQLITE_OK;
    int successes = 0;
  };

  int Attempt(Operation operation) {
    ++counts_[operation];
    return operation == fault_.operation && fault_.successes-- <= 0 ? fault_.code : SQLITE_OK;
  }

  static int Open(sqlite3_vfs*, const char* name, sqlite3_file* file, int flags, int* out_flags) {
    const std::lock_guard lock(current_->mutex_);
    const int result = current_->real_->xOpen(current_->real_, name, file, flags, out_flags);
    if (result != SQLITE_OK || name == nullptr) return result;
    const sqlite3_io_methods* real = file->pMethods;
    const auto [entry, is_new] = current_->files_.try_emplace(name);
    if (sqlite3_int64 size = 0; is_new && real->xFileSize(file, &size) == SQLITE_OK && size > 0) {
      entry->second.synced.resize(size);
      real->xRead(file, entry->second.synced.data(), static_cast<int>(size), 0);
    }
    Handle& handle = current_->handles_[file] = {&entry->second, real, *real};
    handle.methods.xWrite = Write;
    handle.methods.xTruncate = Truncate;
    handle.methods.xSync = Sync;
    file->pMethods = &handle.methods;
    return result;
  }

  // A write that fails is torn: its first half reaches the file.
  static int Write(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
    const std::lock_guard lock(current_->mutex_);
    const int fault = current_->Attempt(Operation::kWrite);
    if (fault != SQLITE_OK) size = (size + 1) / 2;
    const Handle& handle = current_->handles_.at(file);
    handle.file->unsynced.push_back(
        {static_cast<size_t>(offset), std::string(static_cast<const char*>(bytes), size)});
    const int result = handle.real->xWrite(file, bytes, size, offset);
    return fault != SQLITE_OK ? fault : result;
  }

  static int Truncate(sqlite3_file* file, sqlite3_int64 size) {
    const std::lock_guard lock(current_->mutex_);
    const Handle& handle = current_->handles_.at(file);
    handle.file->unsynced.push_back({static_cast<size_t>(size), ""});
    return handle.real->xTruncate(file, size);
  }

  static int Sync(sqlite3_file* file, int) {
    const std::lock_guard lock(current_->mutex_);
    if (const int fault = current_->Attempt(Operation::kSync); fault != SQLITE_OK) return fault;
    File& image = *current_->handles_.at(file).file;
    image = {image.With([] { return true; }), {}};
    return SQLITE_OK;
  }

  static inline FaultyDisk* current_ = nullptr;

  sqlite3_vfs* real_;
  sqlite3_vfs vfs_;
  std::mutex mutex_;
  std::map<std::filesystem::path, File> files_;
  std::map<sqlite3_file*, Handle> handles_;
  std::map<Operation, int> counts_;
  Fault fault_;
};

}  // namespace farfield
