#include "stream/hub.h"

#include <utility>

#include "stream/session.h"

namespace farfield {

Hub::Hub(const World& world, const StreamLimits& limits, Runtime& runtime)
    : world_(world),
      limits_(limits),
      runtime_(runtime),
      accounts_(limits.memory_bytes),
      cache_(limits.cache_bytes) {
  planets().set_max_bytes(limits.cache_bytes / 2);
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

uint64_t Hub::Join(Session& session) {
  sessions_[++last_session_] = &session;
  return last_session_;
}

std::shared_ptr<void> Hub::CountConnection(const Access& access) {
  if (access.anonymous() || access.admin() || limits_.player_connections == 0) return nullptr;
  uint32_t& count = player_connections_[access.player];
  if (count >= limits_.player_connections) {
    throw Error(ErrorCode::kBusy, "{} has {} connections, which is the limit",
                Quoted(access.player), count);
  }
  ++count;
  return {&count, [this, player = access.player](uint32_t* left) {
            if (--*left == 0) player_connections_.erase(player);
          }};
}

Session* Hub::Find(uint64_t session) const {
  const auto found = sessions_.find(session);
  return found == sessions_.end() ? nullptr : found->second;
}

void Hub::ForEachSession(const std::function<void(Session&)>& visit) const {
  for (const auto& [id, session] : sessions_) visit(*session);
}

void Hub::InTurn(uint64_t session, std::function<void(Session&)> step) {
  const Session* asker = Find(session);
  if (!asker) return;
  runtime_.Turn(asker->account(), [this, session, step = std::move(step)] {
    if (Session* found = Find(session)) step(*found);
  });
}

void Hub::Tick(uint64_t session) {
  const Session* watcher = Find(session);
  if (!watcher) return;
  runtime_.Turn(watcher->account(), [this, session] {
    if (Session* found = Find(session)) found->TickPresence();
  });
}

void Hub::ReturnTo(uint64_t session, std::function<void(Session&)> step) {
  runtime_.Post([this, session, step = std::move(step)]() mutable {
    if (Find(session)) return InTurn(session, std::move(step));
    Discard(accounts_.own(), std::make_shared<decltype(step)>(std::move(step)));
  });
}

size_t Hub::UnsentBytes() const {
  size_t bytes = 0;
  ForEachSession([&](const Session& session) { bytes += session.unsent_bytes(); });
  return bytes;
}

void Hub::CloseSessions(const Error& reason) {
  ForEachSession([&](Session& session) { session.Close(reason); });
}

}  // namespace farfield
