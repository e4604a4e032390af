#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>

#include "access/admission.h"
#include "access/rates.h"
#include "presence/presence.h"
#include "stream/announcer.h"
#include "stream/chunk_cache.h"
#include "stream/edit_queue.h"
#include "stream/limits.h"
#include "stream/loader.h"
#include "stream/range_planner.h"
#include "stream/runtime.h"
#include "world/scope.h"

namespace farfield {

class Session;

struct HubTotals {
  uint64_t chunks_sent = 0;
  uint64_t chunks_loaded = 0;
  uint64_t cache_hits = 0;
  uint64_t messages = 0;
  uint64_t disk_bytes = 0;
  RefusalCounts refusals{};
};

// What all clients share: their accounts, the cache and its loader, and the way of an edit to the
// store and back. It knows no sockets. It and its sessions belong to one thread, and it must
// outlive them and the runtime's jobs.
class Hub : presence::Presence::Host {
 public:
  Hub(const World& world, const StreamLimits& limits, Runtime& runtime);

  // Before any session joins. It takes as announced what other nodes have stored so far.
  void Open(Admission admission, uint64_t unbroken_until = UINT64_MAX) {
    admission_ = std::move(admission);
    unbroken_until_ = unbroken_until;
    announcer_.Open();
  }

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
  Loader& loader() { return loader_; }
  RangePlanner& planner() { return planner_; }
  EditQueue& edits() { return edits_; }
  presence::Presence& presence() { return presence_; }
  Announcer& announcer() { return announcer_; }
  PlanetCache& planets() const { return world_.generated().Surfaces().planets(); }
  HubTotals& totals() { return totals_; }
  // The sequence number of the newest edit that has been announced.
  uint64_t head() const { return announcer_.head(); }
  // As tables::NoteStart gives it.
  uint64_t unbroken_until() const { return unbroken_until_; }
  size_t sessions() const { return sessions_.size(); }
  size_t UnsentBytes() const;
  void TrimCache();

  // A token's player has an account, and so does each address for its clients with no token.
  AccountPtr AccountOf(const Access& access, const std::string& address);
  // Throws unless the client may make one more request of this kind now. A player's requests count
  // together, and so do those with no token that have the same `source`.
  void Request(const Access& access, std::string_view kind, const std::string& source);
  // Has a worker let go of something that may take a while to free.
  void Discard(const AccountPtr& account, std::shared_ptr<void> large);

  // From now on every edit is refused with kBusy, and nothing is discarded on a worker.
  void Stop() { stopping_ = true; }
  bool stopping() const { return stopping_; }
  void CloseSessions(const Error& reason);

  // The rest is for sessions, and for what serves them.
  uint64_t Join(Session& session);
  void Leave(uint64_t session) { sessions_.erase(session); }
  // Counts a connection of this client's until the result is destroyed. Throws kBusy if its player
  // has too many.
  std::shared_ptr<void> CountConnection(const Access& access);
  // Null if it has left.
  Session* Find(uint64_t session) const;
  void ForEachSession(const std::function<void(Session&)>& visit) const;
  // Each runs a step for a session in its account's turn, unless it has left by then. The first is
  // for the hub's thread, and the second for a worker.
  void InTurn(uint64_t session, std::function<void(Session&)> step);
  void ReturnTo(uint64_t session, std::function<void(Session&)> step);

 private:
  int64_t PresenceTime() override { return runtime_.SteadyNowMs(); }
  void StartBeating() override { runtime_.StartBeating(); }
  void Tick(uint64_t session) override;

  const World& world_;
  const StreamLimits limits_;
  Runtime& runtime_;
  Admission admission_;
  uint64_t unbroken_until_ = UINT64_MAX;
  Accounts accounts_;
  RateLimiter request_rates_{limits_.requests_per_second, "requests"};
  // Apart, so that a busy player's token does not run out for want of a Renew.
  RateLimiter renewal_rates_{limits_.requests_per_second, "renewals"};
  ChunkCache cache_;
  Loader loader_{*this};
  RangePlanner planner_{*this};
  Announcer announcer_{*this};
  EditQueue edits_{*this};
  presence::Presence presence_{world_, limits_.presence, accounts_, *this};
  HubTotals totals_;
  bool stopping_ = false;

  uint64_t last_session_ = 0;
  absl::flat_hash_map<uint64_t, Session*> sessions_;
  std::unordered_map<std::string, uint32_t> player_connections_;
};

}  // namespace farfield
