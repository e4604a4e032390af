#include "stream/shard.h"

#include "stream/session.h"

namespace farfield {

Shard::Shard(Hub& hub, size_t index, Runtime& runtime)
    : hub_(hub),
      runtime_(runtime),
      to_hub_(runtime, hub.runtime()),
      from_hub_(hub.runtime(), runtime),
      last_session_(index) {}

uint64_t Shard::Join(Session& session) {
  sessions_[last_session_ += kMost] = &session;
  totals_.sessions.Add(1);
  return last_session_;
}

void Shard::Leave(uint64_t session) {
  sessions_.erase(session);
  totals_.sessions.Add(-1);
}

Session* Shard::Find(uint64_t session) const {
  const auto found = sessions_.find(session);
  return found == sessions_.end() ? nullptr : found->second;
}

void Shard::ForEachSession(const std::function<void(Session&)>& visit) const {
  for (const auto& [id, session] : sessions_) visit(*session);
}

void Shard::InTurn(uint64_t session, std::function<void(Session&)> step) {
  const Session* asker = Find(session);
  if (!asker) return;
  runtime_.Turn(asker->account(), [this, session, step = std::move(step)] {
    if (Session* found = Find(session)) step(*found);
  });
}

void Shard::ReturnTo(uint64_t session, std::function<void(Session&)> step) {
  runtime_.Post([this, session, step = std::move(step)]() mutable {
    if (Find(session)) return InTurn(session, std::move(step));
    hub_.Discard(hub_.accounts().own(), std::make_shared<decltype(step)>(std::move(step)));
  });
}

void Shard::ToHub(const AccountPtr& account, Runtime::Job job) {
  if (to_hub_.direct()) return job();
  if (hub_.abandoned()) return;
  to_hub_.Send([&hubs = hub_.runtime(), account, job = std::move(job)]() mutable {
    hubs.Turn(account, std::move(job));
  });
}

}  // namespace farfield
