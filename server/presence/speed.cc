#include "presence/speed.h"

#include <algorithm>

namespace farfield::presence {
namespace {

constexpr double kSpareSeconds = 1;
constexpr int64_t kTripMs = 3'600'000;
constexpr size_t kTripBytes = 1024;
constexpr size_t kMostRealms = 256;
// One who lands or takes off may be so many of the planet's radii from its centre.
constexpr double kLandingRadii = 10;
// A place in space is known only to a step.
constexpr double kSpaceStepLy = 0x1p-31;

double Seconds(double distance, double speed) { return distance <= 0 ? 0 : distance / speed; }

}  // namespace

double SpeedCheck::SecondsBetween(const Stop& from, const Stop& to, const SpeedLimit& limit) const {
  using enum FrameKind;
  const SharedAnchor& a = *from.anchor;
  const SharedAnchor& b = *to.anchor;
  if (a.kind == b.kind && a.id == b.id) {
    return Seconds(Length(OffsetIn(a, from.pose.position, to.pose.position)),
                   a.kind == kSpace     ? limit.ly
                   : a.kind == kSurface ? limit.tiles
                                        : limit.metres);
  }
  // Both as they are now, so that a body's own motion counts for nothing.
  const auto metres = [&](const Stop& stop) {
    const Vec3 origin = stop.anchor->OriginAt(clock_, static_cast<double>(to.pose.time_ms));
    return stop.anchor->in_system() ? Sum(origin, stop.pose.position - Position()) : origin;
  };
  if (a.star == b.star) {
    const auto slack = [](const SharedAnchor& frame) {
      return frame.kind == kSurface ? kLandingRadii * frame.radius_m : 0;
    };
    const auto moved = [&](const SharedAnchor& frame) {
      return Length(Difference(frame.OriginAt(clock_, static_cast<double>(to.pose.time_ms)),
                               frame.OriginAt(clock_, static_cast<double>(from.pose.time_ms))));
    };
    return Seconds(Length(Difference(metres(from), metres(to))) - slack(a) - slack(b) -
                       std::max(moved(a), moved(b)),
                   limit.metres);
  }
  const auto in_space = [&](const Stop& stop) {
    if (stop.anchor->kind == kSpace) return stop.pose.position;
    return stop.anchor->star_position +
           Scaled(stop.anchor->ToWorld(metres(stop)), 1 / kMetresPerLy);
  };
  return Seconds(Length(in_space(to) - in_space(from)) - kSpaceStepLy, limit.ly);
}

void SpeedCheck::Travel(const std::string& player, const SpeedLimit& limit, const Draft& to,
                        const AccountPtr& account, int64_t now_ms) {
  const FrameKind frame = to.anchor->kind;
  const double most = frame == FrameKind::kSpace     ? limit.ly
                      : frame == FrameKind::kSurface ? limit.tiles
                                                     : limit.metres;
  if (const double speed = Length(to.pose.velocity); speed > 1.001 * most) {
    throw Error(ErrorCode::kForbidden, "the velocity is {:.4g}, and the token's speed there is {}",
                speed, most);
  }
  const Stop stop{to.anchor, {.position = to.pose.position, .time_ms = now_ms}};
  double spare_seconds = kSpareSeconds;
  const auto come_from = [&](const Stop& from, double in_hand) {
    const double passed = static_cast<double>(now_ms - from.pose.time_ms) / 1000;
    const double needed = SecondsBetween(from, stop, limit);
    spare_seconds = std::min(spare_seconds, in_hand + passed - needed);
    if (spare_seconds >= 0) return;
    throw Error(ErrorCode::kForbidden,
                "at the token's speed that move takes {:.3g} s, and {:.3g} s have passed", needed,
                passed);
  };
  if (const auto found = trips_.find(player); found != trips_.end()) {
    const Trip& trip = found->second;
    come_from(trip.last, trip.spare_seconds);
    for (const Stop& earlier : trip.realms) {
      if (earlier.anchor->realm == to.anchor->realm) come_from(earlier, trip.spare_seconds);
    }
  }
  Note(player, stop, spare_seconds, account);
}

void SpeedCheck::Place(const std::string& player, const Draft& at, const AccountPtr& account,
                       int64_t now_ms) {
  if (const auto found = trips_.find(player); found != trips_.end()) found->second.realms.clear();
  Note(player, {at.anchor, {.position = at.pose.position, .time_ms = now_ms}}, kSpareSeconds,
       account);
}

void SpeedCheck::Note(const std::string& player, Stop stop, double spare_seconds,
                      const AccountPtr& account) {
  auto found = trips_.find(player);
  if (found == trips_.end())
    found = trips_.emplace(player, Trip{.hold = Hold(account, kTripBytes, "the avatar")}).first;
  Trip& trip = found->second;
  std::erase_if(trip.realms,
                [&](const Stop& earlier) { return earlier.anchor->realm == stop.anchor->realm; });
  if (trip.realms.size() == kMostRealms) trip.realms.erase(trip.realms.begin());
  if (stop.anchor->kind != FrameKind::kSpace) trip.realms.push_back(stop);
  trip.hold.Force(kTripBytes * (1 + trip.realms.size()));
  trip.last = std::move(stop);
  trip.spare_seconds = spare_seconds;
}

void SpeedCheck::Sweep(int64_t now_ms) {
  absl::erase_if(
      trips_, [&](const auto& entry) { return entry.second.last.pose.time_ms + kTripMs < now_ms; });
}

}  // namespace farfield::presence
