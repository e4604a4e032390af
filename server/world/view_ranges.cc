#include "world/view_ranges.h"

#include <algorithm>
#include <cmath>

#include "core/portable_math.h"
#include "search/outward.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// A system takes about as much memory as this many stars do in their columns.
constexpr double kStarsPerSystem = 400;

// At the most, on average over a box.
double DensityOfSites(const Generator& generator, int tier, const Box& box) {
  double sites = 0;
  for (const SiteField& field : generator.game().site_fields()) {
    if (kSiteTiers[field.tier()].chunk_log2_ly == generator.tiers()[tier].chunk_log2_ly)
      sites += field.Most(box);
  }
  return sites / std::max(generator.stars().scatter().Measure(box), 1.0);
}

bool HasSites(const Generator& generator, int tier) {
  return std::ranges::any_of(generator.game().site_fields(), [&](const SiteField& field) {
    return kSiteTiers[field.tier()].chunk_log2_ly == generator.tiers()[tier].chunk_log2_ly;
  });
}

// The size of the chunks that come within `range` of a point, on average over the point.
double Coverage(double width, double range, int dimensions) {
  if (dimensions == 2) return width * (width + 4 * range) + kPi * range * range;
  return width * width * (width + 6 * range) + kPi * range * range * (3 * width + range * 4 / 3);
}

bool HoldsStars(const v1::WorldInfo& world, int tier) {
  return tier < world.tiers_size() && world.tiers(tier).content() == kStarsContent;
}

// Players may make stars that are brighter than any generated one, so the last tier is never so.
bool IsTooDim(const GeneratedWorld& generated_world, const v1::View& view, int tier) {
  return HoldsStars(generated_world.Info(), tier + 1) &&
         generated_world.generator().tiers()[tier].luminosities.high <=
             FirstLuminosityStep(view.min_luminosity_solar());
}

bool IsCrowded(const GeneratedWorld& generated_world, const Position& position,
               const v1::View& view) {
  // The quick bound leaves clusters out, and none has so many stars in one chunk.
  constexpr double kClusterStars = 250'000;
  const double most = view.star_budget() / 2.0;
  std::vector<std::pair<Box, LuminosityRange>> chunks;
  double bound = kClusterStars;
  for (int tier = 0; HoldsStars(generated_world.Info(), tier); ++tier) {
    if (AskedRange(generated_world, view, tier) == 0) continue;
    const int width_log2_ly = std::ilogb(generated_world.Info().tiers(tier).chunk_ly());
    const auto& [box, range] =
        chunks.emplace_back(Cell::Of(position, width_log2_ly).Bounds(width_log2_ly),
                            generated_world.generator().tiers()[tier].luminosities);
    bound += generated_world.generator().stars().Most(box, range.low);
  }
  if (bound <= most) return false;
  double stars = 0;
  StarBatch batch;
  return std::ranges::any_of(chunks, [&](const auto& chunk) {
    generated_world.generator().stars().Generate(chunk.first, chunk.second, batch);
    return (stars += static_cast<double>(batch.count)) > most;
  });
}

}  // namespace

double AskedRange(const GeneratedWorld& generated_world, const v1::View& view, int tier) {
  const v1::Tier& of = generated_world.Info().tiers(tier);
  if (of.content() == kSystemsContent) return view.scan_ly();
  if (of.content() == kSitesContent && !HasSites(generated_world.generator(), tier)) return 0;
  return IsTooDim(generated_world, view, tier) ? 0 : view.distance_ly() * of.range_factor();
}

RangePlan PlanRanges(const GeneratedWorld& generated_world, const Position& position,
                     const v1::View& view) {
  const v1::WorldInfo& world = generated_world.Info();
  const auto stars_within = [&](int tier, double range_ly) {
    const double width = world.tiers(tier).chunk_ly();
    if (world.tiers(tier).content() == kSitesContent) {
      return kStarsPerSite *
             DensityOfSites(generated_world.generator(), tier,
                            Box::Around(position, range_ly + width)) *
             Coverage(width, range_ly, static_cast<int>(world.dimensions()));
    }
    const double sampled_ly = std::min(range_ly + 0.7 * width, GalaxyField::kGapLy / 2);
    return generated_world.generator().stars().MeanDensity(
               position, sampled_ly,
               HoldsStars(world, tier) ? generated_world.generator().tiers()[tier].luminosities
                                       : LuminosityRange()) *
           Coverage(width, range_ly, static_cast<int>(world.dimensions()));
  };

  v1::ViewComplete plan;
  // What is nearest stays, whatever its tier's share.
  const auto shrink = [&](int tier, double most_stars) {
    double range = 0;
    double step = plan.range_ly(tier);
    for (int halving = 0; halving < 8; ++halving) {
      step /= 2;
      if (stars_within(tier, range + step) <= most_stars) range += step;
    }
    const double least_ly = HoldsStars(world, tier) ? LeastRangeLy(world) : world.sector_ly() / 4;
    plan.set_range_ly(tier, std::max(range, std::min(least_ly, plan.range_ly(tier))));
    plan.set_shrunk(true);
  };
  std::vector<std::pair<double, int>> needs;
  for (int tier = 0; tier < world.tiers_size(); ++tier) {
    const double asked = AskedRange(generated_world, view, tier);
    plan.add_range_ly(std::min(asked, kMaxRangeChunks * world.tiers(tier).chunk_ly()));
    if (plan.range_ly(tier) < asked) plan.set_shrunk(true);
    if (asked == 0) continue;
    if (HoldsStars(world, tier) || world.tiers(tier).content() == kSitesContent)
      needs.emplace_back(stars_within(tier, plan.range_ly(tier)), tier);
    const double most_systems = view.star_budget() / kStarsPerSystem;
    if (world.tiers(tier).content() == kSystemsContent &&
        stars_within(tier, plan.range_ly(tier)) > most_systems)
      shrink(tier, most_systems);
  }

  std::ranges::sort(needs);
  double budget = view.star_budget();
  for (size_t i = 0; i < needs.size(); ++i) {
    const auto [need, tier] = needs[i];
    const double share = budget / static_cast<double>(needs.size() - i);
    if (need > share) shrink(tier, share);
    budget -= std::min(need, share);
  }
  return {std::move(plan), IsCrowded(generated_world, position, view)};
}

StarCube PlanCube(const GeneratedWorld& generated_world, const Position& position,
                  const v1::View& view) {
  int dimmest = 0;
  while (IsTooDim(generated_world, view, dimmest)) ++dimmest;
  int brightest = dimmest;
  while (HoldsStars(generated_world.Info(), brightest + 1)) ++brightest;
  const double widest_ly = generated_world.Info().tiers(brightest).chunk_ly();
  const size_t budget = view.star_budget();
  StarCube cube{position, 1};
  StarBatch batch;
  while (true) {
    generated_world.generator().stars().Generate(
        cube.bounds().Intersect(generated_world.generator().stars().bounds()),
        {generated_world.generator().tiers()[dimmest].luminosities.low}, batch);
    if (batch.count > budget) break;
    if (cube.half_width_ly >= widest_ly) return cube;
    // It aims a little past the budget, so that the last step makes few stars in vain.
    const double room = 1.3 * static_cast<double>(budget) / static_cast<double>(batch.count + 1);
    cube.half_width_ly *= std::clamp(std::cbrt(room), 1.1, 2.0);
  }
  const Offsets offsets(batch, position);
  std::vector<double> reaches(batch.count);
  for (size_t row = 0; row < batch.count; ++row) {
    const Vec3 offset = offsets[row];
    reaches[row] = std::max({std::abs(offset[0]), std::abs(offset[1]), std::abs(offset[2])});
  }
  const auto first_outside = reaches.begin() + static_cast<ptrdiff_t>(budget);
  std::ranges::nth_element(reaches, first_outside);
  cube.half_width_ly = (*std::max_element(reaches.begin(), first_outside) + *first_outside) / 2;
  return cube;
}

}  // namespace farfield
