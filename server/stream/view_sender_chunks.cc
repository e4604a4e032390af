// The part of a ViewSender that sends chunks and their changes, as its client may see them.

#include "stream/session.h"
#include "stream/view_sender.h"

namespace farfield {
namespace {

using Clock = std::chrono::steady_clock;

// A turn takes this many chunks, from among this many of the nearest. So little is loaded for a
// place that the client then leaves.
constexpr size_t kTurnChunks = 6;
constexpr size_t kLookAhead = 36;

}  // namespace

std::optional<Box> ViewSender::Bounds(const ChunkKey& key) const {
  const std::optional<Box>& region = session_.access().region;
  if (!cube_ || !HoldsStars(key)) return region;
  return region ? cube_->bounds().Intersect(*region) : cube_->bounds();
}

std::optional<Box> ViewSender::PartShown(const ChunkKey& key) const {
  const std::optional<Box> region = Bounds(key);
  if (!region || !InSpace(key)) return std::nullopt;
  const Box whole = ChunkBounds(hub_.world().info(), key);
  const Box part = whole.Intersect(*region);
  return part == whole ? std::nullopt : std::optional(part);
}

bool ViewSender::Reaches(const ChunkKey& key) const {
  const std::optional<Box> part = PartShown(key);
  return !part || !part->Empty();
}

CacheKey ViewSender::KeyOf(const ChunkKey& key) const {
  if (OnSurface(key)) {
    const Game& game = hub_.world().generator().game();
    if (game.grounded().empty()) return {key};
    return {.chunk = key,
            .revision = shard_.news().described().galaxy_revision(),
            .hidden = session_.access().admin() && game.has_hidden() ? Hidden::kIncluded
                                                                     : Hidden::kLeftOut};
  }
  if (!InSpace(key)) return {key};
  // No chunk of stars has anything hidden, so admins share those.
  const bool with_hidden =
      session_.access().admin() && hub_.world().generator().game().has_hidden() && !HoldsStars(key);
  const std::optional<Box> part = PartShown(key);
  // A library makes plain columns, and only those are cut.
  const bool plain = outlet_.generating() || part || !HoldsStars(key);
  return {key,
          with_names_,
          plain ? StarCoding::kPlain : coding_,
          shard_.news().described().galaxy_revision(),
          with_hidden ? Hidden::kIncluded : Hidden::kLeftOut,
          part};
}

void ViewSender::Pump() {
  if (asked_) return;
  const Clock::time_point now = wanted_.empty() ? Clock::time_point() : Clock::now();
  while (!asked_ && !wanted_.empty() && outbox_.has_room()) {
    const CacheKey next = KeyOf(wanted_.back().key);
    const std::shared_ptr<Chunk> chunk = hub_.cache().Find(next);
    if (!chunk) {
      hub_.cache().Await(next, session_.id());
      if (!std::exchange(awaits_turn_, true)) shard_.loader().AskForTurn(session_);
      return shard_.loader().Start();
    }
    const auto lock = chunk->Lock();
    chunk->Prefetch();
    if (!outbox_.Affords(chunk->wire_bytes())) return session_.AwaitMemory();
    const auto held = held_.find(next.chunk);
    const bool counted = held != held_.end() && held->second.stars;
    if (!counted && chunk->stars() > 0 && !MakeRoom(chunk->stars(), view_.Distance(next.chunk))) {
      EndTierAt(next.chunk);
      continue;
    }
    Send(next, *chunk);
    if (chunk->Use()) shard_.totals().cache_hits.Add();
    shard_.totals().NoteChunkWait(now - wanted_.back().since);
    wanted_.pop_back();
  }
  if (asked_) return;
  landing_.Release();
  if (wanted_.empty() && unanswered_)
    outlet_.Complete(*std::exchange(unanswered_, std::nullopt), ranges_);
}

Load ViewSender::TakeTurn() {
  Load load;
  std::vector<CacheKey>& keys = load.keys;
  size_t ahead = outbox_.has_room() ? std::min(wanted_.size(), kLookAhead) : 0;
  if (ahead > 0 && !session_.account()->HasRoom(0)) {
    session_.AwaitMemory();
    ahead = 0;
  }
  for (size_t i = 1; i <= ahead && keys.size() < kTurnChunks; ++i) {
    const CacheKey key = KeyOf(wanted_[wanted_.size() - i].key);
    if (OnSurface(key.chunk) && !load.surface) {
      // Another thread may forget it at any moment, and it must never be loaded with no surface.
      if (hub_.cache().HasForm(key)) continue;
      load.surface = landing_.Open(ground_.found);
      if (!load.surface) {
        // The planet must be made again, and not by the workers that others are waiting for.
        if (!asked_) LandAgain();
        awaits_turn_ = !keys.empty();
        return load;
      }
    }
    if (hub_.cache().StartLoading(key)) keys.push_back(key);
  }
  // Another client may have had it loaded while this one waited for its turn.
  if (ahead > 0 && !hub_.cache().Await(KeyOf(wanted_.back().key), session_.id()))
    shard_.InTurn(session_.id(), &Session::Pump);
  awaits_turn_ = !keys.empty();
  return load;
}

void ViewSender::Send(const CacheKey& key, Chunk& chunk) {
  const Access& access = session_.access();
  const auto [entry, is_new] = held_.try_emplace(key.chunk);
  Held& held = entry->second;
  const bool has_state = is_new && outlet_.SendContent(key, chunk, ground_.recipe);
  if (is_new) shard_.totals().chunks_sent.Add();
  if (!held.stars) stars_ += held.stars.emplace(chunk.stars());
  const ChunkAge& age = chunk.age();
  // A chunk may be loaded with an edit that is stored but not yet announced. A client that resumes
  // with such a chunk must not be set back.
  const bool ahead =
      !key.part && !held.stale && held.revision > std::max(shard_.news().head(), age.as_of);
  const bool lacks =
      is_new ? !has_state : std::exchange(held.stale, false) || held.revision != age.revision;
  if (key.part) {
    held.clip = std::make_unique<Clip>(*Bounds(key.chunk), cube_ && HoldsStars(key.chunk),
                                       session_.account());
  }
  // Even if the client has this state, a clip must learn what is in it.
  if (Frame state = key.part || lacks ? chunk.StateFor(access, held.clip.get()) : nullptr;
      lacks && !ahead) {
    outbox_.Send(std::move(state));
  }
  if (!ahead) held.revision = age.as_of;
  held.watch = {chunk.watchers(), session_.id()};
}

void ViewSender::Push(const EncodedChanges& encoded, std::span<const int> chunks) {
  absl::InlinedVector<std::pair<const EncodedChunkChange*, Held*>, 2> lacked;
  absl::InlinedVector<Frame, 4> pieces(1);
  size_t bytes = encoded.author->size();
  for (const int i : chunks) {
    const EncodedChunkChange& change = *encoded.chunks[i];
    const auto found = held_.find(change.key());
    if (found == held_.end()) continue;
    Held& held = found->second;
    if (!held.watch || held.revision >= change.revision()) continue;
    // As in ChunkCache::Apply.
    if (held.clip && !change.for_regions()) continue;
    lacked.emplace_back(&change, &held);
    if (Frame piece = change.For(session_.access(), held.clip.get()))
      bytes += pieces.emplace_back(std::move(piece))->size();
  }
  const bool fits =
      outbox_.bytes() + bytes <= hub_.limits().queue_stale_bytes && outbox_.Affords(bytes);
  if (pieces.size() > 1 && !fits) {
    v1::ServerMessage stale;
    for (const auto& [change, held] : lacked) {
      held->watch = {};
      held->stale = true;
      wanted_.push_back({0, change->key(), Clock::now()});
      *stale.mutable_stale()->add_keys() = ToProto(change->key());
    }
    outbox_.Send(stale);
    shard_.InTurn(session_.id(), &Session::Pump);
    return;
  }
  for (const auto& [change, held] : lacked) held->revision = change->revision();
  if (pieces.size() == 1) return;
  pieces.front() = std::make_shared<const std::string>(
      FieldHeader(v1::ServerMessage::kChangesFieldNumber, bytes));
  pieces.push_back(encoded.author);
  outbox_.Send(pieces);
}

}  // namespace farfield
