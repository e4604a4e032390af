#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>

#include "store/sqlite/head_file.h"
#include "store/sqlite/in_use_marks.h"
#include "store/sqlite/sqlite_connection.h"
#include "store/transaction.h"

namespace farfield {

// A connection that writes to a world.db.
//
// Debian 12's SQLite can lose commits when one connection checkpoints while another writes. So only
// the owner checkpoints, and never during a guest's transaction.
class SqliteWriter {
 public:
  enum class Role {
    // It holds the folder's lock.
    kOwner,
    // Another process does.
    kGuest,
  };

  // `file` must be a world in this format. Throws kStorage.
  SqliteWriter(const std::filesystem::path& file, Role role);
  ~SqliteWriter();
  SqliteWriter(const SqliteWriter&) = delete;
  SqliteWriter& operator=(const SqliteWriter&) = delete;

  // As EditStore::Begin.
  std::unique_ptr<EditTransaction> Begin();

  // For the owner. Whether the log once reached farther than this, and a way to forget that it did.
  bool HasGoneBack(uint64_t head) const { return head_file_->Read() > head; }
  void NoteHead(uint64_t head) const { head_file_->Write(head); }

  // For every second or so. It checkpoints what guests have written, and once the writer has been
  // idle for a moment its own, so that world.db alone then holds every edit.
  void Tidy();

 private:
  class Transaction;

  void Checkpoint();

  const Role role_;
  // Only the owner sets them.
  InUseMarks marks_;
  SqliteConnection db_;
  std::optional<HeadFile> head_file_;
  // Of the write-ahead log, for the flock that keeps guests and checkpoints apart. SQLite has no
  // locks on that file, so closing this drops none.
  int wal_descriptor_ = -1;
  // Pages in the write-ahead log after the last commit.
  int wal_pages_ = 0;
  std::chrono::steady_clock::time_point committed_at_;
  // It changes when another connection commits.
  int64_t data_version_ = 0;
  // A checkpoint that readers cut short copies pages without syncing them, and never again.
  bool has_unsynced_pages_ = false;
  std::string halted_by_;
};

}  // namespace farfield
