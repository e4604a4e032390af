#include "edits/sqlite_tables.h"

#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

#include <algorithm>
#include <limits>

#include "edits/sqlite_surfaces.h"

namespace farfield::sqlite_tables {
namespace {

constexpr int kApplicationId = 0x46617266;  // "Farf"
constexpr int kFormat = 1;

// A commit costs by the pages that it touches. So the log only grows at its end, an author's edit
// ids sit together, and the tables that list objects are written only when their rows change.
constexpr const char* kSchema = R"(
  CREATE TABLE world (id TEXT NOT NULL, history_epoch TEXT NOT NULL, settings TEXT NOT NULL,
                      token_secret TEXT NOT NULL);
  CREATE TABLE authors (author INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
  CREATE TABLE log (
    sequence INTEGER PRIMARY KEY,
    position INTEGER NOT NULL,  -- in its batch; only position 0 has the next four columns
    batch_size INTEGER, author INTEGER, edit_id TEXT, time_ms INTEGER,
    edit BLOB NOT NULL,
    pin INTEGER NOT NULL);  -- unless 0, it stands for the edit's target
  CREATE UNIQUE INDEX batches ON log (author, edit_id) WHERE edit_id IS NOT NULL;
  CREATE TABLE objects (
    id TEXT PRIMARY KEY, revision INTEGER NOT NULL,
    state BLOB NOT NULL  -- an Object, less its id and revision
  ) WITHOUT ROWID;
  CREATE TABLE names (name TEXT COLLATE NOCASE, id TEXT, PRIMARY KEY (name, id)) WITHOUT ROWID;
  CREATE TABLE members (star TEXT, id TEXT, PRIMARY KEY (star, id)) WITHOUT ROWID;
  CREATE TABLE chunks (
    tier INTEGER, x INTEGER, y INTEGER, z INTEGER,
    revision INTEGER NOT NULL, bytes INTEGER NOT NULL,
    PRIMARY KEY (tier, x, y, z)) WITHOUT ROWID;
  CREATE TABLE appearances (
    tier INTEGER, x INTEGER, y INTEGER, z INTEGER, id TEXT, gone INTEGER NOT NULL,
    PRIMARY KEY (tier, x, y, z, id)) WITHOUT ROWID;
)";

int64_t Saturated(uint64_t value) {
  return static_cast<int64_t>(std::min<uint64_t>(value, std::numeric_limits<int64_t>::max()));
}

// From a row that starts with id, revision and state.
v1::Object ObjectOf(const Rows& row) {
  v1::Object object;
  row.Parse(2, object);
  object.set_id(row.Text(0));
  object.set_revision(row.Integer(1));
  return object;
}

// From an edit and, in the next column, the planet of its pin.
void ParseEdit(const Rows& row, int column, v1::Edit& edit) {
  row.Parse(column, edit);
  if (!row.IsNull(column + 1)) edit.set_target(row.Text(column + 1));
}

// The first cell of the box that does not sort before `cell`, which must not sort before `low`.
std::optional<Cell> FirstInBoxFrom(const Cell& cell, const Cell& low, const Cell& high) {
  int axis = 0;
  while (axis < 3 && cell[axis] >= low[axis] && cell[axis] <= high[axis]) ++axis;
  if (axis == 3) return cell;
  Cell next = cell;
  if (cell[axis] > high[axis]) {
    // Carry into the nearest earlier axis that has room, as an odometer does.
    while (axis > 0 && cell[axis - 1] == high[axis - 1]) --axis;
    if (axis == 0) return std::nullopt;
    ++next[axis - 1];
  }
  for (; axis < 3; ++axis) next[axis] = low[axis];
  return next;
}

int64_t AuthorNumber(SqliteConnection& db, std::string_view name) {
  if (Rows row = db.Query("SELECT author FROM authors WHERE name = ?", name); row.Next()) {
    return row.Integer(0);
  }
  db.Execute("INSERT INTO authors (name) VALUES (?)", name);
  return db.database().getLastInsertRowid();
}

void AppendToLog(SqliteConnection& db, const LoggedBatch& logged) {
  const v1::EditBatch& batch = logged.batch;
  for (int position = 0; position < batch.edits_size(); ++position) {
    const v1::Edit& whole = batch.edits(position);
    v1::Edit shortened;
    int64_t pin = 0;
    if (whole.has_set_tiles()) {
      pin = PinNumber(db, whole.target());
      (shortened = whole).clear_target();
    }
    const v1::Edit& edit = pin == 0 ? whole : shortened;
    if (position == 0) {
      db.Execute("INSERT INTO log VALUES (?, 0, ?, ?, ?, ?, ?, ?)", logged.first_sequence,
                 batch.edits_size(), AuthorNumber(db, logged.author), batch.edit_id(),
                 logged.time_ms, edit, pin);
    } else {
      db.Execute("INSERT INTO log (sequence, position, edit, pin) VALUES (?, ?, ?, ?)",
                 logged.first_sequence + position, position, edit, pin);
    }
  }
}

void WriteState(SqliteConnection& db, const ObjectWrite& write) {
  if (!write.state) return db.Execute("DELETE FROM objects WHERE id = ?", write.id);
  v1::Object rest = *write.state;
  rest.clear_id();
  rest.clear_revision();
  db.Execute("REPLACE INTO objects VALUES (?, ?, ?)", write.id, write.state->revision(), rest);
}

void WriteNames(SqliteConnection& db, const ObjectWrite& write) {
  if (write.before.given_names == write.after.given_names) return;
  for (const std::string& name : write.before.given_names)
    db.Execute("DELETE FROM names WHERE name = ? AND id = ?", name, write.id);
  for (const std::string& name : write.after.given_names)
    db.Execute("INSERT OR IGNORE INTO names VALUES (?, ?)", name, write.id);
}

void WriteMembership(SqliteConnection& db, const ObjectWrite& write) {
  const std::string& before = write.before.star;
  const std::string& after = write.after.star;
  if (before == after) return;
  if (!before.empty())
    db.Execute("DELETE FROM members WHERE star = ? AND id = ?", before, write.id);
  if (!after.empty()) db.Execute("INSERT INTO members VALUES (?, ?)", after, write.id);
}

void WriteAppearances(SqliteConnection& db, const ObjectWrite& write) {
  if (write.before.appearances == write.after.appearances) return;
  for (const Appearance& old : write.before.appearances) {
    db.Execute("DELETE FROM appearances WHERE (tier, x, y, z, id) = (?, ?, ?, ?, ?)", old.chunk,
               write.id);
  }
  for (const Appearance& appearance : write.after.appearances) {
    db.Execute("INSERT INTO appearances VALUES (?, ?, ?, ?, ?, ?)", appearance.chunk, write.id,
               appearance.gone);
  }
}

}  // namespace

void Create(SqliteConnection& db, const WorldRecord& world) {
  SQLite::Transaction transaction(db.database());
  db.database().exec(
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, kFormat));
  db.database().exec(kSchema);
  db.database().exec(kSurfaceSchema);
  db.Execute("INSERT INTO world VALUES (?, ?, ?, ?)", world.world_id, world.history_epoch,
             world.settings, world.token_secret);
  transaction.commit();
}

WorldRecord ReadWorld(SqliteConnection& db) {
  SQLite::Database& database = db.database();
  if (database.execAndGet("PRAGMA application_id").getInt() != kApplicationId) {
    throw Error(ErrorCode::kStorage, "{} is a database, but not a Farfield world",
                Quoted(db.file().string()));
  }
  if (const int format = database.execAndGet("PRAGMA user_version").getInt(); format > kFormat) {
    throw Error(ErrorCode::kUnsupported,
                "{} is in format {}, and this Farfield reads up to format {}; use a newer one",
                Quoted(db.file().string()), format, kFormat);
  }
  Rows row = db.Query("SELECT id, history_epoch, settings, token_secret FROM world");
  if (!row.Next()) throw SQLite::Exception("its settings are missing", SQLITE_CORRUPT);
  return {row.Text(0), row.Text(1), row.Text(2), row.Text(3)};
}

uint64_t Head(SqliteConnection& db) {
  Rows row = db.Query("SELECT sequence FROM log ORDER BY sequence DESC LIMIT 1");
  return row.Next() ? row.Integer(0) : 0;
}

v1::LogPage ReadLog(SqliteConnection& db, uint64_t after, size_t max_bytes) {
  Rows rows = db.Query(
      "SELECT log.sequence, batch.sequence, batch.batch_size, batch.edit_id, authors.name,"
      "  batch.time_ms, log.edit, pins.planet "
      "FROM log CROSS JOIN log AS batch ON batch.sequence = log.sequence - log.position"
      "  CROSS JOIN authors ON authors.author = batch.author LEFT JOIN pins ON pins.pin = log.pin "
      "WHERE log.sequence > ? ORDER BY log.sequence",
      Saturated(after));
  v1::LogPage page;
  size_t bytes = 0;
  while (rows.Next()) {
    v1::LogRecord& record = *page.add_records();
    record.set_sequence(rows.Integer(0));
    record.set_batch_first(rows.Integer(1));
    record.set_batch_last(rows.Integer(1) + rows.Integer(2) - 1);
    record.set_edit_id(rows.Text(3));
    record.set_author(rows.Text(4));
    record.set_time_ms(rows.Integer(5));
    ParseEdit(rows, 6, *record.mutable_edit());
    bytes += record.ByteSizeLong();
    if (bytes >= max_bytes) break;
  }
  return page;
}

std::optional<LoggedBatch> FindBatch(SqliteConnection& db, std::string_view author,
                                     std::string_view edit_id) {
  Rows first = db.Query(
      "SELECT sequence, batch_size, time_ms FROM log "
      "WHERE author = (SELECT author FROM authors WHERE name = ?) AND edit_id = ?",
      author, edit_id);
  if (!first.Next()) return std::nullopt;
  LoggedBatch logged{.first_sequence = static_cast<uint64_t>(first.Integer(0)),
                     .author = std::string(author),
                     .time_ms = first.Integer(2)};
  logged.batch.set_edit_id(std::string(edit_id));
  Rows edits = db.Query(
      "SELECT edit, planet FROM log LEFT JOIN pins USING (pin) "
      "WHERE sequence >= ? ORDER BY sequence LIMIT ?",
      first.Integer(0), first.Integer(1));
  while (edits.Next()) ParseEdit(edits, 0, *logged.batch.add_edits());
  return logged;
}

std::optional<v1::Object> FindObject(SqliteConnection& db, std::string_view id) {
  Rows row = db.Query("SELECT id, revision, state FROM objects WHERE id = ?", id);
  if (!row.Next()) return std::nullopt;
  return ObjectOf(row);
}

std::vector<v1::Object> FindByName(SqliteConnection& db, std::string_view name, size_t limit) {
  Rows rows = db.Query(
      "SELECT id, revision, state FROM names CROSS JOIN objects USING (id) "
      "WHERE name = ? ORDER BY names.id LIMIT ?",
      name, Saturated(limit));
  std::vector<v1::Object> objects;
  while (rows.Next()) objects.push_back(ObjectOf(rows));
  return objects;
}

std::vector<v1::Object> FindMembers(SqliteConnection& db, std::string_view star) {
  Rows rows = db.Query(
      "SELECT id, revision, state FROM members CROSS JOIN objects USING (id) "
      "WHERE star = ? ORDER BY members.id",
      star);
  std::vector<v1::Object> objects;
  while (rows.Next()) objects.push_back(ObjectOf(rows));
  return objects;
}

v1::ChunkState ReadChunk(SqliteConnection& db, const ChunkKey& key) {
  v1::ChunkState state;
  *state.mutable_key() = ToProto(key);
  // While `chunk` stays on its row, the other queries read from the same snapshot.
  Rows chunk = db.Query("SELECT revision FROM chunks WHERE (tier, x, y, z) = (?, ?, ?, ?)", key);
  if (!chunk.Next()) return state;
  state.set_revision(chunk.Integer(0));
  Rows rows = db.Query(
      "SELECT id, revision, iif(gone, NULL, state) FROM appearances CROSS JOIN objects USING (id) "
      "WHERE (tier, x, y, z) = (?, ?, ?, ?) ORDER BY appearances.id",
      key);
  while (rows.Next()) {
    *state.add_objects() =
        rows.IsNull(2) ? Tombstone(rows.Text(0), rows.Integer(1)) : ObjectOf(rows);
  }
  if (OnSurface(key)) ReadTiles(db, key, state);
  return state;
}

uint64_t ChunkBytes(SqliteConnection& db, const ChunkKey& key) {
  Rows row = db.Query("SELECT bytes FROM chunks WHERE (tier, x, y, z) = (?, ?, ?, ?)", key);
  return row.Next() ? row.Integer(0) : 0;
}

// Walks the index, and seeks past each run of chunks that lies outside the box.
std::vector<ChunkKey> EditedChunks(SqliteConnection& db, uint32_t tier, const Cell& low,
                                   const Cell& high) {
  std::vector<ChunkKey> found;
  if (low[0] > high[0] || low[1] > high[1] || low[2] > high[2]) return found;
  const SQLite::Transaction snapshot(db.database());
  for (std::optional<Cell> from = low; from;) {
    Rows rows = db.Query(
        "SELECT x, y, z, bytes FROM chunks WHERE tier = ? AND (x, y, z) >= (?, ?, ?) "
        "ORDER BY x, y, z",
        ChunkKey{tier, *from});
    while (true) {
      if (!rows.Next()) return found;
      const Cell cell{rows.Integer(0), rows.Integer(1), rows.Integer(2)};
      from = FirstInBoxFrom(cell, low, high);
      if (from != cell) break;
      if (rows.Integer(3) > 0) found.push_back({tier, cell});
    }
  }
  return found;
}

void Append(SqliteConnection& db, const LoggedBatch& logged, const StateWrites& writes) {
  WriteSurfaces(db, writes);
  AppendToLog(db, logged);
  for (const ObjectWrite& write : writes.objects) {
    WriteState(db, write);
    WriteNames(db, write);
    WriteMembership(db, write);
    WriteAppearances(db, write);
  }
  for (const ChunkWrite& chunk : writes.chunks) {
    db.Execute("REPLACE INTO chunks VALUES (?, ?, ?, ?, ?, ?)", chunk.key, chunk.revision,
               chunk.bytes);
  }
}

}  // namespace farfield::sqlite_tables
