#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "farfield/v1/edits.pb.h"
#include "farfield/v1/stream.pb.h"
#include "store/surface_ledger.h"
#include "wire/chunk_key.h"
#include "wire/surfaces.h"

namespace farfield {

class EditTransaction;
class Sql;

// What a world is made from, fixed when it is created.
struct WorldRecord {
  std::string world_id;
  std::string history_epoch;
  // Every generator setting and version, resolved. The store does not look inside.
  std::string settings;
  // What tokens were signed with when the store was opened: see AccessRecord.
  std::string token_secret;
};

// A place in a history. A world that is put back in time gives the same numbers to other edits, but
// not at the same times.
struct HistoryMark {
  uint64_t sequence = 0;
  int64_t time_ms = 0;

  bool operator==(const HistoryMark&) const = default;
};

struct ChunkAge {
  // 0 if it holds no edits.
  uint64_t revision = 0;
  // It has the effect of every edit up to this one.
  uint64_t as_of = 0;
};

// Takes a chunk's edits one by one, each with the number of the author who is charged for it.
struct ChunkVisitor {
  std::function<void(v1::Object, int64_t author)> object;
  std::function<void(v1::EditedTile, int64_t author)> tile;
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
  // Throws kCompacted if the first of them is no longer kept.
  virtual v1::LogPage ReadLog(uint64_t after, size_t max_bytes) const = 0;

  // An edited or created object as it is now, or nothing if it has no edits.
  virtual std::optional<v1::Object> FindObject(std::string_view id) const = 0;

  // Objects that an edit has given this name, as Folded has it, sorted by id from `after` on.
  // Destroyed objects, and those that bear their generated name, are left out. A star is also found
  // by each name in its design.
  virtual std::vector<v1::Object> FindByName(std::string_view name, size_t limit,
                                             std::string_view after) const = 0;

  // The edited bodies and created objects in a star's system, sorted by id.
  virtual std::vector<v1::Object> FindMembers(std::string_view star) const = 0;

  // Whether anything in a star's system or on its surfaces has edits.
  virtual bool HasEditsWithin(std::string_view star) const = 0;

  // A chunk's key, revision, objects sorted by id, and tiles sorted by index. One that holds no
  // edits has revision 0.
  virtual v1::ChunkState ReadChunk(const ChunkKey& key) const = 0;
  // The same with one at a time in memory. If the connection is lost on
  // the way, it calls `start` again and starts over.
  virtual ChunkAge VisitChunk(const ChunkKey& key, const std::function<void()>& start,
                              const ChunkVisitor& visitor) const = 0;

  // The chunks of a tier that hold edits, from `low` to `high` inclusive on each axis, sorted.
  virtual std::vector<ChunkKey> EditedChunks(uint32_t tier, const Cell& low,
                                             const Cell& high) const = 0;

  // Lends the tables, as they are at one moment, to a tool that reads much of them.
  virtual void Inspect(const std::function<void(Sql&)>& read) const = 0;
  // Lends them as after Sql::BeginSkim, or else does not call `read`.
  virtual void Skim(const std::function<void(Sql&)>& read) const = 0;
};

// What a chunk holds in place of a generated object that is no longer there.
inline v1::Object Tombstone(std::string_view id, uint64_t revision) {
  v1::Object tombstone;
  tombstone.set_id(std::string(id));
  tombstone.set_revision(revision);
  tombstone.set_gone(true);
  return tombstone;
}

// The surfaces that may no longer be the ones that their visitors were sent.
struct Resurfaced {
  // Those that the batch pinned.
  std::vector<std::string> planets;
  // It added a revision, of the surfaces or of the galaxy.
  bool all = false;
};

// What became of a batch.
struct EditOutcome {
  // If set, nothing else is.
  std::optional<v1::Error> error;
  v1::EditAck ack;
  // Every chunk that the batch affected, sorted. Empty for a batch that had been stored before.
  v1::Changes changes;
  Resurfaced resurfaced;
  // As its LogRecords have it; 0 for a batch that had been stored before.
  int64_t time_ms = 0;
  // At least what it added to the store.
  uint64_t disk_bytes = 0;
  // Under the store's lock, less the sync.
  std::chrono::duration<double> time{};
  // Nothing became of it: see Proposal::Apply.
  bool again = false;
};

// Of a batch that has just been stored.
inline HistoryMark MarkOf(const EditOutcome& outcome) {
  return {outcome.ack.first_sequence() + outcome.ack.targets_size() - 1, outcome.time_ms};
}

// Keeps what it is given, and knows no edit rules. These calls are for one thread at a time, and
// throw kStorage.
class EditStore : public EditReader {
 public:
  // One transaction at a time, which must not outlive the store. No other node writes meanwhile.
  virtual std::unique_ptr<EditTransaction> Begin() = 0;

  // Whether other nodes may take edits for it too.
  virtual bool IsShared() const { return false; }

  // Catches up with other processes, and gives the next few batches that other nodes stored: in
  // order, and each once. Call it until it gives none: every second or so, and after each Begin.
  virtual std::vector<EditOutcome> TakeOthersBatches() = 0;

  // Calls `wake`, on any thread, when there may be such batches, until the result is destroyed.
  virtual std::shared_ptr<void> Listen(std::function<void()> wake) = 0;
};

}  // namespace farfield
