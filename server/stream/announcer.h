#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "edits/proposal.h"
#include "stream/news.h"

namespace farfield {

class Hub;
class Session;

// A batch, with the memory that its sender pays for from its arrival until it has been announced.
struct HeldProposal {
  Hold hold;
  Proposal proposal;
  // What the hold needs for the batch alone.
  size_t parsed_bytes = hold.bytes();
};

// Tells the cache and the watchers of each stored batch, in the log's order. A worker encodes the
// changes, and the hub's thread finds their watchers a few at a time, between others' turns.
// Sending to those comes later still, at the sender's expense, so that the next batch need not wait
// for it.
class Announcer {
 public:
  // `rewritten_bytes` are those of the changes, which the outcome no longer has.
  using Done = std::function<void(EditOutcome, size_t rewritten_bytes)>;

  explicit Announcer(Hub& hub);

  // Takes as announced all that is stored so far.
  void Open();
  // For another node's batch there is no proposal, and no `done`. Otherwise that is called once
  // every watcher's feed has the changes.
  void Add(EditOutcome outcome, std::shared_ptr<HeldProposal> proposal = nullptr,
           Done done = nullptr);

  const HistoryMark& mark() const { return head_; }
  uint64_t head() const { return head_.sequence; }
  // As World::Describe, as of the head. So a store that is down or slow keeps nobody from joining.
  const v1::WorldInfo& described() const { return described_; }

  void Watch(const ChunkKey& key, uint64_t session) { watchers_[key].push_back(session); }
  void Unwatch(const ChunkKey& key, uint64_t session);
  // The session's feed looks for its surface again after each edit of this star.
  void WatchStar(const std::string& star, uint64_t session) { visitors_[star].insert(session); }
  void UnwatchStar(const std::string& star, uint64_t session);
  // The session is woken by the next edit.
  void AwaitEdit(uint64_t session) { followers_.insert(session); }
  void StopAwaiting(uint64_t session) { followers_.erase(session); }

 private:
  struct Item {
    EditOutcome outcome;
    std::shared_ptr<HeldProposal> proposal;
    Done done;
    AccountPtr payer;
    // For each of the outcome's chunks: whether anyone here has it.
    std::vector<bool> wanted;
    // The rest is a worker's making.
    std::shared_ptr<News> news;
    std::vector<std::string> ids;
    std::optional<v1::WorldInfo> described;
    size_t rewritten_bytes = 0;
  };

  void Start();
  // On a worker.
  void Prepare(Item& item, bool for_regions) const;
  void Spread();
  // Returns whether it got to the end within the `steps`, which it uses up.
  bool Tell(const Item& item, int64_t& steps);
  void Finish(Item& item);

  Hub& hub_;
  HistoryMark head_;
  v1::WorldInfo described_;

  // The first few are `started_`: being prepared, or prepared.
  std::deque<Item> items_;
  size_t started_ = 0;
  // Of the first item: the next chunk to look at, and who lacks which of those before it.
  size_t next_chunk_ = 0;
  absl::flat_hash_map<uint64_t, size_t> places_;
  std::vector<std::pair<uint64_t, NewsPart>> lacking_;

  absl::flat_hash_map<ChunkKey, std::vector<uint64_t>, ChunkKeyHash> watchers_;
  absl::flat_hash_map<std::string, std::set<uint64_t>> visitors_;
  std::set<uint64_t> followers_;
};

}  // namespace farfield
