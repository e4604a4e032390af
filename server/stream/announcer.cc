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

// Whichever thread is the last to let go of a large one leaves the freeing to a worker.
template <typename Thing>
std::shared_ptr<Thing> Shared(Hub& hub, const AccountPtr& payer, Thing thing, size_t bytes) {
  auto owner = std::make_shared<Thing>(std::move(thing));
  if (bytes < kSlowToFreeBytes) return owner;
  return {owner.get(),
          [&hub, payer, owner](Thing* /*thing*/) mutable { hub.Discard(payer, std::move(owner)); }};
}

}  // namespace

Announcer::Announcer(Hub& hub) : hub_(hub) { Open(); }

void Announcer::Open() {
  hub_.world().edits()->Inspect([&](Sql& db) { head_ = tables::HeadMark(db); });
  hub_.world().FollowRevisions();
  described_ = std::make_shared<const v1::WorldInfo>(hub_.world().Describe());
  for (Shard& shard : hub_.shards()) Introduce(shard);
}

void Announcer::Introduce(Shard& shard) const { shard.news().Open(head_, described_); }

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
      // In this order, since a chunk stays in the cache until whoever took it is watching.
      item.wanted.push_back(hub_.cache().Has(key) || hub_.watchers().Has(key));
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
  EncodedChanges encoded{Hold(item.payer)};
  Bulletin bulletin{.resurfaced = std::move(item.outcome.resurfaced)};
  std::vector<std::string>& ids = bulletin.ids;
  size_t bytes = 0;
  v1::Changes changes = std::move(item.outcome.changes);
  item.rewritten_bytes = changes.ByteSizeLong();
  for (int i = 0; i < changes.chunks_size(); ++i) {
    v1::ChunkChange& change = *changes.mutable_chunks(i);
    for (const v1::Object& object : change.objects()) ids.push_back(object.id());
    ids.insert(ids.end(), change.removed().begin(), change.removed().end());
    if (!item.wanted[i]) continue;
    encoded.chunks.push_back(std::make_shared<EncodedChunkChange>(hub_.world().generated(),
                                                                  std::move(change), for_regions));
    bytes += encoded.chunks.back()->Bytes();
  }
  encoded.hold.Force(bytes);
  changes.clear_chunks();
  encoded.author = std::make_shared<const std::string>(changes.SerializeAsString());
  std::ranges::sort(ids);
  std::ranges::sort(bulletin.resurfaced.planets);
  try {
    outdated_ |= bulletin.resurfaced.all;
    if (outdated_) {
      hub_.world().FollowRevisions();
      bulletin.described = std::make_shared<const v1::WorldInfo>(hub_.world().Describe());
      outdated_ = false;
    }
  } catch (const Error& error) {
    spdlog::error("clients get an older revision until the next edit: {}", error.what());
  }
  const size_t ids_bytes = ids.size() * sizeof(std::string);
  item.encoded = Shared(hub_, item.payer, std::move(encoded), bytes);
  item.bulletin = Shared(hub_, item.payer, std::move(bulletin), ids_bytes);
  item.payer->Spend(Clock::now() - start, start);
}

void Announcer::Spread() {
  size_t told = 0;
  for (int64_t steps = kStepsInTurn; told < started_; ++told) {
    const Item& item = items_[told];
    const Clock::time_point start = Clock::now();
    const bool whole = Tell(item, steps);
    if (whole) Publish(item);
    item.payer->Spend(Clock::now() - start, start);
    if (!whole) break;
  }
  // Whoever then has an answer finds the changes there before it, on any connection.
  for (Shard& shard : hub_.shards()) shard.from_hub().Flush();
  for (; told > 0; --told, --started_, items_.pop_front()) Finish(items_.front());
  if (started_ > 0) return hub_.runtime().Turn(hub_.accounts().own(), [this] { Spread(); });
  hub_.TrimCache();
  Start();
}

bool Announcer::Tell(const Item& item, int64_t& steps) {
  const EncodedChanges& encoded = *item.encoded;
  for (; next_chunk_ < encoded.chunks.size(); ++next_chunk_) {
    if (steps <= 0) return false;
    const std::shared_ptr<const EncodedChunkChange>& change = encoded.chunks[next_chunk_];
    hub_.cache().Apply(change);
    const std::vector<uint64_t> watchers = hub_.watchers().SessionsOf(change->key());
    for (const uint64_t session : watchers) {
      const size_t place = encoded.chunks.size() == 1
                               ? lacking_.size()
                               : places_.try_emplace(session, lacking_.size()).first->second;
      if (place == lacking_.size()) lacking_.emplace_back(session, ChunkIndexes());
      lacking_[place].second.push_back(static_cast<int>(next_chunk_));
    }
    steps -= 1 + std::ssize(change->edits()) + std::ssize(change->removed()) +
             std::ssize(watchers) / kWatchersInStep;
  }
  if (!lacking_.empty()) HandOver(item, steps);
  if (!lacking_.empty()) return false;
  places_.clear();
  next_chunk_ = 0;
  return true;
}

void Announcer::HandOver(const Item& item, int64_t& steps) {
  // A line of its own, so that the sender's other requests do not wait behind its watchers.
  const AccountPtr sender =
      hub_.accounts().Open("the edits of " + item.payer->name(), Standing::kStranger);
  std::vector<Lacking> by_shard(hub_.shards().size());
  size_t bytes = item.encoded->hold.bytes();
  for (; !lacking_.empty() && steps > 0; lacking_.pop_back(), --steps) {
    bytes += kTellingBytes + lacking_.back().second.capacity() * sizeof(int);
    by_shard[lacking_.back().first % Shard::kMost].push_back(std::move(lacking_.back()));
  }
  item.encoded->hold.Force(bytes);
  for (Lacking& part : by_shard) {
    if (part.empty()) continue;
    Shard& shard = hub_.ShardOf(part.front().first);
    shard.from_hub().Send(
        [&shard, encoded = item.encoded, sender, lacking = std::move(part)]() mutable {
          for (auto& [id, chunks] : lacking) {
            if (Session* session = shard.Find(id))
              session->Tell(encoded, std::move(chunks), sender);
          }
        });
  }
}

void Announcer::Publish(const Item& item) {
  const EditOutcome& outcome = item.outcome;
  if (outcome.ack.targets_size() > 0 && MarkOf(outcome).sequence > head_.sequence)
    head_ = MarkOf(outcome);
  Bulletin& bulletin = *item.bulletin;
  bulletin.mark = head_;
  if (bulletin.described) described_ = bulletin.described;
  bulletin.described = described_;
  for (Shard& shard : hub_.shards())
    shard.from_hub().Send([&shard, heard = item.bulletin] { shard.news().Hear(*heard); });
}

void Announcer::Finish(Item& item) {
  if (!item.batch) return;
  const Clock::time_point start = Clock::now();
  // Once it is settled, one that was put off may be with a worker again.
  const bool large = item.batch->hold().bytes() >= kSlowToFreeBytes;
  hub_.edits().Settle(item.payer, std::move(item.outcome), item.rewritten_bytes);
  if (large) hub_.Discard(item.payer, std::move(item.batch));
  item.payer->Spend(Clock::now() - start, start);
}

}  // namespace farfield
