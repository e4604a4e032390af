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

struct MoonDraws {
  double mass_earth;
  // Over the axis of the moon before.
  double axis_ratio;
  // From 0 to 1.
  double ovalness;
  double inclination;
  uint64_t seed, angles;
};

// No draw depends on where a moon lies, so the processor can work on several moons at once.
std::array<MoonDraws, kMaxMoonsPerPlanet> DrawMoons(const Body& planet, const Brood& brood,
                                                    Random& random) {
  std::array<MoonDraws, kMaxMoonsPerPlanet> moons;
  for (int i = 0; i < brood.count; ++i) {
    MoonDraws& moon = moons[i];
    moon.mass_earth = planet.mass_earth * brood.mass_share * Exp(0.8 * random.Bell());
    // Now and then a giant has caught a whole planet.
    if (planet.kind == BodyKind::kGasGiant && random.Chance(0.02))
      moon.mass_earth = std::min(random.Between(0.1, 1.2), planet.mass_earth / 300);
    if (i > 0) {
      const double spacing = random.Between(kLeastSpacing + 2, 22);
      const double hill_share =
          HillShare(moons[i - 1].mass_earth + moon.mass_earth, planet.mass_earth);
      moon.axis_ratio = std::max(1.35, AxisRatio(spacing, hill_share));
    }
    moon.ovalness = random.Unit();
    moon.inclination = random.Unit() * kDegree;
    moon.seed = random.Bits();
    moon.angles = random.Bits();
  }
  return moons;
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

// Adds a planet's moons with their masses and orbits.
void PlaceMoons(const OrbitHost& host, int planet_index, const SystemSettings& settings,
                System& system) {
  // A planet that its star has braked drags its moons down.
  if (system.bodies[planet_index].spin_hours > 100 || system.bodies[planet_index].tidally_locked) {
    return;
  }
  // So that adding the moons cannot move their planet.
  if (system.bodies.size() + kMaxMoonsPerPlanet > system.bodies.capacity())
    system.bodies.reserve(2 * system.bodies.size() + kMaxMoonsPerPlanet);
  const Body& planet = system.bodies[planet_index];
  Random random(Hash(planet.seed, "moons"));
  const Brood brood = DrawBrood(planet, settings, random);
  if (brood.count == 0) return;
  const double widest_au = kWidestShareOfHill * planet.orbit.PeriapsisAu() *
                           HillShare(planet.mass_earth, host.mass_earth);
  const double roche_au = RocheLimit(planet.mass_earth) / kEarthRadiiPerAu;
  // Tides make close orbits round, unless moons in resonance keep pulling them out, as Io's do.
  const bool resonant = brood.count > 1 && random.Chance(0.25);
  const std::array<MoonDraws, kMaxMoonsPerPlanet> draws = DrawMoons(planet, brood, random);
  double axis_au = brood.first_distance * roche_au;
  for (int i = 0; i < brood.count; ++i) {
    const double mass = draws[i].mass_earth;
    if (i > 0) axis_au *= draws[i].axis_ratio;
    const double undamped = Squared(Squared(std::min(1.0, axis_au / (12 * roche_au))));
    const double eccentricity =
        draws[i].ovalness *
        std::max(resonant ? 0.008 : 0, undamped * (IsGaseous(planet.kind) ? 0.02 : 0.06));
    if (axis_au * (1 + eccentricity) > widest_au) return;
    Body& moon = AddBlank(BodyRole::kMoon, i + 1, planet_index, system);
    moon.seed = draws[i].seed;
    moon.orbit = OrbitFrom(draws[i].angles, axis_au, eccentricity, draws[i].inclination,
                           planet.mass_earth + mass);
    moon.mass_earth = mass;
    LayOnEquator(planet, moon.orbit);
  }
}

}  // namespace

void AddMoons(const PlanetDisc& disc, const SystemSettings& settings, System& system) {
  const size_t first = system.bodies.size();
  for (size_t planet = disc.first_planet; planet < disc.planets_end; ++planet)
    PlaceMoons(disc.host, static_cast<int>(planet), settings, system);
  DescribeWorlds({system, disc.host, settings}, kNothingKnown,
                 std::span(system.bodies).subspan(first));
}

}  // namespace farfield
