#pragma once

#include <absl/container/flat_hash_map.h>

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "access/admission.h"
#include "access/rates.h"
#include "presence/presence.h"
#include "stream/announcer.h"
#include "stream/edit_queue.h"
#include "stream/limits.h"
#include "stream/output/chunk_cache.h"
#include "stream/output/watchers.h"
#include "stream/runtime.h"
#include "stream/shard.h"
#include "world/scope.h"

namespace farfield {

class Attendee;

// What all clients share: their accounts, the cache, presence, and the way of an edit to the store
// and back. It knows no sockets. It must outlive its sessions and the runtime's jobs.
class Hub : presence::Presence::Host {
 public:
  // Its first shard is on its own thread.
  Hub(const World& world, const StreamLimits& limits, Runtime& runtime);

  // These two come before any session joins. It takes as announced what is stored so far.
  Shard& AddShard(Runtime& runtime);
  void Open(Admission admission, uint64_t unbroken_until = UINT64_MAX);

  // Any thread may call these.
  const World& world() const { return world_; }
  const StreamLimits& limits() const { return limits_; }
  Runtime& runtime() const { return runtime_; }
  const Admission& admission() const { return admission_; }
  Scope ScopeOf(const Access& access) const {
    Scope scope(static_cast<double>(limits_.query_stars), access.region);
    scope.sees_hidden = access.admin();
    return scope;
  }
  Accounts& accounts() { return accounts_; }
  ChunkCache& cache() { return cache_; }
  Watchers& watchers() { return watchers_; }
  PlanetCache& planets() const { return world_.generated().Surfaces().planets(); }
  std::deque<Shard>& shards() { return shards_; }
  Shard& ShardOf(uint64_t session) { return shards_[session % Shard::kMost]; }
  // As tables::NoteStart gives it.
  uint64_t unbroken_until() const { return unbroken_until_; }
  int64_t sessions();
  void TrimCache();
  // A token's player has an account, and so does each address for its clients with no token.
  AccountPtr AccountOf(const Access& access, const std::string& address);
  // Throws unless the client may make one more request of this kind now. A player's requests count
  // together, and so do those with no token that have the same `source`.
  void Request(const Access& access, std::string_view kind, const std::string& source);
  // Counts a connection of this client's until the result is destroyed. Throws kBusy if its player
  // has too many.
  std::shared_ptr<void> CountConnection(const Access& access);
  // Has a worker let go of something that may take a while to free.
  void Discard(const AccountPtr& account, std::shared_ptr<void> large);
  void ReturnTo(uint64_t session, std::function<void(Session&)> step) {
    ShardOf(session).ReturnTo(session, std::move(step));
  }
  bool stopping() const { return stopping_; }
  bool abandoned() const { return abandoned_; }

  // The rest is for the hub's own thread, but for EditQueue::Check.
  EditQueue& edits() { return edits_; }
  Announcer& announcer() { return announcer_; }
  presence::Presence& presence() { return presence_; }
  // By session.
  absl::flat_hash_map<uint64_t, std::shared_ptr<Attendee>>& attendees() { return attendees_; }
  // The sequence number of the newest edit that has been announced.
  uint64_t head() const { return announcer_.mark().sequence; }
  // Each runs on the session's own thread, unless it has left by then, and must be brief.
  void Tell(uint64_t session, std::function<void(Session&)> step);
  void TellAll(const std::function<void(Session&)>& step);

  // From now on every edit is refused with kBusy, and nothing is discarded on a worker.
  void Stop() { stopping_ = true; }
  // Every thread has ended, so nothing more is sent between them.
  void Abandon();

 private:
  int64_t PresenceTime() override { return runtime_.SteadyNowMs(); }
  void StartBeating() override { runtime_.StartBeating(); }
  void Tick(uint64_t session) override;

  const World& world_;
  const StreamLimits limits_;
  Runtime& runtime_;
  Admission admission_;
  uint64_t unbroken_until_ = UINT64_MAX;
  std::atomic<bool> stopping_ = false;
  bool abandoned_ = false;
  Accounts accounts_;
  RateLimiter request_rates_{limits_.requests_per_second, "requests"};
  // Apart, so that a busy player's token does not run out for want of a Renew.
  RateLimiter renewal_rates_{limits_.requests_per_second, "renewals"};
  Watchers watchers_;
  ChunkCache cache_;
  std::deque<Shard> shards_;
  Announcer announcer_{*this};
  EditQueue edits_{*this};
  presence::Presence presence_{world_, limits_.presence, accounts_, *this};
  absl::flat_hash_map<uint64_t, std::shared_ptr<Attendee>> attendees_;
  std::mutex connections_mutex_;
  std::unordered_map<std::string, uint32_t> player_connections_;
};

}  // namespace farfield
