#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "edits/sqlite_connection.h"
#include "edits/store.h"

namespace farfield {

// The one connection that writes to a world.db, and the only one that checkpoints it: Debian 12's
// SQLite can lose commits when one connection checkpoints while another writes.
class SqliteWriter {
 public:
  // `file` must be a world in this format. Throws kStorage.
  explicit SqliteWriter(std::filesystem::path file);
  SqliteWriter(const SqliteWriter&) = delete;
  SqliteWriter& operator=(const SqliteWriter&) = delete;

  // As EditStore::Begin.
  std::unique_ptr<EditTransaction> Begin();

 private:
  class Transaction;

  void Checkpoint();
  // Refuses all further transactions.
  [[noreturn]] void Halt(std::string_view cause);

  std::filesystem::path file_;
  // Pages in the write-ahead log after the last commit.
  int wal_pages_ = 0;
  std::string halted_by_;
  std::unique_ptr<SqliteConnection> db_;
};

}  // namespace farfield
