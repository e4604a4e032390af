#pragma once

// The tables that both stores have, and work on whole tables. docs/storage.md describes them.

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "store/sql.h"
#include "store/store.h"

namespace farfield {

inline constexpr int kStoreFormat = 2;

struct TableColumn {
  std::string_view name;
  SqlType type = SqlType::kInteger;
  bool optional = false;
  // The first format that has it. Before that it reads as 0.
  int since = 1;
};

struct Table {
  std::string_view name;
  // How many of the first columns are its key; 0 for a table of one row.
  size_t keys;
  std::vector<TableColumn> columns;
  // The first format that has it.
  int since = 1;
};

using SqlRow = std::vector<SqlValue>;

const Table& TableNamed(std::string_view name);

// Gives a table's rows in the order of their keys. Use it inside a transaction.
class TableScan {
 public:
  TableScan(Sql& db, const Table& table);

  // Null at the end. The row lasts until the next call.
  const SqlRow* Next();

 private:
  Sql& db_;
  const Table& table_;
  std::string select_;
  std::vector<SqlRow> page_;
  size_t next_ = 0;
};

// From a row that starts with tier, x, y and z.
ChunkKey ChunkOf(const SqlRow& row);

// The rest must be called inside a transaction.

void InsertRow(Sql& db, const Table& table, std::span<const SqlValue> row);

// Fills an empty database, which will be at `home`, with a world.
using FillTables = std::function<void(Sql& db, std::string_view home)>;

// A world with no edits.
void CreateTables(Sql& db, const WorldRecord& world, std::string_view home);

// The copy is in this format. With an empty `home`, the copy starts a new history when it is first
// opened for writing.
void CopyTables(Sql& from, Sql& to, std::string_view home);

// Makes a copy a world of its own, with these id and secret. Its settings stay.
void GiveIdentity(Sql& db, const WorldRecord& world);

int64_t FormatOf(Sql& db);
// Throws kUnsupported for a format that is newer than this program.
void CheckFormat(Sql& db);
// Brings a world in an older format into this one. Readers take either.
void UpgradeTables(Sql& db);

}  // namespace farfield
