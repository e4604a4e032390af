#include "stream/feed.h"

#include <algorithm>
#include <cmath>

#include "edits/limits.h"
#include "stream/session.h"
#include "system/system.h"
#include "wire/convert.h"
#include "world/region.h"
#include "world/tiers.h"

namespace farfield {
namespace {

// A turn takes this many chunks, from among this many of the nearest. So little is loaded for a
// place that the client then leaves.
constexpr size_t kTurnChunks = 6;
constexpr size_t kLookAhead = 36;

using Clock = std::chrono::steady_clock;

// A token that may not scan or survey may not do so through its view either.
void Permit(const Access& access, const v1::View& view) {
  access.Require("view");
  if (view.scan_ly() > 0) access.Require("scan");
  if (view.has_surface()) access.Require("surface");
}

}  // namespace

Feed::Feed(Hub& hub, Session& session, Outbox& outbox)
    : hub_(hub), session_(session), outbox_(outbox), landing_(hub, session.id()) {}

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
  if (!view.has_position() && !view.has_surface())
    throw Error(ErrorCode::kInvalidArgument, "a view needs a position or a surface");
  const Position position = view.has_position() ? PositionOf(view.position()) : Position();
  if (view.surface().distance_tiles() > limits.view_tiles) {
    throw Error(ErrorCode::kTooLarge, "a view of {} tiles is past the limit of {} tiles",
                view.surface().distance_tiles(), limits.view_tiles);
  }
  if (view.surface().planet().size() > 2 * kMaxNameBytes)
    throw Error(ErrorCode::kTooLarge, "no planet has so long an id or a name");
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
  Permit(session_.access(), view);
  if (view.star_budget() == 0) view.set_star_budget(limits.star_budget);

  // Moving a large view takes milliseconds, which every client waits for. So of the Views that
  // arrive together, only the last is acted on.
  asked_ = Asked{request_id, position, std::move(view)};
  if (std::exchange(move_posted_, true)) return;
  hub_.runtime().post([&hub = hub_, id = session_.id()] {
    Session* session = hub.Find(id);
    if (!session) return;
    session->feed().move_posted_ = false;
    session->feed().MoveView();
    session->Pump();
  });
}

void Feed::Renewed(const Access& before) {
  const Access& access = session_.access();
  try {
    if (taken_) Permit(access, taken_->view);
    if (asked_) Permit(access, asked_->view);
  } catch (const Error& error) {
    Restart();
    asked_.reset();
    return session_.Refuse(0, ToProto(error));
  }
  if (access.admin() == before.admin() && access.region == before.region) return;
  AskAgain();
  Restart();
  if (asked_) unanswered_ = asked_->again ? std::optional(asked_->request_id) : std::nullopt;
  MoveView();
}

void Feed::Restart() {
  v1::ServerMessage drop;
  for (const auto& [key, held] : held_) *drop.mutable_drop()->add_keys() = ToProto(key);
  if (drop.has_drop()) outbox_.Send(drop);
  Forget();
  view_ = {};
  ground_ = {};
}

void Feed::MoveView() {
  if (!asked_) return;
  const v1::Surface before = ground_.description;
  if (!FindGround()) return;
  taken_ = asked_;
  const auto [star, suffix] = SplitBodyId(ground_.found.record.planet);
  WatchStar(session_.access().region ? std::string(star) : "");
  auto [request_id, position, view, again] = *std::exchange(asked_, std::nullopt);
  with_names_ = view.with_names();
  View next;
  if (view.has_position()) {
    next = View(hub_.world().info(), position, Ranges(position, view));
  } else {
    planned_for_.clear();
    ranges_.Clear();
    ranges_.mutable_range_ly()->Resize(hub_.world().info().tiers_size(), 0);
  }
  if (landed()) next.Land(ground_.description, view.surface());
  DropOutside(next);
  if (landed() && ground_.description.SerializeAsString() != before.SerializeAsString()) {
    v1::ServerMessage message;
    *message.mutable_surface() = ground_.description;
    outbox_.Send(message);
  }
  std::erase_if(wanted_, [&](const Wanted& wanted) { return !next.Contains(wanted.key); });
  const Clock::time_point now = Clock::now();
  next.ForEachNotIn(view_, [&](const ChunkKey& key) {
    if (Reaches(key)) wanted_.push_back({0, key, now});
  });
  view_ = std::move(next);
  has_view_ = true;
  if (!again || ground_.description.id() != before.id()) unanswered_ = request_id;
  SortWanted();
}

void Feed::WatchStar(std::string star) {
  if (star == watched_star_) return;
  if (!watched_star_.empty()) hub_.UnwatchStar(watched_star_, session_.id());
  watched_star_ = std::move(star);
  if (!watched_star_.empty()) hub_.WatchStar(watched_star_, session_.id());
}

bool Feed::FindGround() {
  if (!asked_->view.has_surface()) {
    ground_ = {};
    landing_.Forget();
    return true;
  }
  const Landing::Result* result =
      landing_.Find(asked_->view.surface().planet(), hub_.ScopeOf(session_.access()));
  if (!result) return false;
  if (!result->error) {
    ground_ = {result->found, result->description};
    return true;
  }
  session_.Refuse(asked_->again ? 0 : asked_->request_id, *result->error);
  landing_.Forget();
  if (asked_->again) {
    asked_->view.clear_surface();
  } else {
    // The last view stands, though its own surface may have changed meanwhile.
    asked_.reset();
    LandAgain();
    return false;
  }
  return FindGround();
}

void Feed::AskAgain() {
  if (asked_ || !taken_) return;
  asked_ = taken_;
  asked_->again = true;
  if (landed()) asked_->view.mutable_surface()->set_planet(ground_.found.record.planet);
}

void Feed::LandAgain() {
  landing_.Forget();
  if (landed()) AskAgain();
  if (asked_ && asked_->view.has_surface())
    landing_.Find(asked_->view.surface().planet(), hub_.ScopeOf(session_.access()));
}

void Feed::Landed(Landing::Result result) {
  const bool outdated = landing_.Finish(std::move(result));
  MoveView();
  Pump();
  if (outdated) LandAgain();
}

void Feed::Resurface(const Resurfaced& resurfaced) {
  landing_.Outdate();
  if (!landed()) return landing_.Forget();
  if (resurfaced.all || asked_ ||
      std::ranges::count(resurfaced.planets, ground_.found.record.planet) > 0)
    LandAgain();
}

const v1::ViewComplete& Feed::Ranges(const Position& position, v1::View view) {
  const int width_log2_ly = std::ilogb(hub_.world().info().tiers(0).chunk_ly());
  const Cell cell = Cell::Of(position, width_log2_ly);
  view.clear_position();
  view.clear_surface();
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
      if (!view.Contains(key) || !Reaches(key)) leaving.push_back(key);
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
    const CacheKey next = KeyOf(wanted_.back().key);
    Chunk* chunk = hub_.cache().Find(next);
    if (!chunk) {
      hub_.cache().Await(next, session_.id());
      if (!std::exchange(awaits_turn_, true)) hub_.AskForTurn(session_.id());
      return hub_.StartLoads();
    }
    Send(next.chunk, *chunk);
    if (chunk->Use()) ++hub_.totals().cache_hits;
    if (hub_.runtime().chunk_ready) hub_.runtime().chunk_ready(Clock::now() - wanted_.back().since);
  }
  landing_.Release();
  if (wanted_.empty() && unanswered_) {
    v1::ServerMessage complete;
    complete.set_request_id(*std::exchange(unanswered_, std::nullopt));
    *complete.mutable_view_complete() = ranges_;
    outbox_.Send(complete);
  }
}

Turn Feed::TakeTurn() {
  Turn turn;
  std::vector<CacheKey>& keys = turn.keys;
  const size_t ahead = outbox_.has_room() ? std::min(wanted_.size(), kLookAhead) : 0;
  for (size_t i = 1; i <= ahead && keys.size() < kTurnChunks; ++i) {
    const CacheKey key = KeyOf(wanted_[wanted_.size() - i].key);
    if (OnSurface(key.chunk) && !turn.surface && !hub_.cache().Has(key.chunk)) {
      turn.surface = landing_.Open(ground_.found);
      if (!turn.surface) {
        // The planet must be made again, and not by the workers that others are waiting for.
        if (!asked_) LandAgain();
        awaits_turn_ = !keys.empty();
        return turn;
      }
    }
    if (hub_.cache().StartLoading(key)) keys.push_back(key);
  }
  if (ahead > 0 && !hub_.cache().Await(KeyOf(wanted_.back().key), session_.id())) {
    // Another client had it loaded while this one waited for its turn.
    hub_.runtime().post([&hub = hub_, id = session_.id()] {
      if (Session* session = hub.Find(id)) session->Pump();
    });
  }
  awaits_turn_ = !keys.empty();
  return turn;
}

void Feed::Forget() {
  for (const auto& [key, held] : held_) {
    if (held.watched) hub_.Unwatch(key, session_);
  }
  held_.clear();
  wanted_.clear();
  taken_.reset();
  landing_.Abandon();
  WatchStar("");
  unanswered_.reset();
}

void Feed::Stop() {
  Forget();
  asked_.reset();
}

}  // namespace farfield
