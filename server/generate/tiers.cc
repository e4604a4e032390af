#include "world/tiers.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "galaxy/features.h"
#include "wire/convert.h"

namespace farfield {
namespace {

struct StarTier {
  double min_luminosity_solar;
  double chunk_factor;
  double range_factor;
};
// Near the Sun, a chunk of any tier holds up to a few hundred stars. Those of the widest chunks
// take the most bytes, so longer ranges would raise the mean past 16 a star.
constexpr auto kStarTiers = std::to_array<StarTier>({
    {0, 1, 1},
    {0.1, 2, 1.5},
    {1, 2, 2},
    {10, 4, 4},
    {100, 8, 6},
    {1e3, 8, 10},
    {1e4, 16, 18},
    {1e5, 32, 32},
});

}  // namespace

void AddTiers(const GalaxySettings& galaxy, v1::WorldInfo& world) {
  constexpr double kMostStars = 2000;
  double width = 16;
  while (width < 512 &&
         galaxy.density_per_ly3 * (4 * width * width * (galaxy.dimensions == 2 ? 1 : 2 * width)) <
             kMostStars)
    width *= 2;
  const auto add = [&](std::string_view content, double chunk_ly,
                       double range_factor) -> v1::Tier& {
    v1::Tier& tier = *world.add_tiers();
    tier.set_content(std::string(content));
    tier.set_chunk_ly(chunk_ly);
    tier.set_range_factor(range_factor);
    return tier;
  };
  for (const StarTier& tier : kStarTiers) {
    add(kStarsContent, width * tier.chunk_factor, tier.range_factor)
        .set_min_luminosity_solar(tier.min_luminosity_solar);
  }
  if (galaxy.shape == Shape::kUniform) return;
  v1::Tier& features = add(kFeaturesContent, 8192, 80);
  for (const FeatureWords& words : kFeatureWords) features.add_kinds(std::string(words.kind));
  add(kGalaxiesContent, 1 << 23, 80000).add_kinds(std::string(kGalaxyKind));
}

// At most about 120 stars fit in such a chunk.
void AddSystemsTier(v1::WorldInfo& world) {
  v1::Tier& tier = *world.add_tiers();
  tier.set_content(std::string(kSystemsContent));
  tier.set_chunk_ly(16 * world.sector_ly());
}

}  // namespace farfield
