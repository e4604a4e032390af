#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edits/surface_ledger.h"
#include "farfield/v1/edits.pb.h"
#include "farfield/v1/stream.pb.h"
#include "wire/chunk_key.h"
#include "wire/surfaces.h"

namespace farfield {

// What a world is made from, fixed when it is created.
struct WorldRecord {
  std::string world_id;
  std::string history_epoch;
  // Every generator setting and version, resolved. The store does not look inside.
  std::string settings;
  // What tokens are signed with, unless the operator gives another.
  std::string token_secret;
};

// Reads the log, and the state that it has led to. Any thread may call these at any time. Each
// call sees whole batches, every batch that was acknowledged before it, and none that is not
// durable. They throw kStorage if the database cannot be read.
class EditReader : public SurfaceLedger {
 public:
  virtual const WorldRecord& World() const = 0;

  // The sequence number of the newest edit; 0 if there is none.
  virtual uint64_t Head() const = 0;

  // Records from `after` + 1 on: about `max_bytes` of them, and at least one if there is one.
  virtual v1::LogPage ReadLog(uint64_t after, size_t max_bytes) const = 0;

  // An edited or created object as it is now, or nothing if it has no edits.
  virtual std::optional<v1::Object> FindObject(std::string_view id) const = 0;

  // Objects that an edit has given this name, with ASCII letters matching in either case, sorted
  // by id. Destroyed objects, and those that bear their generated name, are left out. A star is
  // also found by each name in its design.
  virtual std::vector<v1::Object> FindByName(std::string_view name, size_t limit) const = 0;

  // The edited bodies and created objects in a star's system, sorted by id.
  virtual std::vector<v1::Object> FindMembers(std::string_view star) const = 0;

  // A chunk's key, revision, objects sorted by id, and tiles sorted by index.
  virtual v1::ChunkState ReadChunk(const ChunkKey& key) const = 0;

  // The chunks of a tier that hold edits, from `low` to `high` inclusive on each axis, sorted.
  virtual std::vector<ChunkKey> EditedChunks(uint32_t tier, const Cell& low,
                                             const Cell& high) const = 0;
};

// How an object shows in a chunk: whole, or as a Tombstone.
struct Appearance {
  ChunkKey chunk;
  bool gone = false;

  bool operator==(const Appearance&) const = default;
};

// What a chunk holds in place of a generated object that is no longer there.
inline v1::Object Tombstone(std::string_view id, uint64_t revision) {
  v1::Object tombstone;
  tombstone.set_id(std::string(id));
  tombstone.set_revision(revision);
  tombstone.set_gone(true);
  return tombstone;
}

// The ways to an object other than its id. All are empty for an object with no stored state.
struct Listing {
  // For FindByName.
  std::vector<std::string> given_names;
  // For FindMembers; empty for none.
  std::string star;
  // For ReadChunk; at most one for each chunk.
  std::vector<Appearance> appearances;
};

struct ObjectWrite {
  std::string id;
  // Nothing deletes the stored state.
  std::optional<v1::Object> state;
  Listing before;
  Listing after;
};

struct ChunkWrite {
  ChunkKey key;
  uint64_t revision = 0;
  // For ChunkBytes. It is 0 exactly if the chunk holds no objects or tiles.
  uint64_t bytes = 0;
};

struct TileWrite {
  ChunkKey chunk;
  // With revision 0, it deletes the stored state.
  v1::EditedTile tile;
};

// A batch as the log holds it. Its edits have consecutive sequence numbers, and targets.
struct LoggedBatch {
  uint64_t first_sequence = 0;
  std::string author;
  int64_t time_ms = 0;
  v1::EditBatch batch;
};

// What a batch does to the stored state.
struct StateWrites {
  std::vector<ObjectWrite> objects;
  std::vector<ChunkWrite> chunks;
  // Their surfaces are pinned already, or among `pins`.
  std::vector<TileWrite> tiles;
  std::vector<SurfaceRecord> pins;
  // It takes the next number.
  std::optional<SurfaceRevision> revision;
};

// The right to extend the log, for one thread. Its reads see its own writes; nobody else does until
// Commit, and destroying it before then undoes them. Every call may throw kStorage, after which the
// transaction is only fit to be destroyed.
class EditTransaction : public SurfaceLedger {
 public:
  virtual uint64_t Head() = 0;
  virtual std::optional<LoggedBatch> FindBatch(std::string_view author,
                                               std::string_view edit_id) = 0;
  virtual std::optional<v1::Object> FindObject(std::string_view id) = 0;
  virtual std::vector<v1::Object> FindMembers(std::string_view star) = 0;
  // Empty if it has no edits.
  virtual v1::EditedTile FindTile(const TileAddress& address) = 0;
  // The last ChunkWrite::bytes for this chunk, or 0.
  virtual uint64_t ChunkBytes(const ChunkKey& key) = 0;

  // The batch must start at Head() + 1, and its author must not have used its edit id before.
  virtual void Append(const LoggedBatch& logged, const StateWrites& writes) = 0;

  // Returns once everything that was appended is durable. If it throws, this store's reads show
  // none of it, though a store that is opened later may find all of it.
  virtual void Commit() = 0;
};

// Keeps what it is given, and knows no edit rules.
class EditStore : public EditReader {
 public:
  // One transaction at a time, which must not outlive the store. After a failure that leaves it
  // unknown what is on disk, this throws kStorage for as long as the store lives; reads go on.
  virtual std::unique_ptr<EditTransaction> Begin() = 0;
};

}  // namespace farfield
