#include <algorithm>

#include "generate/system/nature.h"
#include "generate/system/planets.h"
#include "generate/system/rules.h"

namespace farfield {
namespace {

// The Sun's tide takes moons from about half of the Hill radius.
constexpr double kWidestShareOfHill = 0.4;

struct Brood {
  int count;
  // Of the planet's, for each moon.
  double mass_share;
  // In Roche limits.
  double first_distance;
};

Brood DrawBrood(const Body& planet, const SystemSettings& settings, Random& random) {
  const double abundance = settings.moon_abundance;
  const double luck = random.Unit();
  if (IsGaseous(planet.kind)) {
    // A disc leaves moons of about a five-thousandth of its planet in all.
    const int most = planet.kind == BodyKind::kGasGiant   ? 6
                     : planet.kind == BodyKind::kIceGiant ? 4
                                                          : 2;
    const int count =
        std::min(static_cast<int>(abundance * (0.3 + 0.9 * luck) * most + 0.2), kMaxMoonsPerPlanet);
    return {count, 1.5e-4 / std::max(count, 1), random.Between(1.3, 3)};
  }
  // One large moon from a collision, or a few captured asteroids.
  if (luck < settings.rules->large_moon_chance * abundance)
    return {1, 0.007, random.Between(5, 16)};
  if (luck < settings.rules->any_moon_chance * abundance)
    return {1 + random.Below(2), 1e-7, random.Between(1.3, 5)};
  return {};
}

// In the plane of the planet's equator, give or take a degree.
void LayOnEquator(const Body& planet, Orbit& orbit) {
  orbit.inclination += planet.orbit.inclination + planet.tilt;
  orbit.ascending_node = planet.orbit.ascending_node;
  if (orbit.inclination > kPi) {
    orbit.inclination = 2 * kPi - orbit.inclination;
    orbit.ascending_node += orbit.ascending_node < kPi ? kPi : -kPi;
  }
}

}  // namespace

void AddMoons(const OrbitHost& host, int planet_index, const SystemSettings& settings,
              System& system) {
  // A planet that its star has braked drags its moons down.
  if (system.bodies[planet_index].spin_hours > 100 || system.bodies[planet_index].tidally_locked) {
    return;
  }
  const Body planet = system.bodies[planet_index];
  Random random(Hash(planet.seed, "moons"));
  const Brood brood = DrawBrood(planet, settings, random);
  if (brood.count == 0) return;
  const double widest_au = kWidestShareOfHill * planet.orbit.PeriapsisAu() *
                           HillShare(planet.mass_earth, host.mass_earth);
  const double roche_au = RocheLimit(planet.mass_earth) / kEarthRadiiPerAu;
  // Tides make close orbits round, unless moons in resonance keep pulling them out, as Io's do.
  const bool resonant = brood.count > 1 && random.Chance(0.25);
  double axis_au = brood.first_distance * roche_au;
  double last_mass = 0;
  for (int number = 1; number <= brood.count; ++number) {
    double mass = planet.mass_earth * brood.mass_share * Exp(0.8 * random.Bell());
    // Now and then a giant has caught a whole planet.
    if (planet.kind == BodyKind::kGasGiant && random.Chance(0.02)) {
      mass = std::min(random.Between(0.1, 1.2), planet.mass_earth / 300);
    }
    if (number > 1) {
      const double spacing = random.Between(kLeastSpacing + 2, 22);
      axis_au *= std::max(1.35, AxisRatio(spacing, HillShare(last_mass + mass, planet.mass_earth)));
    }
    last_mass = mass;
    const double undamped = Squared(Squared(std::min(1.0, axis_au / (12 * roche_au))));
    const double eccentricity =
        random.Unit() *
        std::max(resonant ? 0.008 : 0, undamped * (IsGaseous(planet.kind) ? 0.02 : 0.06));
    if (axis_au * (1 + eccentricity) > widest_au) return;
    const double inclination = random.Unit() * kDegree;
    Body moon{
        .role = BodyRole::kMoon,
        .number = number,
        .parent = planet_index,
        .seed = random.Bits(),
        .orbit = DrawOrbit(axis_au, eccentricity, inclination, planet.mass_earth + mass, random),
        .mass_earth = mass};
    LayOnEquator(planet, moon.orbit);
    DescribeWorld({system, host, settings}, {}, moon);
    system.bodies.push_back(moon);
  }
}

}  // namespace farfield
