#include "stream/loader.h"

#include <spdlog/spdlog.h>

#include "stream/session.h"
#include "wire/convert.h"

namespace farfield {

// While it lives, its chunks stay in the cache at the expense of the account that asked for them.
// So even one that is larger than the whole cache reaches those who wait for it.
struct Loader::Result {
  Hold hold;
  std::vector<CacheKey> keys;
  std::vector<std::shared_ptr<Chunk>> chunks;
  std::optional<v1::Error> failure;
};

void Loader::AskForTurn(const Session& session) {
  turns_.Push(session.account(), session.id(), Account::Clock::now());
}

int Loader::MostLoads() const {
  const auto shards = static_cast<int>(shard_.hub().shards().size());
  return std::max(2, shard_.runtime().LoadsAtOnce() / shards);
}

// There is always room for an account that has no load under way, however slow the others' are.
bool Loader::Admits(const Account& account) const {
  if (running_ < MostLoads()) return true;
  const auto found = under_way_.find(&account);
  return found == under_way_.end() || found->second.running == 0;
}

void Loader::Start() {
  const Account::Clock::time_point now = Account::Clock::now();
  while (running_ < 2 * MostLoads()) {
    const auto turn = turns_.Pop(now, [&](const Account& account) { return Admits(account); });
    if (!turn) break;
    Session* session = shard_.Find(turn->item);
    if (!session) continue;
    Load load = session->view_sender().TakeTurn();
    if (load.keys.empty()) continue;
    turns_.Push(turn->account, turn->item, now);
    UnderWay& under_way = under_way_[turn->account.get()];
    ++under_way.running;
    ++under_way.unfinished;
    ++running_;
    shard_.runtime().Work(Lane::kChunk, turn->account,
                          [this, load = std::move(load), account = turn->account, &under_way] {
                            Run(load, account, under_way);
                          });
  }
  shard_.totals().chunk_turns.Set(turns_.size());
}

void Loader::Run(const Load& load, const AccountPtr& account, UnderWay& under_way) {
  auto result = std::make_shared<Result>(Result{Hold(account), load.keys});
  try {
    for (const CacheKey& key : load.keys) {
      result->chunks.push_back(std::make_shared<Chunk>(
          shard_.hub().world(), key, load.surface.get(), shard_.hub().watchers()));
      result->hold.Force(result->hold.bytes() + result->chunks.back()->bytes());
      // Those who wait for the rest ask again.
      if (!account->HasRoom(0)) break;
    }
  } catch (const std::exception& error) {
    spdlog::error("cannot load a chunk: {}", error.what());
    result->failure = ToProto(error);
  }
  result->chunks.resize(load.keys.size());
  --under_way.running;
  --running_;
  shard_.runtime().Post([this, result = std::move(result)]() mutable {
    Finish(std::exchange(result, nullptr));
    shard_.hub().TrimCache();
  });
}

void Loader::Finish(const std::shared_ptr<Result>& result) {
  const auto under_way = under_way_.find(result->hold.account().get());
  if (--under_way->second.unfinished == 0) under_way_.erase(under_way);
  Hub& hub = shard_.hub();
  shard_.totals().chunks_loaded.Add(result->keys.size());
  std::vector<uint64_t> waiters;
  for (size_t i = 0; i < result->keys.size(); ++i) {
    std::ranges::copy(hub.cache().FinishLoading(result->keys[i], result->chunks[i]),
                      std::back_inserter(waiters));
  }
  for (const uint64_t id : waiters) {
    auto step = [&hub, held = result](Session& session) mutable {
      if (held->failure) session.Close(FromProto(*held->failure));
      session.Pump();
      held = nullptr;
      hub.TrimCache();
    };
    &hub.ShardOf(id) == &shard_ ? shard_.InTurn(id, std::move(step))
                                : hub.ReturnTo(id, std::move(step));
  }
  Start();
}

}  // namespace farfield
