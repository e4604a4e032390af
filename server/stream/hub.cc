#include "stream/hub.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "edits/limits.h"
#include "stream/news.h"
#include "stream/session.h"
#include "wire/convert.h"
#include "world/systems.h"

namespace farfield {
namespace {

std::string AccountOf(const Access& access, const std::string& source) {
  return access.anonymous() ? std::string(kAnonymousPrefix) + source : access.player;
}

// So much work counts as one edit towards a player's rate.
constexpr uint64_t kTilesPerEdit = 100;
constexpr int64_t kBytesPerEdit = 2048;

int64_t CountOf(const v1::EditBatch& batch) {
  uint64_t tiles = 0;
  for (const v1::Edit& edit : batch.edits()) {
    const uint64_t area =
        uint64_t{std::max(edit.set_tiles().width(), 1U)} * std::max(edit.set_tiles().height(), 1U);
    tiles = std::min<uint64_t>(tiles + std::min<uint64_t>(area, kMaxBatchTiles), kMaxBatchTiles);
  }
  return std::max<int64_t>(std::clamp(batch.edits_size(), 1, kMaxBatchEdits),
                           static_cast<int64_t>(tiles / kTilesPerEdit));
}

}  // namespace

Hub::Hub(const World& world, const StreamLimits& limits, Runtime runtime)
    : world_(world),
      limits_(limits),
      runtime_(std::move(runtime)),
      cache_(limits.cache_bytes),
      head_(world.head()) {
  planets().set_max_bytes(limits.cache_bytes / 2);
}

const v1::WorldInfo& Hub::Described() {
  if (!described_) described_ = world_.Describe();
  return *described_;
}

uint64_t Hub::Join(Session& session) {
  sessions_[++last_session_] = &session;
  return last_session_;
}

void Hub::Leave(uint64_t session) {
  sessions_.erase(session);
  std::erase(followers_, session);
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

size_t Hub::UnsentBytes() const {
  size_t bytes = 0;
  for (const auto& [id, session] : sessions_) bytes += session->unsent_bytes();
  return bytes;
}

void Hub::CloseSessions(const Error& reason) {
  for (const auto& [id, session] : sessions_) session->Close(reason);
}

void Hub::UnwatchStar(const std::string& star, uint64_t session) {
  visitors_[star].erase(session);
  if (visitors_[star].empty()) visitors_.erase(star);
}

void Hub::Watch(const ChunkKey& key, Session& session) { watchers_[key].push_back(&session); }

void Hub::Unwatch(const ChunkKey& key, Session& session) {
  const auto found = watchers_.find(key);
  std::vector<Session*>& watchers = found->second;
  *std::ranges::find(watchers, &session) = watchers.back();
  watchers.pop_back();
  if (watchers.empty()) watchers_.erase(found);
}

void Hub::StartLoads() {
  while (loads_ < runtime_.loads_at_once && !turns_.empty()) {
    const uint64_t id = turns_.front();
    turns_.pop_front();
    Session* session = Find(id);
    if (!session) continue;
    Turn turn = session->feed().TakeTurn();
    if (turn.keys.empty()) continue;
    turns_.push_back(id);
    ++loads_;
    runtime_.load([this, turn = std::move(turn)] { Load(turn); });
  }
}

// On a worker.
void Hub::Load(const Turn& turn) {
  const std::vector<CacheKey>& keys = turn.keys;
  auto chunks = std::make_shared<std::vector<std::unique_ptr<Chunk>>>(keys.size());
  std::optional<v1::Error> failure;
  try {
    for (size_t i = 0; i < keys.size(); ++i)
      (*chunks)[i] = std::make_unique<Chunk>(world_, keys[i], turn.surface.get());
  } catch (const std::exception& error) {
    spdlog::error("cannot load a chunk: {}", error.what());
    failure = ToProto(error);
  }
  --loads_;
  runtime_.post([this, keys, chunks, failure] {
    totals_.chunks_loaded += keys.size();
    std::vector<uint64_t> waiters;
    for (size_t i = 0; i < keys.size(); ++i) {
      std::ranges::copy(cache_.FinishLoading(keys[i], std::move((*chunks)[i])),
                        std::back_inserter(waiters));
    }
    for (const uint64_t id : waiters) {
      Session* session = Find(id);
      if (session && failure) session->Close(FromProto(*failure));
      if (session) session->Pump();
    }
    // Only now, so that a chunk larger than the whole cache still reaches those who wait for it.
    TrimCache();
    StartLoads();
  });
}

void Hub::Request(const Access& access, std::string_view kind, const std::string& source) {
  access.Require(kind);
  if (!access.admin())
    request_rates_.Charge(AccountOf(access, source), 1, RateLimiter::Clock::now());
}

void Hub::Edit(const Access& access, const std::string& source, v1::EditBatch batch,
               std::function<void(const EditOutcome&)> done) {
  access.Require("edit");
  if (stopping_) throw Error(ErrorCode::kBusy, "the server is shutting down");
  std::optional<std::string> account;
  const int64_t paid = CountOf(batch);
  if (!access.admin()) {
    account = AccountOf(access, source);
    edit_rates_.Charge(*account, paid, RateLimiter::Clock::now());
  }
  Actor actor{.player = access.player,
              .admin = access.admin(),
              .region = access.region,
              .max_stored_bytes = access.admin() ? 0 : limits_.player_bytes};
  runtime_.commit(
      std::move(actor), std::move(batch),
      [this, account, paid, done = std::move(done)](EditOutcome outcome) {
        runtime_.post([this, account, paid, done, outcome = std::move(outcome)]() mutable {
          --open_edits_;
          if (account) {
            const auto bytes = static_cast<int64_t>(outcome.changes.ByteSizeLong());
            edit_rates_.Surcharge(*account, bytes / kBytesPerEdit - paid,
                                  RateLimiter::Clock::now());
          }
          if (!outcome.error) Announce(outcome);
          done(outcome);
        });
      });
  ++open_edits_;
}

void Hub::Hear(EditOutcome outcome) { Announce(outcome); }

void Hub::Announce(EditOutcome& outcome) {
  head_ = std::max(head_, outcome.ack.first_sequence() + outcome.ack.targets_size() - 1);
  Announce(outcome.changes);
  Announce(outcome.resurfaced);
  if (!visitors_.empty()) TellVisitors(outcome.changes);
}

void Hub::TellVisitors(const v1::Changes& changes) {
  std::set<uint64_t> sessions;
  const auto add = [&](const std::string& id) {
    if (const auto found = visitors_.find(id); found != visitors_.end())
      sessions.insert(found->second.begin(), found->second.end());
  };
  for (const v1::ChunkChange& change : changes.chunks()) {
    for (const v1::Object& object : change.objects()) add(object.id());
    for (const std::string& id : change.removed()) add(id);
  }
  for (const uint64_t id : sessions) Find(id)->feed().Resurface({.all = true});
}

void Hub::Announce(v1::Changes& changes) {
  // Which of the changed chunks each watcher lacks.
  std::unordered_map<Session*, std::vector<int>> lacking;
  for (int i = 0; i < changes.chunks_size(); ++i) {
    v1::ChunkChange& change = *changes.mutable_chunks(i);
    const ChunkKey key = FromProto(change.key());
    const auto found = watchers_.find(key);
    // A batch may touch far more systems than anyone is scanning.
    if (found != watchers_.end() || cache_.Has(key))
      AttachSystems(world_.cosmos(), key, *change.mutable_objects());
    cache_.Apply(change);
    if (found == watchers_.end()) continue;
    for (Session* session : found->second) {
      if (session->feed().Lacks(key, change.revision())) lacking[session].push_back(i);
    }
  }
  if (!lacking.empty()) {
    News news(changes);
    for (const auto& [session, chunks] : lacking) session->feed().Push(news, chunks);
  }
  for (const uint64_t id : std::exchange(followers_, {})) Find(id)->answers().Wake();
  TrimCache();
}

void Hub::Announce(const Resurfaced& resurfaced) {
  if (resurfaced.all) described_.reset();
  if (!resurfaced.all && resurfaced.planets.empty()) return;
  for (const auto& [id, session] : sessions_) session->feed().Resurface(resurfaced);
}

}  // namespace farfield
