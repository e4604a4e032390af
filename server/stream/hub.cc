#include "stream/hub.h"

#include <utility>

#include "stream/attendee.h"
#include "stream/session.h"

namespace farfield {

Hub::Hub(const World& world, const StreamLimits& limits, Runtime& runtime)
    : world_(world),
      limits_(limits),
      runtime_(runtime),
      accounts_(limits.memory_bytes),
      cache_(limits.cache_bytes) {
  planets().set_max_bytes(limits.cache_bytes / 2);
  AddShard(runtime);
}

Shard& Hub::AddShard(Runtime& runtime) {
  Shard& shard = shards_.emplace_back(*this, shards_.size(), runtime);
  announcer_.Introduce(shard);
  return shard;
}

void Hub::Open(Admission admission, uint64_t unbroken_until) {
  admission_ = std::move(admission);
  unbroken_until_ = unbroken_until;
  announcer_.Open();
}

int64_t Hub::sessions() {
  int64_t count = 0;
  for (Shard& shard : shards_) count += shard.totals().sessions.get();
  return count;
}

void Hub::TrimCache() {
  for (std::shared_ptr<Chunk>& large : cache_.Trim(planets().bytes()))
    Discard(accounts_.own(), std::move(large));
}

AccountPtr Hub::AccountOf(const Access& access, const std::string& address) {
  if (!access.anonymous()) {
    return access.admin() ? accounts_.Open("admin " + Quoted(access.player), Standing::kAdmin)
                          : accounts_.Open("player " + Quoted(access.player), Standing::kPlayer);
  }
  // Only an admin is believed when it names itself.
  return accounts_.Open(access.admin() ? fmt::format("{} at {}", Quoted(access.player), address)
                                       : "address " + address,
                        Standing::kStranger);
}

void Hub::Request(const Access& access, std::string_view kind, const std::string& source) {
  access.Require(kind);
  RateLimiter& rates = kind == "renew" || kind == "resume" ? renewal_rates_ : request_rates_;
  if (!access.admin()) rates.Charge(RateKey(access, source), 1, RateLimiter::Clock::now());
}

void Hub::Discard(const AccountPtr& account, std::shared_ptr<void> large) {
  if (!stopping_) runtime_.Work(Lane::kQuery, account, [large = std::move(large)] {});
}

std::shared_ptr<void> Hub::CountConnection(const Access& access) {
  if (access.anonymous() || access.admin() || limits_.player_connections == 0) return nullptr;
  const std::lock_guard lock(connections_mutex_);
  uint32_t& count = player_connections_[access.player];
  if (count >= limits_.player_connections) {
    throw Error(ErrorCode::kBusy, "{} has {} connections, which is the limit",
                Quoted(access.player), count);
  }
  ++count;
  return {&count, [this, player = access.player](uint32_t* left) {
            const std::lock_guard later(connections_mutex_);
            if (--*left == 0) player_connections_.erase(player);
          }};
}

void Hub::Tell(uint64_t session, std::function<void(Session&)> step) {
  Shard& shard = ShardOf(session);
  shard.from_hub().Send([&shard, session, step = std::move(step)] {
    if (Session* found = shard.Find(session)) step(*found);
  });
}

void Hub::TellAll(const std::function<void(Session&)>& step) {
  for (Shard& shard : shards_) {
    shard.from_hub().Send([&shard, step] { shard.ForEachSession(step); });
    shard.from_hub().Flush();
  }
}

void Hub::Tick(uint64_t session) {
  const auto found = attendees_.find(session);
  if (found == attendees_.end()) return;
  runtime_.Turn(found->second->account(), [attendee = found->second] { attendee->Tick(); });
}

void Hub::Abandon() {
  Stop();
  abandoned_ = true;
  edits_.Abandon();
  for (const auto& [session, attendee] : std::exchange(attendees_, {})) attendee->Leave();
}

}  // namespace farfield
