#pragma once

// The tables of world.db, and all the SQL that reads or writes them. Each function throws
// SQLite::Exception, and the readers keep the contracts of their namesakes in store.h.

#include "edits/sqlite_connection.h"
#include "edits/store.h"

namespace farfield::sqlite_tables {

// Fills an empty database.
void Create(SqliteConnection& db, const WorldRecord& world);

// Also throws kStorage for another program's database, and kUnsupported for a newer format.
WorldRecord ReadWorld(SqliteConnection& db);

uint64_t Head(SqliteConnection& db);
v1::LogPage ReadLog(SqliteConnection& db, uint64_t after, size_t max_bytes);
std::optional<LoggedBatch> FindBatch(SqliteConnection& db, std::string_view author,
                                     std::string_view edit_id);
std::optional<v1::Object> FindObject(SqliteConnection& db, std::string_view id);
std::vector<v1::Object> FindByName(SqliteConnection& db, std::string_view name, size_t limit);
std::vector<v1::Object> FindMembers(SqliteConnection& db, std::string_view star);
v1::ChunkState ReadChunk(SqliteConnection& db, const ChunkKey& key);
uint64_t ChunkBytes(SqliteConnection& db, const ChunkKey& key);
// Must not be called inside a transaction.
std::vector<ChunkKey> EditedChunks(SqliteConnection& db, uint32_t tier, const Cell& low,
                                   const Cell& high);

// Must be called inside a transaction.
void Append(SqliteConnection& db, const LoggedBatch& logged, const StateWrites& writes);

}  // namespace farfield::sqlite_tables
