#include "store/tables.h"

namespace farfield::tables {
namespace {

// Part of the stored format.
constexpr int64_t kChunksInRow = 256;
static_assert(kMaxSurfaceWidth <= kChunksInRow * kChunkSide);

int64_t Known(const Sql& db, const std::optional<int64_t>& pin) {
  if (!pin) throw db.Damaged("an edited surface has no pin");
  return *pin;
}

// The pin's row stays, since the log names the planet by it.
void Unpin(Sql& db, uint64_t sequence, std::string_view planet) {
  const int64_t pin = Known(db, PinNumber(db, planet));
  db.Execute(
      "INSERT INTO past_tiles SELECT ?, pin, place, revision, author, state FROM tiles "
      "WHERE pin = ?",
      sequence, pin);
  db.Execute("DELETE FROM tiles WHERE pin = ?", pin);
  db.Execute("UPDATE pins SET ended = ? WHERE pin = ?", sequence, pin);
}

void WriteTile(Sql& db, uint64_t sequence, int64_t author, int64_t pin, const TileWrite& write) {
  const int64_t place = PlaceOf(write.chunk, write.tile.index());
  if (write.existed) {
    db.Execute(
        "INSERT INTO past_tiles SELECT ?, pin, place, revision, author, state FROM tiles "
        "WHERE pin = ? AND place = ?",
        sequence, pin, place);
  }
  if (write.tile.revision() == 0)
    return db.About(place).Execute("DELETE FROM tiles WHERE pin = ? AND place = ?", pin, place);
  v1::EditedTile rest = write.tile;
  rest.clear_index();
  rest.clear_revision();
  db.About(place).Execute(
      write.existed
          ? "UPDATE tiles SET revision = ?, author = ?, state = ? WHERE pin = ? AND place = ?"
          : "INSERT INTO tiles (revision, author, state, pin, place) VALUES (?, ?, ?, ?, ?)",
      write.tile.revision(), author, rest, pin, place);
}

}  // namespace

int64_t PlaceOf(const ChunkKey& chunk, uint32_t index) {
  return (chunk.cell[1] * kChunksInRow + chunk.cell[0]) * kChunkTiles + index;
}

SurfaceRecord PinOf(const Rows& row) {
  SurfaceRecord record{.planet = row.Text(0),
                       .revision = static_cast<uint32_t>(row.Integer(1)),
                       .id = row.Integer(2),
                       .pinned = true};
  row.Parse(3, record.body);
  return record;
}

TileAddress AddressOfPlace(int64_t surface, int64_t place) {
  const int64_t chunk = place / kChunkTiles;
  return {{kSurfaceTier, {chunk % kChunksInRow, chunk / kChunksInRow, surface}},
          static_cast<uint32_t>(place % kChunkTiles)};
}

v1::EditedTile TileOf(const Rows& row) {
  v1::EditedTile tile;
  row.Parse(2, tile);
  tile.set_index(row.Integer(0) % kChunkTiles);
  tile.set_revision(row.Integer(1));
  return tile;
}

std::vector<uint64_t> RevisionDigests(Sql& db) {
  const auto rows = db.Query("SELECT digest FROM surface_revisions ORDER BY revision");
  std::vector<uint64_t> digests;
  while (rows->Next()) digests.push_back(rows->Integer(0));
  return digests;
}

v1::SurfaceSettings ReadRevision(Sql& db, uint32_t revision) {
  const auto row = db.Query("SELECT settings FROM surface_revisions WHERE revision = ?", revision);
  if (!row->Next()) throw db.Damaged("a surface revision is missing");
  v1::SurfaceSettings settings;
  row->Parse(0, settings);
  return settings;
}

std::optional<SurfaceRecord> FindPin(Sql& db, std::string_view planet) {
  const auto row = db.Query(
      "SELECT planet, revision, surface, body FROM pins WHERE planet = ? AND ended IS NULL",
      planet);
  if (!row->Next()) return std::nullopt;
  return PinOf(*row);
}

std::vector<SurfaceRecord> FindPins(Sql& db, std::string_view star) {
  const auto rows = db.Query(
      "SELECT planet, revision, surface, body FROM pins "
      "WHERE planet > ? AND planet < ? AND ended IS NULL ORDER BY planet",
      PartsFrom(star), PartsTo(star));
  std::vector<SurfaceRecord> pins;
  while (rows->Next()) pins.push_back(PinOf(*rows));
  return pins;
}

std::optional<int64_t> PinNumber(Sql& db, std::string_view planet) {
  return db.Number("SELECT pin FROM pins WHERE planet = ? AND ended IS NULL", planet);
}

Charged<v1::EditedTile> FindTile(Sql& db, const TileAddress& address) {
  const int64_t place = PlaceOf(address.chunk, address.index);
  const auto row = db.About(place).MostlyEmpty().Query(
      "SELECT place, revision, state, author FROM tiles "
      "WHERE pin = (SELECT pin FROM pins WHERE surface = ? AND ended IS NULL) AND place = ?",
      address.chunk.cell[2], place);
  if (!row->Next()) return {};
  return {TileOf(*row), row->Integer(3)};
}

std::map<TileAddress, Charged<v1::EditedTile>> FindTiles(Sql& db, int64_t surface, size_t limit) {
  const auto rows = db.Query(
      "SELECT place, revision, state, author FROM tiles "
      "WHERE pin = (SELECT pin FROM pins WHERE surface = ? AND ended IS NULL) LIMIT ?",
      surface, Saturated(limit));
  std::map<TileAddress, Charged<v1::EditedTile>> tiles;
  while (rows->Next())
    tiles[AddressOfPlace(surface, rows->Integer(0))] = {TileOf(*rows), rows->Integer(3)};
  return tiles;
}

void VisitTiles(Sql& db, const ChunkKey& key, const ChunkVisitor& visitor) {
  const auto rows = db.Query(
      "SELECT place, revision, state, author FROM tiles "
      "WHERE pin = (SELECT pin FROM pins WHERE surface = ? AND ended IS NULL) "
      "  AND place BETWEEN ? AND ? ORDER BY place",
      key.cell[2], PlaceOf(key, 0), PlaceOf(key, kChunkTiles - 1));
  while (rows->Next()) visitor.tile(TileOf(*rows), rows->Integer(3));
}

void WriteSurfaces(Sql& db, uint64_t sequence, int64_t author, const StateWrites& writes) {
  if (writes.revision) {
    db.Execute(
        "INSERT INTO surface_revisions "
        "VALUES ((SELECT count(*) + 2 FROM surface_revisions), ?, ?, ?)",
        sequence, static_cast<int64_t>(writes.revision->digest), writes.revision->settings);
  }
  for (const std::string& planet : writes.unpinned) Unpin(db, sequence, planet);
  for (const SurfaceRecord& pin : writes.pins) {
    db.Execute(
        "INSERT INTO pins "
        "VALUES ((SELECT coalesce(max(pin), 0) + 1 FROM pins), ?, NULL, ?, ?, ?, ?)",
        sequence, pin.planet, pin.id, pin.revision, pin.body);
  }
  std::optional<int64_t> surface;
  int64_t pin = 0;
  for (const TileWrite& write : writes.tiles) {
    if (surface != write.chunk.cell[2]) {
      surface = write.chunk.cell[2];
      pin = Known(db,
                  db.Number("SELECT pin FROM pins WHERE surface = ? AND ended IS NULL", *surface));
    }
    WriteTile(db, sequence, author, pin, write);
  }
}

}  // namespace farfield::tables
