#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "edits/proposal.h"

namespace farfield {

class Shard;

// What every shard hears of a stored batch, after its watchers have been told.
struct Bulletin {
  // The head, and World::Describe, as of this batch.
  HistoryMark mark;
  std::shared_ptr<const v1::WorldInfo> described;
  // Both are sorted.
  Resurfaced resurfaced;
  std::vector<std::string> ids;
};

// How far one shard has heard the log, and which of its sessions wait on that.
class News {
 public:
  explicit News(Shard& shard) : shard_(shard) {}

  // Before any session joins.
  void Open(const HistoryMark& mark, std::shared_ptr<const v1::WorldInfo> described) {
    mark_ = mark;
    described_ = std::move(described);
  }
  void Hear(const Bulletin& bulletin);

  const HistoryMark& mark() const { return mark_; }
  uint64_t head() const { return mark_.sequence; }
  // So a store that is down or slow keeps nobody from joining.
  const v1::WorldInfo& described() const { return *described_; }

  // The session's ViewSender looks for its surface again after each edit of this star.
  void WatchStar(const std::string& star, uint64_t session) { visitors_[star].insert(session); }
  void UnwatchStar(const std::string& star, uint64_t session);
  // The session is woken by the next edit.
  void AwaitEdit(uint64_t session) { followers_.insert(session); }
  void StopAwaiting(uint64_t session) { followers_.erase(session); }

 private:
  Shard& shard_;
  HistoryMark mark_;
  std::shared_ptr<const v1::WorldInfo> described_;
  absl::flat_hash_map<std::string, std::set<uint64_t>> visitors_;
  std::set<uint64_t> followers_;
};

}  // namespace farfield
