#pragma once

// What a batch costs on disk, and the limits on that for one player. docs/accounts.md states them.

#include <cstdint>
#include <map>

#include "edits/actor.h"
#include "edits/effort.h"
#include "edits/operations.h"
#include "edits/properties.h"
#include "store/sql.h"

namespace farfield {

// What an object or a tile counts towards the limits: at least its size as a field of a ChunkState.
// A revision counts as the longest there can be, so a later one never makes it larger.
size_t Weight(const v1::Object& object);
size_t Weight(const v1::EditedTile& tile);
// What of that its author is charged for.
size_t Cost(const v1::Object& object);
size_t Cost(const v1::EditedTile& tile);
// The backend's values have room of their own, which no player can use up or measure.
bool IsTooLarge(size_t cost, const Properties& properties);
// What an object's system adds to both in this chunk.
size_t SystemWeight(const v1::WorldInfo& world, const ChunkKey& chunk, size_t system_bytes);
size_t SystemBytes(const v1::Object& object);

// By author: their part of a chunk, or a change of it.
using Shares = std::map<int64_t, int64_t>;

// Counted from what the chunk holds.
Shares CountShares(const v1::WorldInfo& world, Sql& db, const ChunkKey& chunk, Effort& effort);

// Fills in `write.shares` for a chunk that held `bytes_before`. Throws kTooLarge if the batch gives
// a player more of the chunk than it leaves free. `payer` is the number that kThisAuthor stands
// for.
void PlanShares(const v1::WorldInfo& world, Sql& db, const Actor& actor, int64_t payer,
                uint64_t bytes_before, const Shares& changes, Effort& effort, ChunkWrite& write);

// At least what a mark adds to the store, if it is the first in all its cells.
uint64_t TallyBytes(const Mark& mark);
// At least what the batch adds to the store: its log, its state, the past, and their indexes.
uint64_t DiskBytes(const LoggedBatch& logged, const StateWrites& writes);

// Takes `bytes` from the actor's daily allowance, and gives the time at which that is whole again.
// Throws kRateLimited if it must wait, or kTooLarge if no wait would do.
int64_t SpendAllowance(const Actor& actor, int64_t whole_at_ms, int64_t now_ms, uint64_t bytes);

}  // namespace farfield
