#pragma once

// The SQL that reads and writes a world, in either store. Each function throws kStorage, and the
// readers keep the contracts of their namesakes in store.h. A reader that runs several statements
// must be called inside a transaction, as must every writer.

#include <set>

#include "store/sql.h"
#include "store/writes.h"

namespace farfield::tables {

// The world and its log: log_tables.cc.

WorldRecord ReadWorld(Sql& db);

// A history belongs to the one place that holds it. Whether the tables were last written elsewhere
// than at `home`, which makes them a copy that must start a history of its own.
bool IsCopy(Sql& db, std::string_view home);
void StartHistory(Sql& db, std::string_view home);

// How much of the log has been compacted away.
struct Horizon {
  // The last of those edits, or 0.
  uint64_t sequence = 0;
  // The latest of their times.
  int64_t time_ms = 0;
};
Horizon ReadHorizon(Sql& db);

uint64_t Head(Sql& db);
HistoryMark HeadMark(Sql& db);
// Whether the mark is from this history; nothing if compaction has left no way to tell.
std::optional<bool> IsOwnMark(Sql& db, const HistoryMark& mark);
// For a server that starts. Gives the last edit before the world can first have been put back in
// time: whoever has a number up to that has the edit that it means here.
uint64_t NoteStart(Sql& db);
v1::LogPage ReadLog(Sql& db, uint64_t after, size_t max_bytes);
// The batch that starts at this sequence number, which must be in the log.
LoggedBatch ReadBatch(Sql& db, uint64_t first_sequence);
// What is remembered of a batch, even for a while after it has been compacted.
struct SpentId {
  uint64_t first_sequence = 0;
  int64_t digest = 0;
  // As EditAck.values.
  std::vector<int64_t> sums;
};
std::vector<int64_t> SumsOf(const v1::EditBatch& batch);
// The same whatever its sender's role, and with or without what the log adds or leaves out.
int64_t DigestOf(v1::EditBatch batch);
// All that is kept of a batch that is older still.
int64_t OldIdOf(std::string_view sender, std::string_view edit_id);
// Throws kCompacted for one of those.
std::optional<SpentId> FindBatch(Sql& db, std::string_view sender, std::string_view edit_id);
Author FindAuthor(Sql& db, std::string_view name);
void Append(Sql& db, const LoggedBatch& logged, const StateWrites& writes);

// Objects and chunks: tables.cc.

// From a row that starts with id, revision and state.
v1::Object ObjectOf(const Rows& row);
// From a whole row of the table.
v1::Object ObjectOf(const Sql& db, std::span<const SqlValue> row);
std::optional<Charged<v1::Object>> FindObject(Sql& db, std::string_view id);
std::vector<v1::Object> FindByName(Sql& db, std::string_view name, size_t limit,
                                   std::string_view after);
// Up to `limit` of the kinds that games have made, sorted, from `first` on.
std::vector<std::string> Kinds(Sql& db, std::string_view first, size_t limit);
// How many objects have each, worked out from the objects themselves.
std::map<std::string, int64_t> CountKinds(Sql& db);
// Each chunk keeps the sum of these, so that damage shows after the log has been compacted.
int64_t ChecksumOf(const v1::Object& object);
int64_t ChecksumOf(const v1::EditedTile& tile);
// That sum, worked out from the objects and tiles themselves.
int64_t SumChecksums(Sql& db, const ChunkKey& key);
std::vector<v1::Object> FindMembers(Sql& db, std::string_view star);
std::set<std::string> FindMemberIds(Sql& db, std::string_view star);
// The edited objects whose ids are this one, a dot and more, sorted by id.
std::vector<v1::Object> FindParts(Sql& db, std::string_view id);
bool HasEditsWithin(Sql& db, std::string_view star);
// 0 if it holds no edits.
uint64_t ChunkRevision(Sql& db, const ChunkKey& key);
ChunkAge AgeOf(Sql& db, const ChunkKey& key);
v1::ChunkState ReadChunk(Sql& db, const ChunkKey& key);
void VisitChunk(Sql& db, const ChunkKey& key, const ChunkVisitor& visitor);
// The last ChunkWrite::bytes for this chunk, or 0.
uint64_t ChunkBytes(Sql& db, const ChunkKey& key);
std::vector<ChunkKey> EditedChunks(Sql& db, uint32_t tier, const Cell& low, const Cell& high);
// `sequence` is the first of the batch, and `author` the number of its author.
void WriteObjects(Sql& db, uint64_t sequence, int64_t author, const StateWrites& writes);

// Surfaces: surface_tables.cc.

// A chunk's tiles have consecutive places, and every place fits four bytes.
int64_t PlaceOf(const ChunkKey& chunk, uint32_t index);
TileAddress AddressOfPlace(int64_t surface, int64_t place);
// From a row that starts with place, revision and state.
v1::EditedTile TileOf(const Rows& row);
std::vector<uint64_t> RevisionDigests(Sql& db);
v1::SurfaceSettings ReadRevision(Sql& db, uint32_t revision);
// From a row that starts with planet, revision, surface and body.
SurfaceRecord PinOf(const Rows& row);
std::optional<SurfaceRecord> FindPin(Sql& db, std::string_view planet);
// Those of the planets and moons in a star's system.
std::vector<SurfaceRecord> FindPins(Sql& db, std::string_view star);
// The small number that stands for a pinned planet in other tables.
std::optional<int64_t> PinNumber(Sql& db, std::string_view planet);
// Empty if it has no edits.
Charged<v1::EditedTile> FindTile(Sql& db, const TileAddress& address);
// Up to `limit` of a surface's edited tiles.
std::map<TileAddress, Charged<v1::EditedTile>> FindTiles(Sql& db, int64_t surface, size_t limit);
// Sorted by index.
void VisitTiles(Sql& db, const ChunkKey& key, const ChunkVisitor& visitor);
// The revision, pins and tiles.
void WriteSurfaces(Sql& db, uint64_t sequence, int64_t author, const StateWrites& writes);

// What players are charged: quota_tables.cc.

bool HasShares(Sql& db, const ChunkKey& key);
int64_t ShareOf(Sql& db, const ChunkKey& key, int64_t author);
// When an author has all of the daily allowance again.
int64_t AllowanceWholeAt(Sql& db, int64_t author);
// As LoggedBatch::payer.
std::string PayerOf(Sql& db, uint64_t first_sequence);
void WriteQuotas(Sql& db, int64_t payer, std::string_view payers_name, const StateWrites& writes);

// For a parameter that may be past what a database's integers hold.
inline int64_t Saturated(uint64_t value) {
  return static_cast<int64_t>(std::min<uint64_t>(value, INT64_MAX));
}

// The ids of an object's parts sort between these two.
inline std::string PartsFrom(std::string_view id) { return std::string(id) + '.'; }
inline std::string PartsTo(std::string_view id) { return std::string(id) + '/'; }

}  // namespace farfield::tables
