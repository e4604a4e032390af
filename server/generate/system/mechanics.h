#pragma once

// Where orbits can last, and how much light reaches them.

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/random.h"
#include "generate/system/system.h"

namespace farfield {

// For positive `x`, to 14 digits. Spacing takes many of these, and this needs no logarithm.
inline double CubeRoot(double x) {
  auto root = std::bit_cast<double>(std::bit_cast<uint64_t>(x) / 3 + 0x2a9f7893782da1ce);
  for (int i = 0; i < 2; ++i) {
    const double cube = root * root * root;
    root *= (cube + 2 * x) / (2 * cube + x);
  }
  return root;
}
inline double FourthRoot(double x) { return std::sqrt(std::sqrt(x)); }
inline double Squared(double x) { return x * x; }

inline constexpr double kDaysPerYear = 365.256898;

// Kepler's third law, both ways. The mass is that of both bodies.
inline double PeriodDays(double axis_au, double mass_earth) {
  return kDaysPerYear * axis_au * std::sqrt(axis_au * kEarthsPerSolarMass / mass_earth);
}
inline double AxisAu(double period_days, double mass_earth) {
  return CubeRoot(Squared(period_days / kDaysPerYear) * mass_earth / kEarthsPerSolarMass);
}

// The Hill radius as a share of the distance to the parent. With the summed mass of two
// neighbours, it is their mutual Hill radius as a share of their mean distance.
inline double HillShare(double mass, double parent_mass) {
  return CubeRoot(mass / (3 * parent_mass));
}

// No neighbours are closer than this, in mutual Hill radii.
inline constexpr double kLeastSpacing = 8;

// The ratio of the axes of neighbours `spacing` mutual Hill radii apart, up to about five.
inline double AxisRatio(double spacing, double hill_share) {
  const double half = std::min(spacing * hill_share / 2, 0.68);
  return (1 + half) / (1 - half);
}

// Its orientation and phase come from random `bits`.
inline Orbit OrbitFrom(uint64_t bits, double axis_au, double eccentricity, double inclination,
                       double mass_earth) {
  const auto angle = [&](int part) {
    return static_cast<double>(bits >> 21 * part & 0x1fffff) * (2 * kPi * 0x1p-21);
  };
  return {axis_au,
          eccentricity,
          inclination,
          angle(0),
          angle(1),
          angle(2),
          PeriodDays(axis_au, mass_earth)};
}
inline Orbit DrawOrbit(double axis_au, double eccentricity, double inclination, double mass_earth,
                       Random& random) {
  return OrbitFrom(random.Bits(), axis_au, eccentricity, inclination, mass_earth);
}

// Between the runaway and the maximum greenhouse, as flux: `inner` is the greater.
Zone HabitableFlux(double star_temperature_k);

// A star or a barycentre, as what goes round it sees it.
struct OrbitHost {
  int index;
  double mass_earth;
  double luminosity_solar;
  // Before any of its stars left the main sequence.
  double birth_luminosity_solar;
  double temperature_k;
  // From the system's other stars.
  double background_flux;
  // None of its stars has left the main sequence.
  bool steady;
  // One of its stars has exploded.
  bool exploded;
  // Orbits lie wholly within this.
  Zone stable_au;

  double FluxAt(double au) const { return luminosity_solar / (au * au) + background_flux; }
  double SnowLineAu() const { return 2.7 * std::sqrt(birth_luminosity_solar); }
  // Empty if other stars make every orbit too hot. It may reach outside `stable_au`.
  Zone HabitableAu() const;
};
OrbitHost HostOf(const System& system, const Body& body);

// The semi-major axis of one half of a pair round the other.
double SeparationAu(const System& system, const Body& barycentre);

}  // namespace farfield
