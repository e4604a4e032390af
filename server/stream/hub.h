#pragma once

#include <absl/container/flat_hash_map.h>

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "edits/committer.h"
#include "stream/chunk_cache.h"
#include "stream/gate.h"
#include "stream/limits.h"
#include "stream/rates.h"
#include "world/scope.h"

namespace farfield {

class Session;

// The threads round the hub. Tests put queues in their place, and run the jobs in any order.
struct Runtime {
  using Job = std::function<void()>;

  // Each runs a job on another thread. Queries and the making of planets have threads apart, so
  // that no chunk waits for either.
  std::function<void(Job)> load;
  std::function<void(Job)> query;
  std::function<void(Job)> build;
  // How many loads to keep under way. The fewer, the sooner a client's next turn comes.
  int loads_at_once = 2;
  // Any thread may call this, to run jobs on the hub's thread in the order given.
  std::function<void(Job)> post;
  // As Committer::Submit.
  std::function<void(Actor, v1::EditBatch, Committer::Done)> commit;
  // Told how long each chunk kept a view waiting. It may be empty.
  std::function<void(std::chrono::duration<double>)> chunk_ready;
};

// The chunks to load in one client's turn.
struct Turn {
  std::vector<CacheKey> keys;
  // Null unless some are on a surface.
  std::shared_ptr<const Surface> surface;
};

struct HubTotals {
  uint64_t chunks_sent = 0;
  uint64_t chunks_loaded = 0;
  uint64_t cache_hits = 0;
  uint64_t messages = 0;
  RefusalCounts refusals{};
};

// What all clients share: the cache, their turns at the workers, and the news of edits. It knows no
// sockets. It and its sessions belong to one thread, and it must outlive them and the runtime's
// jobs.
class Hub {
 public:
  Hub(const World& world, const StreamLimits& limits, Runtime runtime);

  // Before any session joins. It takes as announced what other nodes have stored so far.
  void Open(Gate gate) {
    gate_ = std::move(gate);
    head_ = world_.head();
    described_ = world_.Describe();
  }

  const World& world() const { return world_; }
  // As World::Describe. It reads the store only after a surface revision, so that a database that
  // is down or slow keeps nobody from joining.
  const v1::WorldInfo& Described();
  const StreamLimits& limits() const { return limits_; }
  const Runtime& runtime() const { return runtime_; }
  const Gate& gate() const { return gate_; }
  Scope ScopeOf(const Access& access) const {
    return {static_cast<double>(limits_.query_stars), access.region};
  }
  ChunkCache& cache() { return cache_; }
  const ChunkCache& cache() const { return cache_; }
  PlanetCache& planets() const { return world_.cosmos().Surfaces().planets(); }
  void TrimCache() { cache_.Trim(planets().bytes()); }
  HubTotals& totals() { return totals_; }
  const HubTotals& totals() const { return totals_; }
  // The sequence number of the newest edit that has been announced.
  uint64_t head() const { return head_; }
  size_t open_edits() const { return open_edits_; }
  size_t sessions() const { return sessions_.size(); }
  size_t waiting_turns() const { return turns_.size(); }
  size_t UnsentBytes() const;

  // Throws unless the client may make one more request of this kind now. A player's requests count
  // together, and so do those with no token that have the same `source`.
  void Request(const Access& access, std::string_view kind, const std::string& source);

  // Commits a batch, tells everyone who watches what it changed, and then calls `done`. Throws, and
  // never calls `done`, if the client may not edit now or the batch cannot be queued.
  void Edit(const Access& access, const std::string& source, v1::EditBatch batch,
            std::function<void(const EditOutcome&)> done);
  // Tells everyone who watches of a batch that another node stored.
  void Hear(EditOutcome outcome);
  // From now on every edit is refused with kBusy.
  void StopEdits() { stopping_ = true; }
  void CloseSessions(const Error& reason);

  // The rest is for sessions.
  uint64_t Join(Session& session);
  void Leave(uint64_t session);
  // Counts a connection of this client's until the result is destroyed. Throws kBusy if its player
  // has too many.
  std::shared_ptr<void> CountConnection(const Access& access);
  // Null if it has left.
  Session* Find(uint64_t session) const;
  void Watch(const ChunkKey& key, Session& session);
  void Unwatch(const ChunkKey& key, Session& session);
  // The session's feed looks for its surface again after each edit of this star.
  void WatchStar(const std::string& star, uint64_t session) { visitors_[star].insert(session); }
  void UnwatchStar(const std::string& star, uint64_t session);
  // The session is woken by the next edit.
  void AwaitEdit(uint64_t session) { followers_.push_back(session); }
  // Feed::TakeTurn is called once the others who asked have had theirs.
  void AskForTurn(uint64_t session) { turns_.push_back(session); }
  // Gives turns while the workers have room.
  void StartLoads();

 private:
  void Load(const Turn& turn);
  void Announce(EditOutcome& outcome);
  void Announce(v1::Changes& changes);
  void Announce(const Resurfaced& resurfaced);
  void TellVisitors(const v1::Changes& changes);

  const World& world_;
  const StreamLimits limits_;
  const Runtime runtime_;
  Gate gate_;
  RateLimiter request_rates_{limits_.requests_per_second, "requests"};
  RateLimiter edit_rates_{limits_.edits_per_second, "edits"};
  ChunkCache cache_;
  HubTotals totals_;
  uint64_t head_;
  std::optional<v1::WorldInfo> described_;
  size_t open_edits_ = 0;
  bool stopping_ = false;

  uint64_t last_session_ = 0;
  absl::flat_hash_map<uint64_t, Session*> sessions_;
  absl::flat_hash_map<ChunkKey, std::vector<Session*>, ChunkKeyHash> watchers_;
  std::unordered_map<std::string, std::set<uint64_t>> visitors_;
  std::unordered_map<std::string, uint32_t> player_connections_;
  std::vector<uint64_t> followers_;
  std::deque<uint64_t> turns_;
  // A worker counts its load off by itself. In a crowd the result waits behind many clients'
  // messages, and the workers would stand idle meanwhile.
  std::atomic<int> loads_ = 0;
};

}  // namespace farfield
