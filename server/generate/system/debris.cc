#include <algorithm>

#include "generate/system/nature.h"
#include "generate/system/planets.h"
#include "generate/system/rules.h"

namespace farfield {
namespace {

// What is left of `wanted` where orbits last and no planet sweeps.
Zone ClearPart(const System& system, const PlanetDisc& disc, Zone wanted) {
  const OrbitHost& host = disc.host;
  Zone zone = {std::max(wanted.inner, host.stable_au.inner),
               std::min(wanted.outer, host.stable_au.outer)};
  for (const Body& planet : disc.planets(system)) {
    if (zone.Empty()) break;
    const double reach = 1.05 + 4 * HillShare(planet.mass_earth, host.mass_earth);
    const Zone inside = {zone.inner, std::min(zone.outer, planet.orbit.PeriapsisAu() / reach)};
    const Zone outside = {std::max(zone.inner, planet.orbit.ApoapsisAu() * reach), zone.outer};
    zone = inside.outer / inside.inner > outside.outer / outside.inner ? inside : outside;
  }
  return zone;
}

void AddBelt(const BodySite& around, const PlanetDisc& disc, BodyKind kind, Zone wanted,
             double mass_earth, Random& random, System& system) {
  const Zone zone = ClearPart(system, disc, wanted);
  if (zone.outer < 1.15 * zone.inner) return;
  Body& belt =
      AddBlank(BodyRole::kBelt, NextNumber(system, BodyRole::kBelt), around.host.index, system);
  belt.kind = kind;
  belt.seed = random.Bits();
  belt.orbit = DrawOrbit((zone.inner + zone.outer) / 2, 0, 0, around.host.mass_earth, random);
  // Collisions grind a belt down as it ages.
  static const LogRange kLuck(0.2, 5);
  belt.mass_earth = mass_earth * random.LogBetween(kLuck) * 5 / (0.4 + system.age_gyr);
  belt.belt_au = zone;
  DescribeDebris(around, belt);
}

double OutermostAu(const System& system, const PlanetDisc& disc) {
  double au = std::max(disc.host.SnowLineAu(), disc.host.stable_au.inner);
  for (const Body& planet : disc.planets(system)) au = std::max(au, planet.orbit.ApoapsisAu());
  return au;
}

}  // namespace

void AddBelts(const PlanetDisc& disc, const SystemSettings& settings, System& system) {
  const OrbitHost& host = disc.host;
  Random random(Hash(system.bodies[host.index].seed, "belts"));
  const BodySite around{system, host, settings};
  const double snow_au = host.SnowLineAu();
  // The masses are those of the Sun's two belts.
  if (random.Chance(settings.rules->asteroid_belt_chance * disc.fertility)) {
    const double inner_au = snow_au * random.Between(0.55, 0.85);
    AddBelt(around, disc, BodyKind::kAsteroidBelt, {inner_au, 1.6 * inner_au}, 4e-4, random,
            system);
  }
  if (random.Chance(settings.rules->icy_belt_chance * disc.fertility)) {
    const double inner_au =
        std::max(4 * snow_au, OutermostAu(system, disc)) * random.Between(1.2, 2);
    AddBelt(around, disc, BodyKind::kIcyBelt, {inner_au, 1.7 * inner_au}, 0.02, random, system);
  }
}

void AddComets(const PlanetDisc& disc, const SystemSettings& settings, System& system) {
  const OrbitHost& host = disc.host;
  Random random(Hash(system.bodies[host.index].seed, "comets"));
  const auto count =
      static_cast<int>(random.Between(0, settings.rules->most_comets) * disc.fertility);
  if (count == 0) return;
  static const LogRange kMasses(1e-12, 1e-8);
  const size_t first = system.bodies.size();
  const double home_au = std::max(OutermostAu(system, disc), 4 * host.SnowLineAu());
  for (int i = 0; i < count; ++i) {
    const double near_au =
        std::max(1.05 * host.stable_au.inner, host.SnowLineAu() * random.Between(0.1, 0.9));
    const double limit_au = host.stable_au.outer * random.Between(0.5, 0.95);
    const double far_au = std::min(limit_au, home_au * (1 + 20 * Squared(random.Unit())));
    if (far_au < 4 * near_au || far_au < host.SnowLineAu()) continue;
    // Those that last keep well out of the planets' plane.
    const double inclination = random.Between(12, 168) * kDegree;
    Body& comet =
        AddBlank(BodyRole::kComet, NextNumber(system, BodyRole::kComet), host.index, system);
    comet.kind = BodyKind::kComet;
    comet.seed = random.Bits();
    comet.orbit = DrawOrbit((near_au + far_au) / 2, (far_au - near_au) / (far_au + near_au),
                            inclination, host.mass_earth, random);
    comet.mass_earth = random.LogBetween(kMasses);
  }
  for (Body& comet : std::span(system.bodies).subspan(first))
    DescribeDebris({system, host, settings}, comet);
}

}  // namespace farfield
