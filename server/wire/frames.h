#pragma once

// The frames that entities move in, and the way from one to another. The server and the client
// library both use these, so they cannot disagree.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/coordinates.h"
#include "core/orbit.h"
#include "farfield/v1/presence.pb.h"

namespace farfield {

inline constexpr double kMetresPerAu = 149'597'870'700;
inline constexpr double kMetresPerLy = kMetresPerAu * kAuPerLy;

enum class FrameKind { kSpace, kSystem, kBody, kSurface };
inline constexpr std::array<std::string_view, 4> kFrameNames = {"space", "system", "body",
                                                                "surface"};
// An empty name is space. Throws kInvalidArgument, listing the frames.
FrameKind FrameKindOf(std::string_view name);

// As in v1::Entity. The position counts 2^-32 of the frame's unit, whatever that is.
struct Pose {
  Position position;
  Vec3 velocity{};
  Vec3 facing{};
  int64_t time_ms = 0;
};
// At a position that has been read already. Throws kInvalidArgument for a number that is not
// finite.
Pose PoseOf(const v1::Entity& entity, const Position& position);
void SetPose(const Pose& pose, v1::Entity& entity);

struct Anchor {
  // Open space.
  Anchor() = default;
  // Throws kMalformed for one from the network that is not safe to use.
  explicit Anchor(const v1::Anchor& from);

  bool in_system() const { return kind == FrameKind::kSystem || kind == FrameKind::kBody; }
  // Of the body's centre, in metres along the system's axes.
  Vec3 OriginAt(const v1::Clock& clock, double time_ms) const;
  // From the system's axes to the world's.
  Vec3 ToWorld(const Vec3& vector) const { return Tilted(vector, inclination, node); }

  FrameKind kind = FrameKind::kSpace;
  std::string id;
  std::string star;
  Position star_position;
  double inclination = 0;
  double node = 0;
  std::vector<Orbit> orbits;
  double radius_m = 0;
  uint32_t width = 0;
};

// Without a surface's width. Nothing if the system has no such body, or it is destroyed.
std::optional<v1::Anchor> AnchorIn(const v1::System& system, FrameKind kind, std::string_view id);

// The same place, motion and facing in another frame, at the pose's own time. Nothing leads onto or
// off a surface.
std::optional<Pose> Converted(Pose pose, const Anchor& from, const Anchor& to,
                              const v1::Clock& clock);

// The short way round, if the frame wraps.
Vec3 OffsetIn(const Anchor& frame, const Position& from, const Position& to);
// With x inside a surface's map.
Position Wrapped(const Anchor& frame, Position position);

inline Vec3 Sum(const Vec3& a, const Vec3& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
inline Vec3 Difference(const Vec3& a, const Vec3& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

}  // namespace farfield
