// Systems a CPU second, for the mix of stars near the Sun and for the fullest common kind.

#include <benchmark/benchmark.h>

#include "generate/system/filters.h"
#include "tests/generate/system/sample.h"

namespace farfield {
namespace {

Star SunlikeStar(Random& random) {
  Star star = DwarfOfMass(random.Between(0.88, 1.06));
  const double luck = random.Unit();
  star.star_count = 1 + (luck > 0.56) + (luck > 0.89) + (luck > 0.97);
  return star;
}

std::vector<Star> Draw(Star (*draw)(Random&)) {
  Random random(1);
  std::vector<Star> stars(4096);
  for (Star& star : stars) star = draw(random);
  return stars;
}

// Every system is new: no sector is asked for twice.
void Systems(benchmark::State& state, Star (*draw)(Random&), SystemDepth depth) {
  const std::vector<Star> stars = Draw(draw);
  int64_t n = 0;
  size_t bodies = 0;
  for (auto _ : state) {
    const System system =
        GenerateSystem(1, NthSector(n), stars[n % stars.size()], NewestSystems(), depth);
    bodies += system.bodies.size();
    ++n;
  }
  state.SetItemsProcessed(n);
  state.counters["bodies_each"] = static_cast<double>(bodies) / static_cast<double>(n);
}
BENCHMARK_CAPTURE(Systems, local, LocalStar, SystemDepth::kEverything);
BENCHMARK_CAPTURE(Systems, sunlike, SunlikeStar, SystemDepth::kEverything);
BENCHMARK_CAPTURE(Systems, local_planets_only, LocalStar, SystemDepth::kPlanets);
BENCHMARK_CAPTURE(Systems, local_stars_only, LocalStar, SystemDepth::kStars);

void HomePlanetSearch(benchmark::State& state) {
  const std::vector<Star> stars = Draw(LocalStar);
  int64_t n = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(FindHomePlanet(1, NthSector(n), stars[n % stars.size()]));
    ++n;
  }
  state.SetItemsProcessed(n);
}
BENCHMARK(HomePlanetSearch);

}  // namespace
}  // namespace farfield
