#include "stream/announcer.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "store/tables.h"
#include "stream/session.h"

namespace farfield {
namespace {

using Clock = Account::Clock;

// In one turn, so many watchers are told, or edits applied to the cache.
constexpr int64_t kStepsInTurn = 2048;
// Finding one takes less.
constexpr int64_t kWatchersInStep = 8;
// Of memory, for a watcher that has yet to be sent a change.
constexpr size_t kTellingBytes = 160;

}  // namespace

Announcer::Announcer(Hub& hub) : hub_(hub) { Open(); }

void Announcer::Open() {
  hub_.world().edits()->Inspect([&](Sql& db) { head_ = tables::HeadMark(db); });
  hub_.world().FollowRevisions();
  described_ = hub_.world().Describe();
}

void Announcer::Unwatch(const ChunkKey& key, uint64_t session) {
  const auto found = watchers_.find(key);
  std::vector<uint64_t>& watchers = found->second;
  *std::ranges::find(watchers, session) = watchers.back();
  watchers.pop_back();
  if (watchers.empty()) watchers_.erase(found);
}

void Announcer::UnwatchStar(const std::string& star, uint64_t session) {
  visitors_[star].erase(session);
  if (visitors_[star].empty()) visitors_.erase(star);
}

void Announcer::Add(EditOutcome outcome, std::shared_ptr<QueuedBatch> batch) {
  AccountPtr payer = batch ? batch->hold().account() : hub_.accounts().own();
  items_.push_back({std::move(outcome), std::move(batch), std::move(payer)});
  if (started_ == 0) Start();
}

// A chunk that nobody has now is loaded later, if at all, and so with these batches. That holds
// only if no earlier batch is still to be applied to it, so one round ends before the next starts.
void Announcer::Start() {
  std::vector<Item*> round;
  for (Item& item : items_) {
    for (const v1::ChunkChange& change : item.outcome.changes.chunks()) {
      const ChunkKey key = FromProto(change.key());
      item.wanted.push_back(watchers_.contains(key) || hub_.cache().Has(key));
    }
    round.push_back(&item);
  }
  started_ = round.size();
  if (round.empty()) return;
  const AccountPtr& own = hub_.accounts().own();
  hub_.runtime().Work(
      Lane::kQuick, own, [this, &own, round, for_regions = hub_.cache().has_regions()] {
        for (Item* item : round) Prepare(*item, for_regions);
        hub_.runtime().Post([this, &own] { hub_.runtime().Turn(own, [this] { Spread(); }); });
      });
}

void Announcer::Prepare(Item& item, bool for_regions) {
  const Clock::time_point start = Clock::now();

  item.encoded = std::make_shared<EncodedChanges>(EncodedChanges{Hold(item.payer)});
  size_t bytes = 0;
  v1::Changes changes = std::move(item.outcome.changes);
  item.rewritten_bytes = changes.ByteSizeLong();
  for (int i = 0; i < changes.chunks_size(); ++i) {
    v1::ChunkChange& change = *changes.mutable_chunks(i);
    for (const v1::Object& object : change.objects()) item.ids.push_back(object.id());
    item.ids.insert(item.ids.end(), change.removed().begin(), change.removed().end());
    if (!item.wanted[i]) continue;
    item.encoded->chunks.push_back(std::make_shared<EncodedChunkChange>(
        hub_.world().generated(), std::move(change), for_regions));
    bytes += item.encoded->chunks.back()->Bytes();
  }
  item.encoded->hold.Force(bytes);
  changes.clear_chunks();
  item.encoded->author = std::make_shared<const std::string>(changes.SerializeAsString());
  std::ranges::sort(item.ids);
  std::ranges::sort(item.outcome.resurfaced.planets);
  try {
    outdated_ |= item.outcome.resurfaced.all;
    if (outdated_) {
      hub_.world().FollowRevisions();
      item.described = hub_.world().Describe();
      outdated_ = false;
    }
  } catch (const Error& error) {
    spdlog::error("clients get an older revision until the next edit: {}", error.what());
  }
  item.payer->Spend(Clock::now() - start, start);
}

void Announcer::Spread() {
  for (int64_t steps = kStepsInTurn; started_ > 0; --started_, items_.pop_front()) {
    Item& item = items_.front();
    const Clock::time_point start = Clock::now();
    const AccountPtr payer = item.payer;
    const bool told = Tell(item, steps);
    if (told) Finish(item);
    payer->Spend(Clock::now() - start, start);
    if (!told) return hub_.runtime().Turn(hub_.accounts().own(), [this] { Spread(); });
  }
  hub_.TrimCache();
  Start();
}

bool Announcer::Tell(const Item& item, int64_t& steps) {
  EncodedChanges& encoded = *item.encoded;
  for (; next_chunk_ < encoded.chunks.size(); ++next_chunk_) {
    if (steps <= 0) return false;
    const std::shared_ptr<const EncodedChunkChange>& change = encoded.chunks[next_chunk_];
    hub_.cache().Apply(change);
    steps -= 1 + std::ssize(change->edits()) + std::ssize(change->removed());
    const auto found = watchers_.find(change->key());
    if (found == watchers_.end()) continue;
    for (const uint64_t session : found->second) {
      const size_t place = encoded.chunks.size() == 1
                               ? lacking_.size()
                               : places_.try_emplace(session, lacking_.size()).first->second;
      if (place == lacking_.size()) lacking_.emplace_back(session, ChunkIndexes());
      lacking_[place].second.push_back(static_cast<int>(next_chunk_));
    }
    steps -= std::ssize(found->second) / kWatchersInStep;
  }
  // A line of its own, so that the sender's other requests do not wait behind its watchers.
  const AccountPtr sender =
      lacking_.empty()
          ? nullptr
          : hub_.accounts().Open("the edits of " + item.payer->name(), Standing::kStranger);
  for (; !lacking_.empty(); lacking_.pop_back()) {
    if (steps-- <= 0) return false;
    auto& [id, part] = lacking_.back();
    encoded.hold.Force(encoded.hold.bytes() + kTellingBytes + part.capacity() * sizeof(int));
    if (Session* session = hub_.Find(id)) session->Tell(item.encoded, std::move(part), sender);
  }
  places_.clear();
  next_chunk_ = 0;
  return true;
}

void Announcer::Finish(Item& item) {
  const EditOutcome& outcome = item.outcome;
  if (outcome.ack.targets_size() > 0 && MarkOf(outcome).sequence > head_.sequence)
    head_ = MarkOf(outcome);
  const uint32_t galaxy_revision = described_.galaxy_revision();
  if (item.described) described_ = std::move(*item.described);
  if (described_.galaxy_revision() != galaxy_revision)
    hub_.ForEachSession([](Session& session) {
      if (session.greeted()) session.view_sender().GalaxyRevised();
    });
  if (outcome.resurfaced.all || !outcome.resurfaced.planets.empty())
    hub_.ForEachSession(
        [&](Session& session) { session.view_sender().Resurface(outcome.resurfaced); });
  std::set<uint64_t> visitors;
  for (const auto& [star, sessions] : visitors_) {
    if (std::ranges::binary_search(item.ids, star))
      visitors.insert(sessions.begin(), sessions.end());
  }
  for (const uint64_t id : visitors) hub_.Find(id)->view_sender().Resurface({.all = true});
  for (const uint64_t id : std::exchange(followers_, {})) hub_.Find(id)->answers().Pump();
  if (item.batch) hub_.edits().Settle(item.payer, std::move(item.outcome), item.rewritten_bytes);
  if (item.ids.size() * sizeof(std::string) + item.encoded->hold.bytes() +
          (item.batch ? item.batch->hold().bytes() : 0) <
      kSlowToFreeBytes)
    return;
  const AccountPtr payer = item.payer;
  hub_.Discard(payer, std::make_shared<Item>(std::move(item)));
}

}  // namespace farfield
