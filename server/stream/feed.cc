#include "stream/feed.h"

#include <algorithm>
#include <cmath>

#include "stream/session.h"
#include "wire/convert.h"
#include "world/region.h"
#include "world/tiers.h"

namespace farfield {
namespace {

// A turn takes this many chunks, from among this many of the nearest. So little is loaded for a
// place that the client then leaves.
constexpr size_t kTurnChunks = 6;
constexpr size_t kLookAhead = 36;

}  // namespace

void Feed::Resume(const v1::Resume& resume) {
  if (has_view_ || asked_)
    throw Error(ErrorCode::kProtocol, "a Resume must come before the first View");
  const size_t limit = hub_.limits().resumed_chunks;
  if (held_.size() + resume.chunks_size() > limit) {
    throw Error(ErrorCode::kTooLarge, "a client may resume at most {} chunks", limit);
  }
  const v1::WorldInfo& world = hub_.world().info();
  const bool same =
      resume.world_id() == world.world_id() && resume.history_epoch() == world.history_epoch();
  v1::ServerMessage drop;
  for (const v1::HeldChunk& chunk : resume.chunks()) {
    if (same) {
      held_[FromProto(chunk.key())] = {chunk.revision()};
    } else {
      *drop.mutable_drop()->add_keys() = ToProto(FromProto(chunk.key()));
    }
  }
  if (drop.has_drop()) outbox_.Send(drop);
}

void Feed::SetView(uint64_t request_id, v1::View view) {
  const StreamLimits& limits = hub_.limits();
  const v1::WorldInfo& world = hub_.world().info();
  if (!view.has_position()) throw Error(ErrorCode::kInvalidArgument, "a view needs a position");
  const Position position = PositionOf(view.position());
  CheckInWorld(world, position);
  CheckedAmount("min_luminosity_solar", view.min_luminosity_solar());
  if (CheckedAmount("distance_ly", view.distance_ly()) > limits.view_ly) {
    throw Error(ErrorCode::kTooLarge,
                "a view of {} ly is past the limit of {} ly; bright stars are sent from "
                "much farther than the view's distance",
                view.distance_ly(), limits.view_ly);
  }
  if (CheckedAmount("scan_ly", view.scan_ly()) > limits.scan_ly) {
    throw Error(ErrorCode::kTooLarge, "a scan range of {} ly is past the limit of {} ly",
                view.scan_ly(), limits.scan_ly);
  }
  if (view.star_budget() > limits.star_budget) {
    throw Error(ErrorCode::kTooLarge, "a budget of {} stars is past the limit of {}",
                view.star_budget(), limits.star_budget);
  }
  if (view.star_budget() == 0) view.set_star_budget(limits.star_budget);

  // Moving a large view takes milliseconds, which every client waits for. So of the Views that
  // arrive together, only the last is acted on.
  if (std::exchange(asked_, Asked{request_id, position, std::move(view)})) return;
  hub_.runtime().post([&hub = hub_, id = session_.id()] {
    Session* session = hub.Find(id);
    if (!session) return;
    session->feed().MoveView();
    session->Pump();
  });
}

void Feed::MoveView() {
  if (!asked_) return;
  auto [request_id, position, view] = *std::exchange(asked_, std::nullopt);
  with_names_ = view.with_names();
  View next(hub_.world().info(), position, Ranges(position, std::move(view)));
  DropOutside(next);
  std::erase_if(wanted_, [&](const Wanted& wanted) { return !next.Contains(wanted.key); });
  next.ForEachNotIn(view_, [&](const ChunkKey& key) { wanted_.push_back({0, key}); });
  view_ = std::move(next);
  has_view_ = true;
  unanswered_ = request_id;
  SortWanted();
}

const v1::ViewComplete& Feed::Ranges(const Position& position, v1::View view) {
  const int width_log2_ly = std::ilogb(hub_.world().info().tiers(0).chunk_ly());
  const Cell cell = Cell::Of(position, width_log2_ly);
  view.clear_position();
  std::string shape = view.SerializeAsString();
  if (shape != planned_for_ || cell != planned_in_) {
    Position middle = cell.Bounds(width_log2_ly).Centre();
    if (hub_.world().info().dimensions() == 2) middle[2] = 0;
    ranges_ = PlanRanges(hub_.world().cosmos(), middle, view);
    planned_for_ = std::move(shape);
    planned_in_ = cell;
  }
  return ranges_;
}

void Feed::DropOutside(const View& view) {
  std::vector<ChunkKey> leaving;
  view_.ForEachNotIn(view, [&](const ChunkKey& key) { leaving.push_back(key); });
  if (!has_view_) {
    for (const auto& [key, held] : held_) {
      if (!view.Contains(key)) leaving.push_back(key);
    }
  }
  v1::ServerMessage drop;
  for (const ChunkKey& key : leaving) {
    const auto found = held_.find(key);
    if (found == held_.end()) continue;
    if (found->second.watched) hub_.Unwatch(key, session_);
    held_.erase(found);
    *drop.mutable_drop()->add_keys() = ToProto(key);
  }
  if (drop.has_drop()) outbox_.Send(drop);
}

void Feed::SortWanted() {
  for (Wanted& wanted : wanted_) wanted.distance_ly = view_.Distance(wanted.key);
  std::ranges::sort(wanted_, [](const Wanted& a, const Wanted& b) {
    return std::tie(a.distance_ly, a.key) > std::tie(b.distance_ly, b.key);
  });
}

void Feed::Pump() {
  if (asked_) return;
  for (; !wanted_.empty() && outbox_.has_room(); wanted_.pop_back()) {
    const CacheKey next{wanted_.back().key, with_names_};
    Chunk* chunk = hub_.cache().Find(next);
    if (!chunk) {
      hub_.cache().Await(next, session_.id());
      if (!std::exchange(awaits_turn_, true)) hub_.AskForTurn(session_.id());
      return;
    }
    Send(next.chunk, *chunk);
  }
  if (wanted_.empty() && unanswered_) {
    v1::ServerMessage complete;
    complete.set_request_id(*std::exchange(unanswered_, std::nullopt));
    *complete.mutable_view_complete() = ranges_;
    outbox_.Send(complete);
  }
}

void Feed::Send(const ChunkKey& key, Chunk& chunk) {
  const auto [held, is_new] = held_.try_emplace(key);
  if (is_new) {
    for (const Frame& frame : chunk.content()) outbox_.Send(frame);
    ++hub_.totals().chunks_sent;
  }
  // A chunk may be loaded with an edit that is stored but not yet announced. A client that resumes
  // with such a chunk must not be set back.
  const uint64_t revision = held->second.revision;
  const bool ahead =
      revision > std::max(hub_.head(), chunk.revision()) && revision <= hub_.world().head();
  if (is_new || (revision != chunk.revision() && !ahead)) {
    outbox_.Send(chunk.StateFrame());
    held->second.revision = chunk.revision();
  }
  held->second.watched = true;
  hub_.Watch(key, session_);
}

std::vector<CacheKey> Feed::TakeTurn() {
  std::vector<CacheKey> keys;
  const size_t ahead = outbox_.has_room() ? std::min(wanted_.size(), kLookAhead) : 0;
  for (size_t i = 1; i <= ahead && keys.size() < kTurnChunks; ++i) {
    const CacheKey key{wanted_[wanted_.size() - i].key, with_names_};
    if (hub_.cache().StartLoading(key)) keys.push_back(key);
  }
  if (ahead > 0 && !hub_.cache().Await({wanted_.back().key, with_names_}, session_.id())) {
    // Another client had it loaded while this one waited for its turn.
    hub_.runtime().post([&hub = hub_, id = session_.id()] {
      if (Session* session = hub.Find(id)) session->Pump();
    });
  }
  awaits_turn_ = !keys.empty();
  return keys;
}

void Feed::Push(const v1::Changes& changes, const std::vector<int>& chunks, const Frame& frame) {
  if (outbox_.bytes() + frame->size() <= hub_.limits().queue_stale_bytes) {
    for (const int i : chunks)
      held_.at(FromProto(changes.chunks(i).key())).revision = changes.chunks(i).revision();
    return outbox_.Send(frame);
  }
  v1::ServerMessage stale;
  for (const int i : chunks) {
    const ChunkKey key = FromProto(changes.chunks(i).key());
    held_.at(key).watched = false;
    hub_.Unwatch(key, session_);
    wanted_.push_back({0, key});
    *stale.mutable_stale()->add_keys() = changes.chunks(i).key();
  }
  outbox_.Send(stale);
  Pump();
}

void Feed::Stop() {
  for (const auto& [key, held] : held_) {
    if (held.watched) hub_.Unwatch(key, session_);
  }
  held_.clear();
  wanted_.clear();
  asked_.reset();
  unanswered_.reset();
}

}  // namespace farfield
