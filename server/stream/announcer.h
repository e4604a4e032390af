#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <deque>
#include <vector>

#include "edits/proposal.h"
#include "stream/news.h"
#include "stream/output/encoded_changes.h"

namespace farfield {

class Hub;
class QueuedBatch;
class Shard;

// Tells the cache and the watchers of each stored batch, in the log's order. A worker encodes the
// changes, and the hub's thread finds their watchers a few at a time, between others' turns.
// Sending to those comes later still, on their own threads and at the sender's expense, so that the
// next batch need not wait for it.
//
// A change reaches its chunk before its watchers are found, and a session starts to watch while it
// has the chunk locked. So it has the change in the state that it sends, or is told of it, or both.
class Announcer {
 public:
  explicit Announcer(Hub& hub);

  // Takes as announced all that is stored so far.
  void Open();
  void Introduce(Shard& shard) const;
  // `batch` is null for another node's. Otherwise it goes to EditQueue::Settle once the changes
  // are on their way to every watcher, ahead of anything that follows.
  void Add(EditOutcome outcome, std::shared_ptr<QueuedBatch> batch = nullptr);

  const HistoryMark& mark() const { return head_; }

 private:
  using Lacking = std::vector<std::pair<uint64_t, ChunkIndexes>>;

  struct Item {
    EditOutcome outcome;
    std::shared_ptr<QueuedBatch> batch;
    AccountPtr payer;
    // For each of the outcome's chunks: whether anyone here has it.
    std::vector<bool> wanted;
    // The rest is a worker's making.
    std::shared_ptr<EncodedChanges> encoded;
    std::shared_ptr<Bulletin> bulletin;
    size_t rewritten_bytes = 0;
  };

  void Start();
  // On a worker.
  void Prepare(Item& item, bool for_regions);
  void Spread();
  // Returns whether it got to the end within the `steps`, which it uses up.
  bool Tell(const Item& item, int64_t& steps);
  void HandOver(const Item& item, int64_t& steps);
  void Publish(const Item& item);
  void Finish(Item& item);

  Hub& hub_;
  HistoryMark head_;
  std::shared_ptr<const v1::WorldInfo> described_;
  // For the worker that prepares: a revision has yet to be read.
  bool outdated_ = false;

  // The first few are `started_`: being prepared, or prepared.
  std::deque<Item> items_;
  size_t started_ = 0;
  // Of the first item: the next chunk to look at, and who lacks which of those before it.
  size_t next_chunk_ = 0;
  absl::flat_hash_map<uint64_t, size_t> places_;
  Lacking lacking_;
};

}  // namespace farfield
