#include "client_sample/cli/crowd_presence.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"

namespace farfield::client {

Weaver::Weaver(Random& random, int dimensions, double speed_ly_per_second)
    : radians_per_second_(random.Between(0.2, 0.6)), phase_(random.Between(0, 2 * kPi)) {
  const double inclination = dimensions == 2 ? 0 : std::acos(random.Between(-1, 1));
  const double node = random.Between(0, 2 * kPi);
  const double radius_ly = speed_ly_per_second / radians_per_second_;
  first_ = Tilted({radius_ly, 0, 0}, inclination, node);
  second_ = Tilted({0, radius_ly, 0}, inclination, node);
}

void Weaver::Describe(const Position& centre, const Vec3& drift, int64_t time_ms,
                      v1::Entity& to) const {
  const double angle = phase_ + radians_per_second_ * static_cast<double>(time_ms) / 1000;
  const auto radius = [&](double at) {
    return Sum(Scaled(first_, std::cos(at)), Scaled(second_, std::sin(at)));
  };
  const Vec3 velocity = Sum(drift, Scaled(radius(angle + kPi / 2), radians_per_second_));
  const auto [x, y, z] = velocity;
  SetPose({centre + radius(angle),
           velocity,
           {std::atan2(y, x), std::atan2(z, std::hypot(x, y)), 0},
           time_ms},
          to);
}

void Weaver::Hear(const v1::Nearby& nearby, int64_t now_ms, PresenceResult& result) {
  for (const v1::Entity& whole : nearby.entities()) {
    seen_.resize(std::max<size_t>(seen_.size(), whole.slot() + size_t{1}));
    // Only times are measured, so where it is does not matter.
    seen_[whole.slot()] = {.time_ms = whole.time_ms()};
  }
  result.entered += nearby.entities_size();
  result.updates += nearby.entities_size();
  std::span<const uint32_t> steps(nearby.steps().data(), nearby.steps_size());
  ForEachMoved(nearby.moved(), [&](uint32_t slot) {
    if (slot >= seen_.size()) throw Error(ErrorCode::kMalformed, "no entity is in slot {}", slot);
    ApplyMove(steps, seen_[slot]);
    ++result.updates;
    ++result
          .ages[std::clamp<int64_t>(now_ms - seen_[slot].time_ms, 0, std::ssize(result.ages) - 1)];
  });
}

}  // namespace farfield::client
