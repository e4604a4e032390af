#pragma once

// Where a body is at a time. Servers and clients get the same bits, so orbits are never streamed.
//
// Each system has one right-handed frame that does not rotate: its origin is the star's position
// in the world, and its x-y plane is the system's main plane. Every orbit in the system, a moon's
// too, is given in that frame. Lengths are in AU, angles in radians, and times in days of 86,400
// seconds since the world's epoch.

#include <array>
#include <cmath>

#include "core/portable_math.h"

namespace farfield {

using OffsetAu = std::array<double, 3>;

inline constexpr double kAuPerLy = 63241.07708426628;

struct Orbit {
  // 0 for a body that stays at its parent's place.
  double semi_major_axis_au = 0;
  // In [0, 1).
  double eccentricity = 0;
  // From the x-y plane. Under a quarter turn, the body goes anticlockwise as seen from +z.
  double inclination = 0;
  // From +x to where the body rises through the x-y plane.
  double ascending_node = 0;
  // From the ascending node to the closest approach.
  double periapsis_argument = 0;
  // At the epoch.
  double mean_anomaly = 0;
  double period_days = 0;

  double PeriapsisAu() const { return semi_major_axis_au * (1 - eccentricity); }
  double ApoapsisAu() const { return semi_major_axis_au * (1 + eccentricity); }
  bool operator==(const Orbit&) const = default;
};

// Turns `offset` about x by `inclination`, and then about z by `ascending_node`.
inline OffsetAu Tilted(const OffsetAu& offset, double inclination, double ascending_node) {
  const auto [x, y, z] = offset;
  const double across = y * Cos(inclination) - z * Sin(inclination);
  return {x * Cos(ascending_node) - across * Sin(ascending_node),
          x * Sin(ascending_node) + across * Cos(ascending_node),
          y * Sin(inclination) + z * Cos(inclination)};
}

// Solves Kepler's equation for a `mean_anomaly` in [0, 2 pi].
inline double EccentricAnomaly(double mean_anomaly, double eccentricity) {
  // From pi, Newton's method closes in from one side at any eccentricity.
  double anomaly = kPi;
  for (int i = 0; i < 64; ++i) {
    const double step =
        (anomaly - eccentricity * Sin(anomaly) - mean_anomaly) / (1 - eccentricity * Cos(anomaly));
    anomaly -= step;
    if (std::abs(step) < 1e-12) break;
  }
  return anomaly;
}

// From the body's parent. Add the offsets of its ancestors for its place in the system.
inline OffsetAu OffsetAt(const Orbit& orbit, double days) {
  if (orbit.period_days <= 0) return {};
  const double turns =
      std::fmod(days, orbit.period_days) / orbit.period_days + orbit.mean_anomaly / (2 * kPi);
  const double e = orbit.eccentricity;
  const double anomaly = EccentricAnomaly(2 * kPi * (turns - std::floor(turns)), e);
  const OffsetAu in_plane = {orbit.semi_major_axis_au * (Cos(anomaly) - e),
                             orbit.semi_major_axis_au * std::sqrt(1 - e * e) * Sin(anomaly), 0};
  return Tilted(Tilted(in_plane, 0, orbit.periapsis_argument), orbit.inclination,
                orbit.ascending_node);
}

}  // namespace farfield
