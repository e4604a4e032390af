#pragma once

// The tables of world.db that are for surfaces, under the same terms as sqlite_tables.h.

#include "edits/sqlite_connection.h"
#include "edits/store.h"

namespace farfield::sqlite_tables {

extern const char* const kSurfaceSchema;

std::vector<uint64_t> RevisionDigests(SqliteConnection& db);
v1::SurfaceSettings ReadRevision(SqliteConnection& db, uint32_t revision);
std::optional<SurfaceRecord> FindPin(SqliteConnection& db, std::string_view planet);
v1::EditedTile FindTile(SqliteConnection& db, const TileAddress& address);
// Sorted by index.
void ReadTiles(SqliteConnection& db, const ChunkKey& key, v1::ChunkState& state);

// The small number that stands for a pinned planet in other tables.
int64_t PinNumber(SqliteConnection& db, std::string_view planet);

// The revision, pins and tiles.
void WriteSurfaces(SqliteConnection& db, const StateWrites& writes);

}  // namespace farfield::sqlite_tables
