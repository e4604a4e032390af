// The spawn's night sky against the Earth's. It prints what it counted, for docs/generation.md.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>

#include "core/hash.h"
#include "generate/galaxy/spectral.h"
#include "search/sky.h"

namespace farfield {
namespace {

// The real counts are from Hipparcos (ESA 1997).
TEST(RealSky, HasAsManyStarsOfEachMagnitudeAndClass) {
  constexpr int kSeeds = 40;
  const std::map<double, double> real_counts = {{2, 49},   {3, 177},  {4, 516},
                                                {5, 1620}, {6, 4995}, {6.5, 8870}};
  const std::map<char, double> real_per_cents = {{'O', 0.7},  {'B', 20.9}, {'A', 20.0}, {'F', 12.8},
                                                 {'G', 12.8}, {'K', 26.2}, {'M', 6.3}};
  std::map<double, double> counts;
  std::map<char, double> classes;
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    const GalaxyField galaxy(Hash(seed, "sky"), {.rules = &GalaxyRulesOf(kGalaxyVersion)});
    Budget budget(1e12, "");
    for (const SeenStar& seen :
         GeneratedSky(StarField(galaxy, {}), galaxy.spawn_site(), 6.5, budget)) {
      for (const auto& [limit, real] : real_counts) counts[limit] += seen.magnitude <= limit;
      classes[SpectralTypes()[seen.star.type][0]] += seen.magnitude <= 6;
    }
  }
  for (const auto& [limit, real] : real_counts) {
    fmt::print("to magnitude {}: {:.0f} (real {})\n", limit, counts[limit] / kSeeds, real);
    // So few are brighter than 4 that the real count is itself that uncertain.
    EXPECT_NEAR(counts[limit] / kSeeds / real, 1, limit < 4 ? 0.15 : 0.1) << limit;
  }
  for (const auto& [letter, real] : real_per_cents) {
    const double per_cent = 100 * classes[letter] / counts[6];
    fmt::print("{}: {:.1f}% (real {})\n", letter, per_cent, real);
    EXPECT_NEAR(per_cent / real, 1, letter == 'O' ? 0.33 : 0.1) << letter;
  }
}

}  // namespace
}  // namespace farfield
