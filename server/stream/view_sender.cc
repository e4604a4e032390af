#include "stream/view_sender.h"

#include <algorithm>
#include <cmath>

#include "access/visibility.h"
#include "edits/limits.h"
#include "generate/system/system.h"
#include "stream/session.h"
#include "wire/convert.h"
#include "world/region.h"

namespace farfield {
namespace {

// What the server keeps for each chunk that a client holds or wants.
constexpr size_t kChunkBytes = 256;
constexpr int kMostContainers = 64;
constexpr size_t kMostPrefetched = 32;

using Clock = std::chrono::steady_clock;

// Throws if the view is wrong or past a limit. Returns its position, or else the origin.
Position CheckView(const v1::View& view, const v1::WorldInfo& world, const StreamLimits& limits) {
  if (!view.has_position() && !view.has_surface() && view.containers().empty())
    throw Error(ErrorCode::kInvalidArgument, "a view needs a position, a surface or containers");
  if (view.containers_size() > kMostContainers ||
      std::ranges::any_of(view.containers(),
                          [](const std::string& id) { return id.size() > kMaxIdBytes; })) {
    throw Error(ErrorCode::kTooLarge, "a view may have {} containers, with ids of {} bytes",
                kMostContainers, kMaxIdBytes);
  }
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
  return position;
}

// A token that may not scan or survey may not do so through its view either.
void Permit(const Access& access, const v1::View& view) {
  access.Require("view");
  if (view.scan_ly() > 0) access.Require("scan");
  if (view.has_surface()) access.Require("surface");
  if (view.containers().empty()) return;
  access.Require("objects");
  // Nothing in their chunks changes when they leave it.
  if (access.region)
    throw Error(ErrorCode::kForbidden,
                "a token with a region may list what containers hold, but not watch them");
}

size_t MostChunksOnGround(const v1::View& view) {
  const size_t across = 2 * (view.surface().distance_tiles() / kChunkSide) + 3;
  return view.has_surface() ? across * across : 0;
}

}  // namespace

ViewSender::ViewSender(Shard& shard, Session& session, Outbox& outbox)
    : shard_(shard),
      hub_(shard.hub()),
      session_(session),
      outbox_(outbox),
      landing_(hub_, session) {}

// The seed shows all that a token could keep from it.
bool ViewSender::MayGenerate() const {
  const Access& access = session_.access();
  const auto allows = [&](std::string_view kind) { return access.Allows(kind); };
  return !access.region && std::ranges::all_of(std::array{"view", "scan", "surface"}, allows);
}

bool ViewSender::LetGenerate() {
  const GalaxyRevisions& revisions = hub_.world().generated().revisions();
  if (revisions.recipe() && MayGenerate()) outlet_.StartGenerating(revisions);
  return outlet_.generating();
}

void ViewSender::Resume(const v1::Resume& resume) {
  if (has_view_ || asked_)
    throw Error(ErrorCode::kProtocol, "a Resume must come before the first View");
  const size_t limit = hub_.limits().resumed_chunks;
  if (held_.size() + resume.chunks_size() > limit) {
    throw Error(ErrorCode::kTooLarge, "a client may resume at most {} chunks", limit);
  }
  const v1::WorldInfo& world = hub_.world().info();
  // What it holds may also be from before a revision of the galaxy.
  const bool same = resume.world_id() == world.world_id() &&
                    resume.history_epoch() == world.history_epoch() &&
                    resume.known_sequence() >= hub_.world().generated().revisions().shown_since();
  if (same) Charge(held_.size() + resume.chunks_size(), /*forced=*/false);
  if (same && !resumed_) resumed_.emplace(hub_, shard_.news().mark(), resume);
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

bool ViewSender::CheckResumed() {
  if (!resumed_) return true;
  // Even a chunk with no edits may be from a history that had another revision of the galaxy.
  const auto finding = resumed_->Find(session_);
  if (!finding) return false;
  resumed_.reset();
  if (finding->foreign) Restart();
  for (auto& [key, held] : held_) held.stale = held.revision > finding->proven;
  return true;
}

void ViewSender::Checked(const ResumeCheck::Finding& finding) {
  if (resumed_) resumed_->Finish(finding);
  MoveView();
  session_.Pump();
}

void ViewSender::SetView(uint64_t request_id, v1::View view) {
  const StreamLimits& limits = hub_.limits();
  const Position position = CheckView(view, hub_.world().info(), limits);
  Permit(session_.access(), view);
  if (view.star_budget() == 0) view.set_star_budget(limits.star_budget);

  // Only what is read is kept, in a message of its own, so its size does not depend on the client.
  if (view.has_position()) view.mutable_position()->Clear();
  view.DiscardUnknownFields();
  asked_ = Asked{request_id, position, view};
  MoveSoon();
}

// Moving a large view takes milliseconds, which every client waits for. So of the Views that arrive
// together, only the last is acted on.
void ViewSender::MoveSoon() {
  move_due_ = reading_;
  if (reading_ || std::exchange(move_posted_, true)) return;
  shard_.InTurn(session_.id(), [](Session& session) {
    session.view_sender().move_posted_ = false;
    session.view_sender().MoveView();
    session.Pump();
  });
}

void ViewSender::Prefetch() const {
  view_.Prefetch();
  PrefetchAll(std::span(lingering_).first(std::min<size_t>(lingering_.size(), 128)));
}

void ViewSender::EndReading() {
  reading_ = false;
  if (!std::exchange(move_due_, false)) return;
  MoveView();
  session_.Pump();
}

void ViewSender::Renewed(const Access& before) {
  if (!MayGenerate()) outlet_.StopGenerating();
  const Access& access = session_.access();
  try {
    if (taken_) Permit(access, taken_->view);
    if (asked_) Permit(access, asked_->view);
  } catch (const Error& error) {
    Restart();
    asked_.reset();
    return session_.Refuse(0, ToProto(error));
  }
  if (!access.SeesAs(before)) Reload();
}

void ViewSender::GalaxyRevised() {
  v1::ServerMessage message;
  *message.mutable_revised() =
      DescribeFor(session_.access(), hub_.world(), shard_.news().described());
  outbox_.Send(message);
  Reload();
}

void ViewSender::Reload() {
  AskAgain();
  Restart();
  if (asked_) unanswered_ = asked_->again ? std::optional(asked_->request_id) : std::nullopt;
  MoveSoon();
}

Standpoint ViewSender::Where() const {
  const std::optional<Asked>& newest = asked_ ? asked_ : taken_;
  Standpoint where;
  if (newest && newest->view.has_position()) where.position = newest->position;
  if (!newest || !newest->view.has_surface()) return where;
  const v1::SurfaceView& surface = newest->view.surface();
  where.planet = ground_.found.record.planet;
  if (!landed() ||
      (surface.planet() != taken_->view.surface().planet() && surface.planet() != where.planet))
    throw Error(ErrorCode::kBusy,
                "the token has a reach, and the view is still landing; try again");
  const v1::Tile& at = surface.has_at() ? surface.at() : ground_.description.landing();
  where.x = at.x();
  where.y = at.y();
  return where;
}

void ViewSender::Restart() {
  v1::ServerMessage drop;
  for (const auto& [key, held] : held_) *drop.mutable_drop()->add_keys() = ToProto(key);
  if (drop.has_drop()) outbox_.Send(drop);
  Forget();
  view_ = {};
  ground_ = {};
  held_.rehash(0);
  wanted_.shrink_to_fit();
  hold_ = {};
}

void ViewSender::MoveView() {
  if (!asked_ || !CheckResumed() || !FindRanges() || !FindCube()) return;
  const v1::WorldInfo& world = hub_.world().info();
  v1::ViewComplete ranges = RangesToHold();
  // It is copied into the memory of the last, which spares the allocator a large block each way.
  thread_local View next;
  next.Clear();
  if (asked_->view.has_position()) next.Look(world, asked_->position, ranges);
  const size_t chunks = next.CountInSpace() + MostChunksOnGround(asked_->view) +
                        2 * static_cast<size_t>(asked_->view.containers_size()) + lingering_.size();
  const int64_t surface_before = ground_.description.id();
  const std::string before = landed() ? ground_.description.SerializeAsString() : "";
  if (!AffordView(chunks) || !FindGround()) return;
  taken_ = std::exchange(asked_, std::nullopt);
  const auto& [request_id, position, view, again] = *taken_;
  const auto [star, suffix] = SplitBodyId(ground_.found.record.planet);
  WatchStar(session_.access().region ? std::string(star) : "");
  with_names_ = view.with_names();
  ranges_ = std::move(ranges);
  ChangeCube();
  if (landed()) next.Land(ground_.description, view.surface());
  next.Open(view.containers());
  Exchange(next);
  if (landed() && ground_.description.SerializeAsString() != before) {
    v1::ServerMessage message;
    *message.mutable_surface() = ground_.description;
    outbox_.Send(message);
  }
  view_ = next;
  has_view_ = true;
  if (!again || ground_.description.id() != surface_before) unanswered_ = request_id;
  SortWanted();
  by_distance_.reset();
  MakeRoom(0, -HUGE_VAL);
  if (2 * chunks * kChunkBytes >= hold_.bytes()) return;
  held_.rehash(0);
  wanted_.shrink_to_fit();
  Charge(chunks, /*forced=*/true);
}

void ViewSender::WatchStar(std::string star) {
  if (star == watched_star_) return;
  if (!watched_star_.empty()) shard_.news().UnwatchStar(watched_star_, session_.id());
  watched_star_ = std::move(star);
  if (!watched_star_.empty()) shard_.news().WatchStar(watched_star_, session_.id());
}

void ViewSender::AskAgain() {
  if (asked_ || !taken_) return;
  asked_ = taken_;
  asked_->again = true;
  if (landed()) asked_->view.mutable_surface()->set_planet(ground_.found.record.planet);
}

bool ViewSender::FindRanges() {
  if (!asked_->view.has_position()) return true;
  RangePlanner& planner = shard_.planner();
  const RangePlanner::Key key = planner.KeyOf(asked_->position, asked_->view);
  if (plan_ && key == planned_for_) return true;
  if (RangePlanner::Ranges known = planner.Find(key)) {
    planned_for_ = key;
    plan_ = std::move(known);
    return true;
  }
  if (std::exchange(planning_, true)) return false;
  planner.Plan(key, session_, [key](Session& session, RangePlanner::Ranges ranges) {
    ViewSender& view_sender = session.view_sender();
    view_sender.planning_ = false;
    view_sender.planned_for_ = key;
    view_sender.plan_ = std::move(ranges);
    view_sender.MoveView();
    session.Pump();
  });
  return false;
}

void ViewSender::Charge(size_t chunks, bool forced) {
  if (!hold_.account()) hold_ = Hold(session_.account());
  forced ? hold_.Force(chunks * kChunkBytes) : hold_.SetLasting(chunks * kChunkBytes, "the view");
}

bool ViewSender::AffordView(size_t chunks) {
  try {
    if (chunks * kChunkBytes > hold_.bytes()) Charge(chunks, /*forced=*/asked_->again);
    return true;
  } catch (const Error& error) {
    session_.Refuse(std::exchange(asked_, std::nullopt)->request_id, ToProto(error));
    LandAgain();
    return false;
  }
}

// Few of the held chunks are in the processor's cache, so it looks up only those that come or go.
void ViewSender::Exchange(const View& next) {
  thread_local std::vector<ChunkKey> leaving;
  thread_local std::vector<ChunkKey> entering;
  leaving.clear();
  entering.clear();
  next.AddEachNotIn(view_, entering);
  for (const ChunkKey& key : std::exchange(left_out_, {})) {
    if (next.Contains(key)) entering.push_back(key);
  }
  for (const ChunkKey& key : entering) held_.prefetch(key);
  view_.AddEachNotIn(next, lingering_);
  std::erase_if(lingering_, [&](const ChunkKey& key) {
    if (next.Contains(key)) return true;
    if (next.Keeps(key)) return false;
    held_.prefetch(leaving.emplace_back(key));
    return true;
  });
  // What is resumed or stale does not linger.
  if (!has_view_) {
    for (const auto& [key, held] : held_) {
      if (!next.Contains(key) || !Reaches(key)) leaving.push_back(key);
    }
  }
  std::erase_if(wanted_, [&](const Wanted& wanted) {
    if (next.Contains(wanted.key)) return false;
    leaving.push_back(wanted.key);
    return true;
  });
  // One that has lingered is watched still, or wanted already.
  std::erase_if(entering, [&](const ChunkKey& key) {
    return !Reaches(key) || (has_view_ && held_.contains(key));
  });
  hub_.cache().Prefetch(std::span(entering).first(std::min(entering.size(), kMostPrefetched)));
  Drop(leaving);
  const Clock::time_point now = Clock::now();
  for (const ChunkKey& key : entering) wanted_.push_back({0, key, now});
}

void ViewSender::Drop(std::span<const ChunkKey> keys) {
  for (const ChunkKey& key : keys.first(std::min(keys.size(), kMostPrefetched))) {
    if (const auto found = held_.find(key); found != held_.end()) found->second.watch.Prefetch();
  }
  absl::InlinedVector<ChunkKey, 16> dropped;
  for (const ChunkKey& key : keys) {
    const auto found = held_.find(key);
    if (found == held_.end()) continue;
    stars_ -= found->second.stars.value_or(0);
    held_.erase(found);
    dropped.push_back(key);
  }
  outlet_.Drop(dropped);
}

void ViewSender::SortWanted() {
  for (Wanted& wanted : wanted_) wanted.distance_ly = view_.Distance(wanted.key);
  std::ranges::sort(wanted_, [](const Wanted& a, const Wanted& b) {
    return std::tie(a.distance_ly, a.key) > std::tie(b.distance_ly, b.key);
  });
}

void ViewSender::Forget() {
  held_.clear();
  wanted_.clear();
  lingering_ = left_out_ = {};
  by_distance_.reset();
  stars_ = 0;
  taken_.reset();
  landing_.Abandon();
  WatchStar("");
  unanswered_.reset();
}

void ViewSender::Stop() {
  Forget();
  asked_.reset();
}

}  // namespace farfield
