#include "generate/system/home.h"

#include <cmath>

#include "generate/system/filters.h"
#include "generate/system/generate.h"
#include "generate/system/spawn.h"

namespace farfield {
namespace {

// With the usual settings, one Sun-like star in 37 has an Earth.
constexpr int kMostTries = 2000;

// From 1 for a habitable planet, and 0 for one with no ground to start on.
double Homeliness(const Body& planet) {
  return HasSurface(planet.kind) ? 0.5 + planet.habitability : 0;
}

}  // namespace

Home FindHome(const StarField& stars, const SystemSettings& settings) {
  const uint64_t seed = stars.galaxy_field().seed();
  Home home{stars.galaxy_field().spawn_site()};
  double best = -1;
  int tries = 0;
  FindSpawnStar(stars, [&](const Star& star) {
    const Cell sector = Cell::Of(star.position, stars.scatter().sector_log2_ly());
    if (const std::optional<std::string> earth = FindHomePlanet(seed, sector, star, settings)) {
      home = {star.position, sector, *earth};
      return true;
    }
    // The settings may allow no life, or no planets at all.
    const auto offer = [&](const std::string& planet, double score) {
      if (score <= best) return;
      best = score;
      home = {star.position, sector, planet};
    };
    offer("", 0);
    const System system = GenerateSystem(seed, sector, star, settings, SystemDepth::kPlanets);
    for (const Body& planet : system.Of(BodyRole::kPlanet))
      offer(BodySuffix(system, planet), Homeliness(planet));
    return ++tries == kMostTries;
  });
  return home;
}

}  // namespace farfield
