#include "edits/sqlite_surfaces.h"

#include <sqlite3.h>

namespace farfield::sqlite_tables {
namespace {

// A chunk's tiles have consecutive places, and every place fits four bytes.
int64_t PlaceOf(const ChunkKey& chunk, uint32_t index) {
  return (chunk.cell[1] * (kMaxSurfaceWidth / kChunkSide) + chunk.cell[0]) * kChunkTiles + index;
}

// From a row of place, revision and state.
void ParseTile(const Rows& row, v1::EditedTile& tile) {
  row.Parse(2, tile);
  tile.set_index(row.Integer(0) % kChunkTiles);
  tile.set_revision(row.Integer(1));
}

int64_t NumberOf(Rows row) {
  if (!row.Next()) throw SQLite::Exception("an edited surface has no pin", SQLITE_CORRUPT);
  return row.Integer(0);
}

}  // namespace

const char* const kSurfaceSchema = R"(
  CREATE TABLE surface_revisions (
    revision INTEGER PRIMARY KEY, digest INTEGER NOT NULL, settings BLOB NOT NULL);
  CREATE TABLE pins (
    pin INTEGER PRIMARY KEY, planet TEXT NOT NULL UNIQUE, surface INTEGER NOT NULL UNIQUE,
    revision INTEGER NOT NULL, body BLOB NOT NULL);
  CREATE TABLE tiles (
    pin INTEGER, place INTEGER, revision INTEGER NOT NULL,
    state BLOB NOT NULL,  -- an EditedTile, less its index and revision
    PRIMARY KEY (pin, place)) WITHOUT ROWID;
)";

std::vector<uint64_t> RevisionDigests(SqliteConnection& db) {
  Rows rows = db.Query("SELECT digest FROM surface_revisions ORDER BY revision");
  std::vector<uint64_t> digests;
  while (rows.Next()) digests.push_back(rows.Integer(0));
  return digests;
}

v1::SurfaceSettings ReadRevision(SqliteConnection& db, uint32_t revision) {
  Rows row = db.Query("SELECT settings FROM surface_revisions WHERE revision = ?", revision);
  if (!row.Next()) throw SQLite::Exception("a surface revision is missing", SQLITE_CORRUPT);
  v1::SurfaceSettings settings;
  row.Parse(0, settings);
  return settings;
}

std::optional<SurfaceRecord> FindPin(SqliteConnection& db, std::string_view planet) {
  Rows row = db.Query("SELECT revision, surface, body FROM pins WHERE planet = ?", planet);
  if (!row.Next()) return std::nullopt;
  SurfaceRecord record{.planet = std::string(planet),
                       .revision = static_cast<uint32_t>(row.Integer(0)),
                       .id = row.Integer(1),
                       .pinned = true};
  row.Parse(2, record.body);
  return record;
}

v1::EditedTile FindTile(SqliteConnection& db, const TileAddress& address) {
  Rows row = db.Query(
      "SELECT place, revision, state FROM tiles "
      "WHERE pin = (SELECT pin FROM pins WHERE surface = ?) AND place = ?",
      address.chunk.cell[2], PlaceOf(address.chunk, address.index));
  v1::EditedTile tile;
  if (row.Next()) ParseTile(row, tile);
  return tile;
}

void ReadTiles(SqliteConnection& db, const ChunkKey& key, v1::ChunkState& state) {
  Rows rows = db.Query(
      "SELECT place, revision, state FROM tiles "
      "WHERE pin = (SELECT pin FROM pins WHERE surface = ?) AND place BETWEEN ? AND ? "
      "ORDER BY place",
      key.cell[2], PlaceOf(key, 0), PlaceOf(key, kChunkTiles - 1));
  while (rows.Next()) ParseTile(rows, *state.add_tiles());
}

int64_t PinNumber(SqliteConnection& db, std::string_view planet) {
  return NumberOf(db.Query("SELECT pin FROM pins WHERE planet = ?", planet));
}

void WriteSurfaces(SqliteConnection& db, const StateWrites& writes) {
  if (writes.revision) {
    db.Execute(
        "INSERT INTO surface_revisions "
        "VALUES ((SELECT count(*) + 2 FROM surface_revisions), ?, ?)",
        static_cast<int64_t>(writes.revision->digest), writes.revision->settings);
  }
  for (const SurfaceRecord& pin : writes.pins) {
    db.Execute("INSERT INTO pins VALUES (NULL, ?, ?, ?, ?)", pin.planet, pin.id, pin.revision,
               pin.body);
  }
  std::optional<int64_t> surface;
  int64_t pin = 0;
  for (const auto& [chunk, tile] : writes.tiles) {
    if (std::exchange(surface, chunk.cell[2]) != chunk.cell[2])
      pin = NumberOf(db.Query("SELECT pin FROM pins WHERE surface = ?", chunk.cell[2]));
    const int64_t place = PlaceOf(chunk, tile.index());
    if (tile.revision() == 0) {
      db.Execute("DELETE FROM tiles WHERE pin = ? AND place = ?", pin, place);
      continue;
    }
    v1::EditedTile rest = tile;
    rest.clear_index();
    rest.clear_revision();
    db.Execute("REPLACE INTO tiles VALUES (?, ?, ?, ?)", pin, place, tile.revision(), rest);
  }
}

}  // namespace farfield::sqlite_tables
