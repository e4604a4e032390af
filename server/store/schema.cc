#include "store/schema.h"

#include <fmt/format.h>

#include <algorithm>
#include "store/tables.h"
#include "text/matching.h"

namespace farfield {
namespace {

using enum SqlType;

constexpr size_t kPageRows = 256;

// A commit costs by the pages that it touches. So the log and the past grow only at their ends, a
// sender's edit ids sit together, and the tables that list objects change only when their rows do.
const std::vector<Table>& Tables() {
  static const std::vector<Table> kTables = {
      {"world", 0, {{"id", kText}, {"settings", kBlob}, {"token_secret", kText}}},
      {"history", 0, {{"epoch", kText}, {"home", kText}, {"compacted"}, {"compacted_ms"}}},
      {"authors", 1, {{"author"}, {"name", kText}, {"stored_bytes"}}},
      {"log",
       1,
       {{"sequence"},
        {"position"},
        // Only position 0 of a batch has these five.
        {"batch_size", kInteger, true},
        {"sender", kInteger, true},
        {"player", kInteger, true},
        {"edit_id", kText, true},
        {"time_ms", kInteger, true},
        {"edit", kBlob},
        {"pin", kInteger, true}}},
      {"spent_ids", 2, {{"sender"}, {"edit_id", kText}, {"sequence"}, {"digest"}}},
      {"objects", 1, {{"id", kText}, {"revision"}, {"author"}, {"state", kBlob}}},
      {"past_objects",
       2,
       {{"sequence"}, {"id", kText}, {"revision"}, {"author"}, {"state", kBlob}}},
      {"names", 2, {{"name", kText}, {"id", kText}}},
      {"members", 2, {{"star", kText}, {"id", kText}}},
      {"chunks",
       4,
       {{"tier"}, {"x"}, {"y"}, {"z"}, {"revision"}, {"bytes"}, {"checksum", kInteger, false, 2}}},
      {"appearances", 5, {{"tier"}, {"x"}, {"y"}, {"z"}, {"id", kText}, {"gone"}}},
      {"surface_revisions", 1, {{"revision"}, {"sequence"}, {"digest"}, {"settings", kBlob}}},
      {"pins",
       1,
       {{"pin"},
        {"made"},
        {"ended", kInteger, true},
        {"planet", kText},
        {"surface"},
        {"revision"},
        {"body", kBlob}}},
      {"tiles", 2, {{"pin"}, {"place"}, {"revision"}, {"author"}, {"state", kBlob}}},
      {"past_tiles",
       3,
       {{"sequence"}, {"pin"}, {"place"}, {"revision"}, {"author"}, {"state", kBlob}}},
      {"ballast", 0, {{"bytes", kBlob}}},
      {"payers", 1, {{"sequence"}, {"author"}}, 2},
      {"old_ids", 1, {{"hash"}}, 2},
      {"allowances", 1, {{"author"}, {"whole_at_ms"}}, 2},
      {"shares", 5, {{"tier"}, {"x"}, {"y"}, {"z"}, {"author"}, {"bytes"}}, 2},
      {"kinds", 1, {{"kind", kText}, {"objects"}}, 2},
      {"starts", 1, {{"start"}, {"head"}}, 2},
      {"access", 0, {{"version"}, {"previous_secret", kText}, {"previous_until_ms"}}, 2},
      {"lists", 3, {{"list"}, {"kind", kText}, {"id", kText}}, 2},
      {"extents",
       5,
       {{"tier"},
        {"x"},
        {"y"},
        {"z"},
        {"id", kText},
        {"traits"},
        {"low_x"},
        {"low_y"},
        {"low_z"},
        {"high_x"},
        {"high_y"},
        {"high_z"}},
       2},
      {"tallies",
       6,
       {{"grid"},
        {"surface"},
        {"x"},
        {"y"},
        {"z"},
        {"owner", kText},
        {"marks"},
        {"area"},
        {"sum_x"},
        {"sum_y"},
        {"sum_z"}},
       2},
      {"marks", 1, {{"sequence"}, {"marks", kBlob}}, 2},
      {"spent_sums", 2, {{"sender"}, {"sequence"}, {"ack", kBlob}}, 2},
      {"bans", 1, {{"player", kText}, {"until_ms"}, {"voided_ms"}, {"version"}}, 2},
      {"galaxy_revisions", 1, {{"revision"}, {"sequence"}, {"digest"}, {"tables", kBlob}}, 2},
      {"fences", 2, {{"sender", kText}, {"edit_id", kText}, {"payer", kText}, {"until_ms"}}, 2},
  };
  return kTables;
}

// Each with the format that brought it.
constexpr std::pair<int64_t, std::string_view> kIndexes[] = {
    {1, "CREATE UNIQUE INDEX author_names ON authors (name)"},
    {1, "CREATE UNIQUE INDEX batches ON log (sender, edit_id) WHERE edit_id IS NOT NULL"},
    {1, "CREATE INDEX pinned_planets ON pins (planet)"},
    {1, "CREATE INDEX pinned_surfaces ON pins (surface)"},
    {2, "CREATE INDEX fence_ends ON fences (until_ms)"},
    {2, "CREATE INDEX fence_payers ON fences (payer, until_ms)"},
};

constexpr std::string_view kFirstAccessRow = "INSERT INTO access VALUES (0, '', 0)";

std::string Names(const Table& table, size_t count) {
  std::string names;
  for (size_t i = 0; i < count; ++i) names.append(i == 0 ? "" : ", ").append(table.columns[i].name);
  return names;
}

std::string Marks(size_t count) {
  std::string marks = "?";
  while (--count > 0) marks += ", ?";
  return marks;
}

std::string_view TypeName(SqlDialect dialect, SqlType type) {
  // PostgreSQL's own text would depend on the database's encoding and locale.
  if (dialect == SqlDialect::kPostgres) return type == kInteger ? "bigint" : "bytea";
  return type == kInteger ? "INTEGER" : type == kText ? "TEXT" : "BLOB";
}

void CreateTable(Sql& db, const Table& table) {
  std::vector<std::string> parts;
  for (const TableColumn& column : table.columns) {
    parts.push_back(fmt::format("{} {}{}", column.name, TypeName(db.dialect(), column.type),
                                column.optional ? "" : " NOT NULL"));
  }
  if (table.keys > 0) parts.push_back(fmt::format("PRIMARY KEY ({})", Names(table, table.keys)));
  // A key of one integer is SQLite's own row id.
  const bool clustered = db.dialect() == SqlDialect::kSqlite &&
                         (table.keys > 1 || (table.keys == 1 && table.columns[0].type != kInteger));
  db.Execute(fmt::format("CREATE TABLE {} ({}){}", table.name, fmt::join(parts, ", "),
                         clustered ? " WITHOUT ROWID" : ""));
}

void CreateIndexes(Sql& db, int64_t after_format = 0) {
  for (const auto& [since, statement] : kIndexes) {
    if (since > after_format) db.Execute(statement);
  }
}

void UpgradeRows(Sql& db, int64_t format) {
  if (format >= 2) return;
  db.Execute("DELETE FROM chunks WHERE bytes = 0");
  db.Execute(kFirstAccessRow);
  for (const auto& [kind, count] : tables::CountKinds(db))
    db.Execute("INSERT INTO kinds VALUES (?, ?)", kind, count);
  TableScan objects(db, TableNamed("objects"));
  while (const SqlRow* row = objects.Next())
    tables::WriteIndexes(db, (*row)[0].bytes, {}, IndexRows(tables::ObjectOf(db, *row)));
  tables::StartTallies(db);
  TableScan chunks(db, TableNamed("chunks"));
  while (const SqlRow* row = chunks.Next()) {
    const int64_t checksum = tables::SumChecksums(db, ChunkOf(*row));
    db.Execute("UPDATE chunks SET checksum = ? WHERE (tier, x, y, z) = (?, ?, ?, ?)", checksum,
               ChunkOf(*row));
  }
  TableScan names(db, TableNamed("names"));
  while (const SqlRow* row = names.Next()) {
    const std::string& name = (*row)[0].bytes;
    const std::string& id = (*row)[1].bytes;
    if (Folded(name) == name) continue;
    db.Execute("DELETE FROM names WHERE name = ? AND id = ?", name, id);
    db.Execute("INSERT INTO names VALUES (?, ?) ON CONFLICT DO NOTHING", Folded(name), id);
  }
}

}  // namespace

const Table& TableNamed(std::string_view name) {
  return Tables().at(std::ranges::find(Tables(), name, &Table::name) - Tables().begin());
}

ChunkKey ChunkOf(const SqlRow& row) {
  return {static_cast<uint32_t>(row[0].integer), {row[1].integer, row[2].integer, row[3].integer}};
}

TableScan::TableScan(Sql& db, const Table& table) : db_(db), table_(table) {
  const int64_t format = FormatOf(db);
  std::vector<std::string_view> columns;
  for (const TableColumn& column : table.columns)
    columns.push_back(column.since > format ? "CAST(0 AS bigint)" : column.name);
  select_ = fmt::format("SELECT {} FROM {}", fmt::join(columns, ", "), table.name);
}

const SqlRow* TableScan::Next() {
  if (next_ < page_.size()) return &page_[next_++];
  if (!page_.empty() && page_.size() < kPageRows) return nullptr;
  std::string sql = select_;
  const std::string key = Names(table_, table_.keys);
  SqlRow after;
  if (!page_.empty()) {
    after = std::move(page_.back());
    after.resize(table_.keys);
    sql += fmt::format(" WHERE ({}) > ({})", key, Marks(table_.keys));
  }
  if (table_.keys > 0) sql += fmt::format(" ORDER BY {} LIMIT {}", key, kPageRows);
  page_.clear();
  next_ = 0;
  for (const auto rows = db_.QueryWith(sql, after); rows->Next();) {
    SqlRow& row = page_.emplace_back();
    for (const TableColumn& column : table_.columns) {
      const int index = static_cast<int>(row.size());
      SqlValue& value = row.emplace_back(SqlValue{column.type, rows->IsNull(index)});
      if (column.type == kInteger) {
        value.integer = rows->Integer(index);
      } else {
        value.bytes = rows->Bytes(index);
      }
    }
  }
  return page_.empty() ? nullptr : &page_[next_++];
}

void InsertRow(Sql& db, const Table& table, std::span<const SqlValue> row) {
  db.ExecuteWith(fmt::format("INSERT INTO {} VALUES ({})", table.name, Marks(row.size())), row);
}

void CreateTables(Sql& db, const WorldRecord& world, std::string_view home) {
  for (const Table& table : Tables()) CreateTable(db, table);
  CreateIndexes(db);
  db.Execute("INSERT INTO world VALUES (?, ?, ?)", world.world_id, Blob(world.settings),
             world.token_secret);
  db.Execute("INSERT INTO history VALUES (?, ?, 0, 0)", world.history_epoch, home);
  db.Execute(kFirstAccessRow);
}

void CopyTables(Sql& from, Sql& to, std::string_view home) {
  const int64_t format = FormatOf(from);
  for (const Table& table : Tables()) {
    CreateTable(to, table);
    if (table.since > format) continue;
    TableScan scan(from, table);
    while (const SqlRow* row = scan.Next()) InsertRow(to, table, *row);
  }
  CreateIndexes(to);
  to.Execute("UPDATE history SET home = ?", home);
  UpgradeRows(to, format);
}

void GiveIdentity(Sql& db, const WorldRecord& world) {
  db.Execute("UPDATE world SET id = ?, token_secret = ?", world.world_id, world.token_secret);
  db.Execute("UPDATE access SET previous_secret = '', previous_until_ms = 0");
}

int64_t FormatOf(Sql& db) {
  return db
      .Number(db.dialect() == SqlDialect::kSqlite ? "PRAGMA user_version"
                                                  : "SELECT format FROM counter")
      .value_or(0);
}

void UpgradeTables(Sql& db) {
  const int64_t format = FormatOf(db);
  if (format >= kStoreFormat) return;
  db.Execute(fmt::format(db.dialect() == SqlDialect::kSqlite
                             ? fmt::runtime("PRAGMA user_version = {}")
                             : fmt::runtime("UPDATE counter SET format = {}"),
                         kStoreFormat));
  for (const Table& table : Tables()) {
    if (table.since > format) CreateTable(db, table);
    for (const TableColumn& column : table.columns) {
      if (column.since <= format || table.since > format) continue;
      db.Execute(fmt::format("ALTER TABLE {} ADD COLUMN {} {} NOT NULL DEFAULT 0", table.name,
                             column.name, TypeName(db.dialect(), column.type)));
    }
  }
  CreateIndexes(db, format);
  UpgradeRows(db, format);
}

void CheckFormat(Sql& db) {
  const int64_t format = FormatOf(db);
  if (format <= kStoreFormat) return;
  throw Error(ErrorCode::kUnsupported,
              "{} is in format {}, and this Farfield reads up to format {}; use a newer one",
              db.name(), format, kStoreFormat);
}

}  // namespace farfield
