#include <algorithm>

#include "generate/system/nature.h"
#include "generate/system/planets.h"
#include "generate/system/rules.h"

namespace farfield {
namespace {

// What is left of `wanted` where orbits last and no planet sweeps.
Zone ClearPart(const System& system, const OrbitHost& host, Zone wanted) {
  Zone zone = {std::max(wanted.inner, host.stable_au.inner),
               std::min(wanted.outer, host.stable_au.outer)};
  for (const Body& planet : system.Of(BodyRole::kPlanet)) {
    if (planet.parent != host.index || zone.Empty()) continue;
    const double reach = 1.05 + 4 * HillShare(planet.mass_earth, host.mass_earth);
    const Zone inside = {zone.inner, std::min(zone.outer, planet.orbit.PeriapsisAu() / reach)};
    const Zone outside = {std::max(zone.inner, planet.orbit.ApoapsisAu() * reach), zone.outer};
    zone = inside.outer / inside.inner > outside.outer / outside.inner ? inside : outside;
  }
  return zone;
}

void AddBelt(const BodySite& around, BodyKind kind, Zone wanted, double mass_earth, Random& random,
             System& system) {
  const Zone zone = ClearPart(system, around.host, wanted);
  if (zone.outer < 1.15 * zone.inner) return;
  Body belt{.role = BodyRole::kBelt,
            .kind = kind,
            .number = NextNumber(system, BodyRole::kBelt),
            .parent = around.host.index,
            .seed = random.Bits(),
            .orbit = DrawOrbit((zone.inner + zone.outer) / 2, 0, 0, around.host.mass_earth, random),
            // Collisions grind a belt down as it ages.
            .mass_earth = mass_earth * random.LogBetween(0.2, 5) * 5 / (0.4 + system.age_gyr),
            .belt_au = zone};
  DescribeDebris(around, belt);
  system.bodies.push_back(belt);
}

double OutermostAu(const System& system, const OrbitHost& host) {
  double au = std::max(host.SnowLineAu(), host.stable_au.inner);
  for (const Body& planet : system.Of(BodyRole::kPlanet)) {
    if (planet.parent == host.index) au = std::max(au, planet.orbit.ApoapsisAu());
  }
  return au;
}

}  // namespace

void AddBelts(const OrbitHost& host, const SystemSettings& settings, System& system) {
  Random random(Hash(system.bodies[host.index].seed, "belts"));
  const BodySite around{system, host, settings};
  const double fertility = Fertility(*settings.rules, host, system.metallicity);
  const double snow_au = host.SnowLineAu();
  // The masses are those of the Sun's two belts.
  if (random.Chance(settings.rules->asteroid_belt_chance * fertility)) {
    const double inner_au = snow_au * random.Between(0.55, 0.85);
    AddBelt(around, BodyKind::kAsteroidBelt, {inner_au, 1.6 * inner_au}, 4e-4, random, system);
  }
  if (random.Chance(settings.rules->icy_belt_chance * fertility)) {
    const double inner_au =
        std::max(4 * snow_au, OutermostAu(system, host)) * random.Between(1.2, 2);
    AddBelt(around, BodyKind::kIcyBelt, {inner_au, 1.7 * inner_au}, 0.02, random, system);
  }
}

void AddComets(const OrbitHost& host, const SystemSettings& settings, System& system) {
  Random random(Hash(system.bodies[host.index].seed, "comets"));
  const auto count = static_cast<int>(random.Between(0, settings.rules->most_comets) *
                                      Fertility(*settings.rules, host, system.metallicity));
  if (count == 0) return;
  const double home_au = std::max(OutermostAu(system, host), 4 * host.SnowLineAu());
  for (int i = 0; i < count; ++i) {
    const double near_au =
        std::max(1.05 * host.stable_au.inner, host.SnowLineAu() * random.Between(0.1, 0.9));
    const double limit_au = host.stable_au.outer * random.Between(0.5, 0.95);
    const double far_au = std::min(limit_au, home_au * (1 + 20 * Squared(random.Unit())));
    if (far_au < 4 * near_au || far_au < host.SnowLineAu()) continue;
    // Those that last keep well out of the planets' plane.
    const double inclination = random.Between(12, 168) * kDegree;
    Body comet{.role = BodyRole::kComet,
               .kind = BodyKind::kComet,
               .number = NextNumber(system, BodyRole::kComet),
               .parent = host.index,
               .seed = random.Bits(),
               .orbit = DrawOrbit((near_au + far_au) / 2, (far_au - near_au) / (far_au + near_au),
                                  inclination, host.mass_earth, random),
               .mass_earth = random.LogBetween(1e-12, 1e-8)};
    DescribeDebris({system, host, settings}, comet);
    system.bodies.push_back(comet);
  }
}

}  // namespace farfield
