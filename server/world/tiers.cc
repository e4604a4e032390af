#include "world/tiers.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/portable_math.h"
#include "wire/convert.h"
#include "world/cosmos.h"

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

// A system takes about as much memory as this many stars do in their columns.
constexpr double kStarsPerSystem = 400;

// The size of the chunks that come within `range` of a point, on average over the point.
double Coverage(double width, double range, int dimensions) {
  if (dimensions == 2) return width * (width + 4 * range) + kPi * range * range;
  return width * width * (width + 6 * range) + kPi * range * range * (3 * width + range * 4 / 3);
}

}  // namespace

void AddTiers(const GalaxySettings& galaxy, v1::WorldInfo& world) {
  constexpr double kMostStars = 2000;
  double width = 16;
  while (width < 512 &&
         galaxy.density_per_ly3 * Coverage(2 * width, 0, galaxy.dimensions) < kMostStars)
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

v1::ViewComplete PlanRanges(const Cosmos& cosmos, const Position& position, const v1::View& view) {
  const v1::WorldInfo& world = cosmos.Info();
  const auto stars_within = [&](int tier, double range_ly) {
    const double width = world.tiers(tier).chunk_ly();
    const double sampled_ly = std::min(range_ly + 0.7 * width, Universe::kGapLy / 2);
    const bool systems = world.tiers(tier).content() == kSystemsContent;
    return cosmos.stars().MeanDensity(position, sampled_ly,
                                      systems ? LuminosityRange() : cosmos.LuminositiesOf(tier)) *
           Coverage(width, range_ly, static_cast<int>(world.dimensions()));
  };

  v1::ViewComplete plan;
  const auto shrink = [&](int tier, double most_stars) {
    double range = 0;
    double step = plan.range_ly(tier);
    for (int halving = 0; halving < 8; ++halving) {
      step /= 2;
      if (stars_within(tier, range + step) <= most_stars) range += step;
    }
    plan.set_range_ly(tier, range);
    plan.set_shrunk(true);
  };
  std::vector<std::pair<double, int>> needs;
  const int floor = FirstLuminosityStep(view.min_luminosity_solar());
  for (int tier = 0; tier < world.tiers_size(); ++tier) {
    const bool stars = world.tiers(tier).content() == kStarsContent;
    // Players may make stars that are brighter than any generated one.
    const bool too_dim =
        stars && tier + 1 < int{kStarTiers.size()} && cosmos.LuminositiesOf(tier).high <= floor;
    const bool systems = world.tiers(tier).content() == kSystemsContent;
    const double asked = systems   ? view.scan_ly()
                         : too_dim ? 0
                                   : view.distance_ly() * world.tiers(tier).range_factor();
    plan.add_range_ly(std::min(asked, kMaxRangeChunks * world.tiers(tier).chunk_ly()));
    if (plan.range_ly(tier) < asked) plan.set_shrunk(true);
    if (stars && !too_dim) needs.emplace_back(stars_within(tier, plan.range_ly(tier)), tier);
    const double most_systems = view.star_budget() / kStarsPerSystem;
    if (systems && asked > 0 && stars_within(tier, plan.range_ly(tier)) > most_systems)
      shrink(tier, most_systems);
  }

  std::ranges::sort(needs);
  double budget = view.star_budget();
  for (size_t i = 0; i < needs.size(); ++i) {
    auto [need, tier] = needs[i];
    const double share = budget / static_cast<double>(needs.size() - i);
    if (need > share) {
      shrink(tier, share);
      need = plan.range_ly(tier) > 0 ? share : 0;
    }
    budget -= need;
  }
  return plan;
}

}  // namespace farfield
