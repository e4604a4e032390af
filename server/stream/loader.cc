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

// There is always room for an account that has no load under way, however slow the others' are.
bool Loader::Admits(const Account& account) const {
  if (running_ < hub_.runtime().LoadsAtOnce()) return true;
  const auto found = under_way_.find(&account);
  return found == under_way_.end() || found->second.running == 0;
}

void Loader::Start() {
  const Account::Clock::time_point now = Account::Clock::now();
  while (running_ < 2 * hub_.runtime().LoadsAtOnce()) {
    const auto turn = turns_.Pop(now, [&](const Account& account) { return Admits(account); });
    if (!turn) return;
    Session* session = hub_.Find(turn->item);
    if (!session) continue;
    Load load = session->view_sender().TakeTurn();
    if (load.keys.empty()) continue;
    turns_.Push(turn->account, turn->item, now);
    UnderWay& under_way = under_way_[turn->account.get()];
    ++under_way.running;
    ++under_way.unfinished;
    ++running_;
    hub_.runtime().Work(Lane::kChunk, turn->account,
                        [this, load = std::move(load), account = turn->account, &under_way] {
                          Run(load, account, under_way);
                        });
  }
}

void Loader::Run(const Load& load, const AccountPtr& account, UnderWay& under_way) {
  auto result = std::make_shared<Result>(Result{Hold(account), load.keys});
  try {
    for (const CacheKey& key : load.keys) {
      result->chunks.push_back(std::make_shared<Chunk>(hub_.world(), key, load.surface.get()));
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
  hub_.runtime().Post([this, result = std::move(result)]() mutable {
    Finish(std::exchange(result, nullptr));
    hub_.TrimCache();
  });
}

void Loader::Finish(const std::shared_ptr<Result>& result) {
  const auto under_way = under_way_.find(result->hold.account().get());
  if (--under_way->second.unfinished == 0) under_way_.erase(under_way);
  hub_.totals().chunks_loaded += result->keys.size();
  for (size_t i = 0; i < result->keys.size(); ++i) {
    for (const uint64_t id : hub_.cache().FinishLoading(result->keys[i], result->chunks[i])) {
      hub_.InTurn(id, [this, held = result](Session& session) mutable {
        if (held->failure) session.Close(FromProto(*held->failure));
        session.Pump();
        held = nullptr;
        hub_.TrimCache();
      });
    }
  }
  Start();
}

}  // namespace farfield
