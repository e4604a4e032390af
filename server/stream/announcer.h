#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "edits/proposal.h"
#include "stream/output/encoded_changes.h"

namespace farfield {

class Hub;
class QueuedBatch;
class Session;

// Tells the cache and the watchers of each stored batch, in the log's order. A worker encodes the
// changes, and the hub's thread finds their watchers a few at a time, between others' turns.
// Sending to those comes later still, at the sender's expense, so that the next batch need not wait
// for it.
class Announcer {
 public:
  explicit Announcer(Hub& hub);

  // Takes as announced all that is stored so far.
  void Open();
  // `batch` is null for another node's. Otherwise it goes to EditQueue::Settle once every watcher's
  // session has the changes.
  void Add(EditOutcome outcome, std::shared_ptr<QueuedBatch> batch = nullptr);

  const HistoryMark& mark() const { return head_; }
  uint64_t head() const { return head_.sequence; }
  // As World::Describe, as of the head. So a store that is down or slow keeps nobody from joining.
  const v1::WorldInfo& described() const { return described_; }

  void Watch(const ChunkKey& key, uint64_t session) { watchers_[key].push_back(session); }
  void Unwatch(const ChunkKey& key, uint64_t session);
  // The session's ViewSender looks for its surface again after each edit of this star.
  void WatchStar(const std::string& star, uint64_t session) { visitors_[star].insert(session); }
  void UnwatchStar(const std::string& star, uint64_t session);
  // The session is woken by the next edit.
  void AwaitEdit(uint64_t session) { followers_.insert(session); }
  void StopAwaiting(uint64_t session) { followers_.erase(session); }

 private:
  struct Item {
    EditOutcome outcome;
    std::shared_ptr<QueuedBatch> batch;
    AccountPtr payer;
    // For each of the outcome's chunks: whether anyone here has it.
    std::vector<bool> wanted;
    // The rest is a worker's making.
    std::shared_ptr<EncodedChanges> encoded;
    std::vector<std::string> ids;
    std::optional<v1::WorldInfo> described;
    size_t rewritten_bytes = 0;
  };

  void Start();
  // On a worker.
  void Prepare(Item& item, bool for_regions);
  void Spread();
  // Returns whether it got to the end within the `steps`, which it uses up.
  bool Tell(const Item& item, int64_t& steps);
  void Finish(Item& item);

  Hub& hub_;
  HistoryMark head_;
  v1::WorldInfo described_;
  // For the worker that prepares: a revision has yet to be read.
  bool outdated_ = false;

  // The first few are `started_`: being prepared, or prepared.
  std::deque<Item> items_;
  size_t started_ = 0;
  // Of the first item: the next chunk to look at, and who lacks which of those before it.
  size_t next_chunk_ = 0;
  absl::flat_hash_map<uint64_t, size_t> places_;
  std::vector<std::pair<uint64_t, ChunkIndexes>> lacking_;

  absl::flat_hash_map<ChunkKey, std::vector<uint64_t>, ChunkKeyHash> watchers_;
  absl::flat_hash_map<std::string, std::set<uint64_t>> visitors_;
  std::set<uint64_t> followers_;
};

}  // namespace farfield
