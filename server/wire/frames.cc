#include "wire/frames.h"

#include <algorithm>
#include <cmath>

#include "wire/convert.h"
#include "wire/systems.h"

namespace farfield {
namespace {

constexpr int kOrbitNumbers = 7;

template <typename Number>
Vec3 VectorOf(std::string_view what, const google::protobuf::RepeatedField<Number>& numbers) {
  Vec3 vector{};
  if (numbers.size() > 3)
    throw Error(ErrorCode::kInvalidArgument, "the {} has {} numbers, not 3", what, numbers.size());
  for (int axis = 0; axis < numbers.size(); ++axis) {
    if (!std::isfinite(vector[axis] = numbers[axis]))
      throw Error(ErrorCode::kInvalidArgument, "the {} has {}, which is not a finite number", what,
                  vector[axis]);
  }
  return vector;
}

Vec3 FromWorld(const Anchor& frame, const Vec3& vector) {
  return Tilted(Tilted(vector, 0, -frame.node), -frame.inclination, 0);
}

// Turns a yaw, a pitch and a roll by way of where the nose and the left wing point.
Vec3 Turned(const Vec3& facing, const auto& turn) {
  const auto pointing = [&](const Vec3& own) {
    const auto [x, y, z] = Tilted(own, facing[2], 0);
    const double level = x * Cos(facing[1]) - z * Sin(facing[1]);
    return turn(Tilted({level, y, x * Sin(facing[1]) + z * Cos(facing[1])}, 0, facing[0]));
  };
  const Vec3 nose = pointing({1, 0, 0});
  const double yaw = std::atan2(nose[1], nose[0]);
  const double pitch = std::atan2(nose[2], std::hypot(nose[0], nose[1]));
  const auto [x, y, z] = Tilted(pointing({0, 1, 0}), 0, -yaw);
  return {yaw, pitch, std::atan2(z * Cos(pitch) - x * Sin(pitch), y)};
}

// From a body's frame to its system's, or with a `sign` of -1 back.
void Shift(const Anchor& frame, const v1::Clock& clock, double sign, Pose& pose) {
  constexpr double kHalfSpanMs = 20;
  const auto at = [&](double ms) {
    return frame.OriginAt(clock, static_cast<double>(pose.time_ms) + ms);
  };
  pose.position = pose.position + Scaled(at(0), sign);
  pose.velocity = Sum(pose.velocity, Scaled(Difference(at(kHalfSpanMs), at(-kHalfSpanMs)),
                                            sign * 500 / kHalfSpanMs));
}

}  // namespace

FrameKind FrameKindOf(std::string_view name) {
  if (name.empty()) return FrameKind::kSpace;
  const auto found = std::ranges::find(kFrameNames, name);
  if (found != kFrameNames.end()) return static_cast<FrameKind>(found - kFrameNames.begin());
  throw Error(ErrorCode::kInvalidArgument, "{} is not a frame: give space, system, body or surface",
              Quoted(name));
}

Pose PoseOf(const v1::Entity& entity, const Position& position) {
  return {position, VectorOf("velocity", entity.velocity()), VectorOf("facing", entity.facing()),
          entity.time_ms()};
}

void SetPose(const Pose& pose, v1::Entity& entity) {
  SetPosition(pose.position, *entity.mutable_place()->mutable_position());
  entity.clear_velocity();
  entity.clear_facing();
  if (pose.velocity != Vec3{})
    entity.mutable_velocity()->Add(pose.velocity.begin(), pose.velocity.end());
  if (pose.facing != Vec3{}) {
    for (const double angle : pose.facing) entity.add_facing(static_cast<float>(angle));
  }
  entity.set_time_ms(pose.time_ms);
}

Anchor::Anchor(const v1::Anchor& from)
    : kind(FrameKindOf(from.frame())),
      id(from.id()),
      star(from.star()),
      star_position(kind == FrameKind::kSpace ? Position() : PositionOf(from.position())),
      inclination(from.plane_inclination()),
      node(from.plane_node()),
      radius_m(from.radius_m()),
      width(from.width()) {
  const auto& numbers = from.orbits();
  const auto sound = [](double number) { return std::abs(number) < 1e15; };
  bool valid = numbers.size() % kOrbitNumbers == 0 &&
               numbers.size() <= kOrbitNumbers * kMaxOrbitDepth &&
               std::ranges::all_of(numbers, sound) && sound(inclination) && sound(node) &&
               (kind == FrameKind::kSurface) == (width > 0);
  for (int i = 0; valid && i < numbers.size(); i += kOrbitNumbers) {
    orbits.push_back({numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3], numbers[i + 4],
                      numbers[i + 5], numbers[i + 6]});
    valid = orbits.back().eccentricity >= 0 && orbits.back().eccentricity < 1;
  }
  if (!valid) throw Error(ErrorCode::kMalformed, "the anchor of {} is not sound", Quoted(id));
}

Vec3 Anchor::OriginAt(const v1::Clock& clock, double time_ms) const {
  Vec3 au{};
  for (const Orbit& orbit : orbits) au = Sum(au, OffsetAt(orbit, DaysOn(clock, time_ms)));
  return Scaled(au, kMetresPerAu);
}

std::optional<v1::Anchor> AnchorIn(const v1::System& system, FrameKind kind, std::string_view id) {
  constexpr double kEarthRadiusM = 6'371'000;
  v1::Anchor anchor;
  anchor.set_frame(std::string(kFrameNames[static_cast<size_t>(kind)]));
  anchor.set_id(kind == FrameKind::kSystem ? system.id() : std::string(id));
  anchor.set_star(system.id());
  CopyPosition(system, *anchor.mutable_position());
  anchor.set_plane_inclination(system.plane_inclination());
  anchor.set_plane_node(system.plane_node());
  if (kind == FrameKind::kSystem) return anchor;
  const v1::Body* body = FindBody(system, id);
  if (!body || std::ranges::count(system.destroyed(), id, &v1::Body::id) > 0) return std::nullopt;
  anchor.set_radius_m(body->radius_earth() * kEarthRadiusM);
  for (int depth = 0; body && depth < kMaxOrbitDepth; ++depth) {
    if (const Orbit orbit = OrbitOf(*body); orbit.period_days > 0) {
      for (const double number :
           {orbit.semi_major_axis_au, orbit.eccentricity, orbit.inclination, orbit.ascending_node,
            orbit.periapsis_argument, orbit.mean_anomaly, orbit.period_days})
        anchor.add_orbits(number);
    }
    body = body->parent().empty() ? nullptr : FindBody(system, body->parent());
  }
  return anchor;
}

std::optional<Pose> Converted(Pose pose, const Anchor& from, const Anchor& to,
                              const v1::Clock& clock) {
  using enum FrameKind;
  if (from.kind == to.kind && from.id == to.id) return pose;
  if (from.kind == kSurface || to.kind == kSurface) return std::nullopt;
  if (from.kind == kBody) Shift(from, clock, 1, pose);
  if (from.in_system() && from.star != to.star) {
    const auto turn = [&](const Vec3& vector) { return from.ToWorld(vector); };
    pose.position = from.star_position + Scaled(turn(pose.position - Position()), 1 / kMetresPerLy);
    pose.velocity = Scaled(turn(pose.velocity), 1 / kMetresPerLy);
    pose.facing = Turned(pose.facing, turn);
  }
  if (to.in_system() && from.star != to.star) {
    // More metres than that would not fit in a position.
    constexpr double kFarthestLy = 10'000;
    const Vec3 offset_ly = pose.position - to.star_position;
    if (std::max(Length(offset_ly), Length(pose.velocity)) > kFarthestLy) return std::nullopt;
    const auto turn = [&](const Vec3& vector) { return FromWorld(to, vector); };
    pose.position = Position() + Scaled(turn(offset_ly), kMetresPerLy);
    pose.velocity = Scaled(turn(pose.velocity), kMetresPerLy);
    pose.facing = Turned(pose.facing, turn);
  }
  if (to.kind == kBody) Shift(to, clock, -1, pose);
  return pose;
}

Vec3 OffsetIn(const Anchor& frame, const Position& from, const Position& to) {
  Vec3 offset = to - from;
  if (frame.width > 0) offset[0] = std::remainder(offset[0], frame.width);
  return offset;
}

Position Wrapped(const Anchor& frame, Position position) {
  if (const Ticks round = frame.width * kTicksPerLy; round > 0)
    position[0] = (position[0] % round + round) % round;
  return position;
}

}  // namespace farfield
