#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <functional>

#include "stream/courier.h"
#include "stream/loader.h"
#include "stream/news.h"
#include "stream/range_planner.h"
#include "stream/totals.h"

namespace farfield {

class Hub;
class Session;

// The sessions of one network thread, and what they need for a move. Its calls are for that thread,
// unless they say otherwise.
class Shard {
 public:
  // A session's id, modulo this, is its shard's index.
  static constexpr size_t kMost = 64;

  Shard(Hub& hub, size_t index, Runtime& runtime);

  Hub& hub() const { return hub_; }
  Runtime& runtime() const { return runtime_; }
  Loader& loader() { return loader_; }
  RangePlanner& planner() { return planner_; }
  News& news() { return news_; }
  ShardTotals& totals() { return totals_; }

  uint64_t Join(Session& session);
  void Leave(uint64_t session);
  // Null if it has left.
  Session* Find(uint64_t session) const;
  void ForEachSession(const std::function<void(Session&)>& visit) const;

  // Runs a step for a session in its account's turn, unless it has left by then.
  void InTurn(uint64_t session, std::function<void(Session&)> step);
  // The same, from any thread.
  void ReturnTo(uint64_t session, std::function<void(Session&)> step);

  bool has_hubs_thread() const { return to_hub_.direct(); }
  // Runs a job on the hub's thread, at the account's expense. One account's keep their order.
  void ToHub(const AccountPtr& account, Runtime::Job job);
  // For the hub's thread.
  Courier& from_hub() { return from_hub_; }

 private:
  Hub& hub_;
  Runtime& runtime_;
  Courier to_hub_;
  Courier from_hub_;
  Loader loader_{*this};
  RangePlanner planner_{*this};
  News news_{*this};
  ShardTotals totals_;
  uint64_t last_session_;
  absl::flat_hash_map<uint64_t, Session*> sessions_;
};

}  // namespace farfield
