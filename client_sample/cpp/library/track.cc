#include "library/track.h"

#include <algorithm>
#include <cmath>

#include "wire/convert.h"

namespace farfield::client {
namespace {

constexpr int64_t kHistoryMs = 1000;
constexpr size_t kMostSamples = 64;
constexpr double kMostCoastSeconds = 1;
// After a long silence, the way to the next pose takes only this long.
constexpr int64_t kCatchUpMs = 250;

Pose Coasted(Pose pose, double time_ms) {
  const double seconds = (time_ms - static_cast<double>(pose.time_ms)) / 1000;
  pose.position =
      pose.position + Scaled(pose.velocity, std::clamp(seconds, 0.0, kMostCoastSeconds));
  if (seconds > kMostCoastSeconds) pose.velocity = {};
  pose.time_ms = std::llround(time_ms);
  return pose;
}

// The cubic that has both poses' positions and velocities.
Pose Between(const Anchor& frame, Pose a, const Pose& b, double time_ms) {
  const double span = static_cast<double>(b.time_ms - a.time_ms) / 1000;
  const double t = (time_ms - static_cast<double>(a.time_ms)) / 1000 / span;
  const Vec3 chord = OffsetIn(frame, a.position, b.position);
  Vec3 offset;
  for (int axis = 0; axis < 3; ++axis) {
    const double first = a.velocity[axis] * span;
    const double third = first + b.velocity[axis] * span - 2 * chord[axis];
    const double second = chord[axis] - first - third;
    offset[axis] = t * (first + t * (second + t * third));
    a.velocity[axis] = (first + t * (2 * second + 3 * t * third)) / span;
    a.facing[axis] += t * std::remainder(b.facing[axis] - a.facing[axis], 2 * kPi);
  }
  a.position = a.position + offset;
  a.time_ms = std::llround(time_ms);
  return a;
}

}  // namespace

void Track::Restate(const v1::Entity& whole, std::shared_ptr<const HeldAnchor> anchor) {
  constexpr int kMostStepLog2 = 60;
  const Pose pose = PoseOf(whole, PositionOf(whole.place().position()));
  const int step_log2 = std::ilogb(whole.step());
  std::optional<Motion> motion;
  if (anchor && step_log2 >= -kTickBits && step_log2 <= kMostStepLog2) {
    lattice_ = Lattice::At(pose.position, step_log2);
    motion = lattice_.MotionOf(pose);
  }
  if (!motion) throw Error(ErrorCode::kMalformed, "an entity has no anchor, or a wrong step");
  motion_ = *motion;
  whole_ = whole;
  Keep({std::move(anchor), pose});
}

void Track::Move(std::span<const uint32_t>& steps) {
  ApplyMove(steps, motion_);
  Keep({samples_.back().anchor, lattice_.PoseOf(motion_)});
}

void Track::Keep(Sample sample) {
  const int64_t time_ms = sample.pose.time_ms;
  while (!samples_.empty() && samples_.back().pose.time_ms >= time_ms) samples_.pop_back();
  samples_.push_back(std::move(sample));
  while (samples_.size() > kMostSamples ||
         (samples_.size() > 2 && samples_[1].pose.time_ms < time_ms - kHistoryMs))
    samples_.pop_front();
}

Track::Sample Track::SampleAt(double time_ms) const {
  const auto next = std::ranges::find_if(samples_, [&](const Sample& sample) {
    return static_cast<double>(sample.pose.time_ms) > time_ms;
  });
  const Sample& last = next == samples_.begin() ? *next : *std::prev(next);
  if (next != samples_.begin() && next != samples_.end()) {
    const int64_t gap_ms = next->pose.time_ms - last.pose.time_ms;
    const Pose start =
        gap_ms > kHistoryMs
            ? Coasted(last.pose, static_cast<double>(next->pose.time_ms - kCatchUpMs))
            : last.pose;
    const std::optional<Pose> converted = Converted(start, *last.anchor, *next->anchor, clock_);
    if (converted && time_ms >= static_cast<double>(start.time_ms))
      return {next->anchor, Between(*next->anchor, *converted, next->pose, time_ms)};
  }
  return {last.anchor, Coasted(last.pose, time_ms)};
}

v1::Entity Track::Described(const Sample& sample) const {
  v1::Entity entity = whole_;
  entity.clear_slot();
  entity.clear_step();
  *entity.mutable_anchor() = sample.anchor->proto;
  entity.mutable_place()->set_frame(sample.anchor->proto.frame());
  entity.mutable_place()->set_id(sample.anchor->id);
  Pose pose = sample.pose;
  pose.position = Wrapped(*sample.anchor, pose.position);
  SetPose(pose, entity);
  return entity;
}

v1::Entity Track::Newest() const { return Described(samples_.back()); }
v1::Entity Track::At(double time_ms) const { return Described(SampleAt(time_ms)); }

std::optional<Bearing> Track::From(const v1::Anchor& frame, const v1::Position& origin,
                                   double time_ms) const {
  const Anchor to(frame);
  // A body flies metres in a millisecond, so frames are changed at a whole one.
  const double whole_ms = std::round(time_ms);
  const Sample sample = SampleAt(whole_ms);
  const std::optional<Pose> pose = Converted(sample.pose, *sample.anchor, to, clock_);
  if (!pose) return std::nullopt;
  return Bearing{Sum(OffsetIn(to, PositionOf(origin), pose->position),
                     Scaled(pose->velocity, (time_ms - whole_ms) / 1000)),
                 pose->velocity, pose->facing};
}

}  // namespace farfield::client
