#pragma once

// What a planet or a moon is like, given its mass and its orbit.

#include <optional>
#include <span>

#include "generate/system/mechanics.h"
#include "generate/system/settings.h"
#include "generate/system/system.h"

namespace farfield {

// What an author has settled. What depends on it follows: a radius changes gravity, and so the air.
struct KnownTraits {
  std::optional<BodyKind> kind;
  std::optional<double> radius_earth;
  std::optional<double> spin_hours;
  std::optional<double> tilt;
  std::optional<bool> tidally_locked;
  std::optional<Atmosphere> atmosphere;
  std::optional<double> pressure_bar;
  std::optional<double> temperature_k;
  std::optional<double> water_share;
  std::optional<Life> life;
  // An empty zone means no rings.
  std::optional<Zone> rings_km;
};

inline constexpr KnownTraits kNothingKnown;

// What a body finds where it is.
struct BodySite {
  const System& system;
  const OrbitHost& host;
  const SystemSettings& settings;
};

// Each body has its role, parent, seed, mass and orbit, and gets the rest. None is another's moon.
void DescribeWorlds(const BodySite& around, const KnownTraits& known, std::span<Body> bodies);

// The same for a belt or a comet, which has its kind too.
void DescribeDebris(const BodySite& around, Body& body);

// Inside this, a planet's tide tears up the loosest moon. In Earth radii.
inline double RocheLimit(double planet_mass_earth) {
  return 2.44 * CubeRoot(planet_mass_earth / 0.2);
}

}  // namespace farfield
