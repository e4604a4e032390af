#pragma once

// What a batch asks a store to keep.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "store/galaxy_ledger.h"
#include "store/indexes.h"
#include "store/store.h"
#include "store/tallies.h"
#include "wire/convert.h"

namespace farfield {

// How an object shows in a chunk: whole, or as a Tombstone.
struct Appearance {
  ChunkKey chunk;
  bool gone = false;

  bool operator==(const Appearance&) const = default;
};

// The ways to an object other than its id. All are empty for an object with no stored state.
struct Listing {
  // For FindByName.
  std::vector<std::string> given_names;
  // For FindMembers; empty for none.
  std::string star;
  // For ReadChunk; at most one for each chunk.
  std::vector<Appearance> appearances;
  // For Kinds; see KindOfGame.
  std::string kind;
  IndexRows indexes;
};

// The kind of a created object that is no star; otherwise empty.
inline std::string KindOfGame(const v1::Object& object) {
  return IsCreatedId(object.id()) && object.kind() != kStarKind ? object.kind() : "";
}

// Stands for the batch's payer where an author's number is wanted. Numbers start at 1.
inline constexpr int64_t kThisAuthor = 0;

struct Author {
  // kThisAuthor for one who has stored nothing yet.
  int64_t number = kThisAuthor;
  int64_t stored_bytes = 0;
};

// An object or a tile, and the number of the author whose stored bytes it counts towards.
template <typename State>
struct Charged {
  State state;
  int64_t author = kThisAuthor;
};

struct ObjectWrite {
  std::string id;
  // Nothing deletes the stored state.
  std::optional<v1::Object> state;
  int64_t author = kThisAuthor;
  // The weight of the state that it had before; 0 if it had none.
  size_t bytes_before = 0;
  Listing before;
  Listing after;
};

struct ChunkWrite {
  ChunkKey key;
  uint64_t revision = 0;
  // For ChunkBytes. It is 0 exactly if the chunk holds no objects or tiles.
  uint64_t bytes = 0;
  // It held none before.
  bool is_new = false;
  // How the sum of ChecksumOf its objects and tiles changes.
  int64_t checksum_change = 0;
  // By author: their part of it, where that is kept and has changed.
  std::map<int64_t, int64_t> shares;
  bool drops_shares = false;
};

struct TileWrite {
  ChunkKey chunk;
  // With revision 0, it deletes the stored state.
  v1::EditedTile tile;
  // Whether its pin, as that is after the batch, had stored state for it.
  bool existed = false;
};

// A batch as the log holds it. Its edits have consecutive sequence numbers, and targets.
struct LoggedBatch {
  const std::string& author() const { return batch.player().empty() ? sender : batch.player(); }

  uint64_t first_sequence = 0;
  // Whose edit id it has.
  std::string sender;
  int64_t time_ms = 0;
  // It has a player only if that is not the sender.
  v1::EditBatch batch;
  // Who is charged for it, if not its author.
  std::string payer;
};

// What a batch does to the stored state.
struct StateWrites {
  std::vector<ObjectWrite> objects;
  std::vector<ChunkWrite> chunks;
  // Planets that lose their pins and all their tiles, before anything else is written.
  std::vector<std::string> unpinned;
  std::vector<SurfaceRecord> pins;
  // Their surfaces are pinned already, or among `pins`.
  std::vector<TileWrite> tiles;
  // It takes the next number.
  std::optional<SurfaceRevision> revision;
  std::optional<GalaxyRevision> galaxy_revision;
  // By author: how their stored bytes change.
  std::map<int64_t, int64_t> charges;
  std::optional<int64_t> allowance_whole_at_ms;
  // For DiskBytes. How many tiles of each weight go into the past, and whether the payer is new.
  std::map<size_t, size_t> past_tiles;
  bool is_first = false;
  std::vector<Mark> marks;
  // For DiskBytes: of the cells that those may be the first in.
  uint64_t tally_bytes = 0;
};

}  // namespace farfield
