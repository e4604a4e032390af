#include "generate/tiers.h"

#include <array>
#include <cmath>

#include "core/kinds.h"
#include "generate/game/site_field.h"

namespace farfield {
namespace {

struct StarTier {
  double min_luminosity_solar;
  // Over the first tier's.
  int chunk_doublings;
  double range_factor;
};
// Near the Sun, a chunk of any tier holds up to a few hundred stars. Those of the widest chunks
// take the most bytes, so longer ranges would raise the mean past 16 a star.
constexpr auto kStarTiers = std::to_array<StarTier>({
    {0, 0, 1},
    {0.1, 1, 1.5},
    {1, 1, 2},
    {10, 2, 4},
    {100, 3, 6},
    {1e3, 3, 10},
    {1e4, 4, 18},
    {1e5, 5, 32},
});

int FirstChunkLog2Ly(const GalaxySettings& galaxy) {
  constexpr double kMostStars = 2000;
  int log2_ly = 4;
  while (log2_ly < 9 &&
         std::ldexp(galaxy.density_per_ly3, (log2_ly + 1) * galaxy.dimensions) < kMostStars)
    ++log2_ly;
  return log2_ly;
}

}  // namespace

std::vector<Tier> TiersOf(const StarField& stars) {
  const GalaxySettings& galaxy = stars.galaxy_field().settings();
  std::vector<Tier> tiers;
  for (const StarTier& tier : kStarTiers) {
    const int low = FirstLuminosityStep(tier.min_luminosity_solar);
    if (!tiers.empty()) tiers.back().luminosities.high = low;
    tiers.push_back({kStarsContent,
                     FirstChunkLog2Ly(galaxy) + tier.chunk_doublings,
                     tier.range_factor,
                     tier.min_luminosity_solar,
                     {low}});
  }
  if (galaxy.shape != Shape::kUniform) {
    Tier& features = tiers.emplace_back(Tier{kFeaturesContent, 13, 80});
    for (const FeatureWords& words : kFeatureWords) features.kinds.push_back(words.kind);
    tiers.push_back({.content = kGalaxiesContent,
                     .chunk_log2_ly = 23,
                     .range_factor = 80000,
                     .kinds = {kGalaxyKind}});
  }
  // At most about 120 stars fit in such a chunk.
  tiers.push_back({kSystemsContent, stars.scatter().sector_log2_ly() + 4});
  for (const SiteTier& tier : kSiteTiers)
    tiers.push_back({kSitesContent, tier.chunk_log2_ly, tier.range_factor});
  return tiers;
}

}  // namespace farfield
