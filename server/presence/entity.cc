#include "presence/entity.h"

#include <algorithm>
#include <cmath>

#include "edits/limits.h"
#include "edits/validate.h"
#include "presence/limits.h"
#include "wire/convert.h"

namespace farfield::presence {
namespace {

// By FrameKind. 2^-8 m is 4 mm, and so is 2^-20 of a tile that spans 4 km.
constexpr std::array kFinestStepLog2 = {-kTickBits, -8, -8, -20};

// In open space a step is a millisecond or two of flight, which is about as well as times are
// known. Elsewhere it grows only for what nears the speed of light.
int StepLog2ForSpeed(const Draft& draft) {
  return std::ilogb(Length(draft.pose.velocity) + 0x1p-40) -
         (draft.anchor->kind == FrameKind::kSpace ? 9 : 32);
}

int FinestStepLog2(const Draft& draft) {
  return std::max(kFinestStepLog2[static_cast<size_t>(draft.anchor->kind)],
                  std::ilogb(draft.given.tolerance() + 0x1p-40));
}

void CheckSize(std::string_view what, double value) {
  if (value >= 0 && value <= kMostUnits) return;
  throw Error(
      value > 0 && std::isfinite(value) ? ErrorCode::kOutOfRange : ErrorCode::kInvalidArgument,
      "{} is {}, and must be from 0 to {}", what, value, kMostUnits);
}

}  // namespace

Position CheckedPosition(const v1::Position& position, const SharedAnchor& anchor,
                         const v1::WorldInfo& world) {
  if (position.x().empty() || position.y().empty())
    throw Error(ErrorCode::kInvalidArgument, "the position needs an x and a y");
  const Position at = PositionOf(position);
  if (anchor.kind == FrameKind::kSpace) {
    CheckInWorld(world, at);
    return at;
  }
  CheckSize("the distance from the frame's origin", Length(at - Position()));
  if (anchor.width > 0 && (at[1] < 0 || at[1] > anchor.width / 2 * kTicksPerLy)) {
    throw Error(ErrorCode::kOutOfRange, "y is {}, past a pole: this planet has 0 to {}",
                FormatLy(at[1]), anchor.width / 2);
  }
  return Wrapped(anchor, at);
}

Box CheckedBox(const v1::Position& from, const v1::Position& to) {
  if (from.x().empty() || to.x().empty())
    throw Error(ErrorCode::kInvalidArgument, "a box needs both from and to");
  return ParseRegion(FormatPosition(PositionOf(from)), FormatPosition(PositionOf(to)));
}

Draft::Draft(const v1::Entity& from, AnchorPtr frame, const v1::WorldInfo& world)
    : given(from),
      anchor(std::move(frame)),
      pose(PoseOf(from, CheckedPosition(from.place().position(), *anchor, world))) {
  CheckOptionalLabel("entity's player", from.player(), kMaxPlayerBytes);
  CheckOptionalLabel("entity's id", from.id(), kMostWordBytes);
  CheckOptionalLabel("entity's kind", from.kind(), kMostWordBytes);
  CheckOptionalLabel("visible_to", from.visible_to(), kMaxPlayerBytes);
  CheckSize("the speed", Length(pose.velocity));
  CheckSize("the tolerance", from.tolerance());
  // A planet's height is a multiple of that, so no step then leads past a pole.
  constexpr double kMostSlackTiles = 256;
  if (anchor->width > 0 && Slack() > kMostSlackTiles)
    throw Error(ErrorCode::kOutOfRange, "the tolerance or the speed is too great for a surface");
  if (from.state().size() > kMostStateBytes) {
    throw Error(ErrorCode::kTooLarge, "the state has {} bytes, and the limit is {}",
                from.state().size(), kMostStateBytes);
  }
}

double Draft::Slack() const {
  const int step_log2 = std::max(FinestStepLog2(*this), StepLog2ForSpeed(*this) + 1);
  return step_log2 > -kTickBits ? std::ldexp(0.5, step_log2) : 0;
}

int Entity::StepLog2(const Draft& draft) const {
  const int finest = FinestStepLog2(draft);
  const int wanted = StepLog2ForSpeed(draft);
  if (wanted <= finest) return finest;
  // Each change costs every watcher a whole Entity.
  const int now = lattice_.step_log2;
  return version > 0 && now >= std::max(finest, wanted - 2) && now <= wanted + 1 ? now : wanted;
}

void Entity::Take(const Draft& draft) {
  const v1::Entity& given = draft.given;
  const int step_log2 = StepLog2(draft);
  std::optional<Motion> next;
  if (anchor == draft.anchor && step_log2 == lattice_.step_log2 && kind == given.kind() &&
      visible_to == given.visible_to())
    next = lattice_.MotionOf(draft.pose);
  if (!next) {
    ++course;
    anchor = draft.anchor;
    kind = given.kind();
    visible_to = given.visible_to();
    restricted = !visible_to.empty();
    lattice_ = Lattice::At(draft.pose.position, step_log2);
    next = lattice_.MotionOf(draft.pose);
  }
  next.value().time_ms = std::max(next->time_ms, motion.time_ms);
  motion = *next;
  pose = lattice_.PoseOf(motion);
  tolerance_ = given.tolerance();
  if (state != given.state()) {
    state = given.state();
    ++state_version;
  }
  ++version;
  whole_.clear();
  spot_ms_ = 0;
}

const Spot& Entity::SpotAt(const v1::Clock& clock, int64_t time_ms) const {
  if (std::exchange(spot_ms_, time_ms) != time_ms) spot_ = anchor->SpotOf(pose, clock, time_ms);
  return spot_;
}

bool Entity::Shows(const Access& access, const std::string& only_to, const Position& at) const {
  return (only_to.empty() || access.admin() || access.Is(only_to) || access.player == player) &&
         (!access.region || access.region->Contains(at));
}

void Entity::Describe(v1::Entity& to) const {
  to.set_player(player);
  to.set_id(id);
  to.set_kind(kind);
  to.mutable_place()->set_frame(anchor->proto.frame());
  to.mutable_place()->set_id(anchor->id);
  SetPose(pose, to);
  to.set_state(state);
  to.set_visible_to(visible_to);
  to.set_tolerance(tolerance_);
}

const std::string& Entity::Whole() const {
  if (!whole_.empty()) return whole_;
  thread_local v1::Entity message;
  Describe(message);
  message.set_step(std::ldexp(1.0, lattice_.step_log2));
  message.SerializeToString(&whole_);
  return whole_;
}

const EncodedMove& Entity::MoveFrom(uint64_t old_version, const Motion& old) const {
  KeptMove& kept = moves_[(version - old_version - 1) % moves_.size()];
  if (kept.from != old_version || kept.to != version)
    kept = {old_version, version, EncodeMove(old, motion)};
  return kept.move;
}

}  // namespace farfield::presence
