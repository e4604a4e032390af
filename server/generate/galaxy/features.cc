#include "galaxy/features.h"

#include <algorithm>
#include <cmath>

#include "core/best_of_n.h"
#include "core/random.h"
#include "core/scatter.h"
#include "galaxy/density.h"

namespace farfield {
namespace {

// Best of N moves a feature by up to this share of its spacing along each axis.
constexpr double kWander = 0.25;

// Lengths are in light years, for a galaxy of up to the usual radius.
struct DiscRule {
  FeatureKind kind;
  double spacing;
  // They follow this population's pattern, and are as close as they can be where it reaches `full`.
  Population follows;
  double full;
  // Above 1, each moves to the best of this many places on that pattern.
  int tries;
  double height;
  double least_radius, most_radius;
  // Its strength at the centre, for one of the least radius; larger ones are thinner.
  Feature model;
};

// clang-format off
constexpr auto kDiscRules = std::to_array<DiscRule>({
    {FeatureKind::kDustCloud, 260, kYoung, 5, 3, 110, 80, 480,
     {.raggedness = 1.1F, .concentration = 2, .adds = {4e-5F, 0, 0, 0}, .dust = 0.022F}},
    {FeatureKind::kNebula, 300, kNewborn, 13, 6, 50, 60, 420,
     {.raggedness = 0.9F, .concentration = 4, .adds = {1.2e-3F, 0, 0, 0}, .glow = 2.4F}},
    {FeatureKind::kYoungRegion, 380, kNewborn, 9, 6, 50, 200, 680,
     {.raggedness = 0.8F, .concentration = 2, .adds = {6e-4F, 9e-4F, 0, 0}}},
    {FeatureKind::kOpenCluster, 190, kYoung, 5, 1, 170, 22, 70,
     {.raggedness = 0.25F, .concentration = 22, .adds = {0, 0.5F, 0, 0}}},
    {FeatureKind::kVoid, 1500, kDisc, 1.5, 1, 120, 380, 950,
     {.raggedness = 0.5F, .clears = 0.95F}},
});
// clang-format on
constexpr double kMostReach = 1000;
constexpr double kMostHeight = 600;
static_assert(std::ranges::all_of(kDiscRules, [](const DiscRule& rule) {
  const double wander = rule.tries > 1 ? kWander * rule.spacing : 0;
  return rule.most_radius + wander < kMostReach && 3.5 * rule.height < kMostHeight;
}));

ScatterRules RulesFor(const Galaxy& galaxy, FeatureKind kind, int dimensions, double spacing_ly) {
  return {.seed = Hash(Hash(galaxy.seed, "features"), static_cast<int>(kind)),
          .dimensions = dimensions,
          .min_distance_ly = spacing_ly,
          .interference_ly = 1.5 * spacing_ly};
}

Feature Addressed(Feature feature, FeatureKind kind, const Scatter& scatter, const Position& at) {
  feature.kind = kind;
  feature.sector = Cell::Of(at, scatter.sector_log2_ly());
  feature.seed =
      Hash(scatter.rules().seed, feature.sector[0], feature.sector[1], feature.sector[2]);
  return feature;
}

Quanta CentreOf(const Galaxy& galaxy, const Vec3& own_ly, int dimensions) {
  const Quanta centre = galaxy.QuantaOf(galaxy.centre + galaxy.ToWorld(own_ly));
  return {centre[0], centre[1], dimensions == 2 ? 0 : centre[2]};
}

void Strengthen(Feature& feature, const Galaxy& galaxy, double factor) {
  for (float& density : feature.adds) {
    density *= static_cast<float>(factor * galaxy.density / kLocalDensity);
  }
  feature.dust *= static_cast<float>(factor * galaxy.dust);
  feature.glow *= static_cast<float>(factor);
}

}  // namespace

float Feature::Ceiling(float distance_ly) const {
  const float squared = distance_ly * distance_ly / (radius_ly * radius_ly);
  if (!(squared < 1)) return 0;
  const float core = 1 + squared * concentration;
  return (1 - squared) * (1 - squared) / (core * std::sqrt(core));
}

FeatureMaker::FeatureMaker(const Galaxy& galaxy, const GalaxySettings& settings)
    : galaxy_(galaxy),
      dimensions_(settings.dimensions),
      abundance_(settings.features),
      scale_(std::max(galaxy.radius_ly / kUsualRadiusLy, 1.0)) {}

int FeatureMaker::tile_log2_ly() const { return 12 + std::ilogb(scale_); }

double FeatureMaker::reach_ly() const { return kMostReach * scale_; }

double FeatureMaker::height_ly() const {
  return kMostHeight * galaxy_.thickness * galaxy_.radius_ly / kUsualRadiusLy;
}

std::vector<Feature> FeatureMaker::InTile(int64_t x, int64_t y) const {
  std::vector<Feature> features;
  const Box tile = Cell{x, y, 0}.Bounds(tile_log2_ly());
  const Densities most = DiscCeiling(galaxy_, tile.low - Position{}, tile.high - Position{});
  for (const DiscRule& rule : kDiscRules) {
    const double spacing = rule.spacing * scale_;
    const Scatter scatter(RulesFor(galaxy_, rule.kind, 2, spacing));
    const auto heat = [&](const Vec3& at) { return DiscPattern(galaxy_, at)[rule.follows]; };
    const auto density = [&](double pattern) {
      const double richness = pattern / rule.full;
      return 0.8 * scatter.max_density() *
             std::min(richness * std::sqrt(richness) * abundance_, 1.0);
    };
    const auto wanted = [&](const Position& at) { return density(heat(at - Position{})); };
    for (const Position& start : scatter.Place(tile, density(most[rule.follows]), wanted)) {
      Feature feature = Addressed(rule.model, rule.kind, scatter, start);
      Random random(feature.seed);
      const auto nearby = [&] {
        Vec3 at = start - Position{};
        at[0] += spacing * random.Between(-kWander, kWander);
        at[1] += spacing * random.Between(-kWander, kWander);
        return at;
      };
      Vec3 at = rule.tries > 1 ? BestOfN(rule.tries, nearby, heat) : start - Position{};
      at[2] = random.Bell() * rule.height * galaxy_.thickness * galaxy_.radius_ly / kUsualRadiusLy;
      feature.centre = CentreOf(galaxy_, at, dimensions_);
      const double roll = random.Unit();
      const double growth = Pow(rule.most_radius / rule.least_radius, roll * roll);
      feature.radius_ly =
          static_cast<float>(std::round(rule.least_radius * growth * std::sqrt(scale_)));
      const double surroundings = std::clamp(std::sqrt(2 * heat(at) / rule.full), 0.4, 1.8);
      Strengthen(feature, galaxy_, random.LogBetween(0.5, 1.6) * surroundings / growth);
      features.push_back(feature);
    }
  }
  return features;
}

std::vector<Feature> FeatureMaker::OutsideDisc() const {
  Random galaxy_random(Hash(galaxy_.seed, "black hole"));
  const double size = galaxy_.radius_ly / kUsualRadiusLy;
  const bool elliptical = galaxy_.shape == Shape::kElliptical;
  // Four million suns in the Milky Way, and in step with the bulge elsewhere.
  const double bulge = elliptical ? 30 : std::max(galaxy_.bulge, 0.05F);
  const double mass = 4.2e6 * size * size * size * bulge * galaxy_random.LogBetween(0.8, 1.25);
  std::vector<Feature> features = {{.kind = FeatureKind::kBlackHole,
                                    .seed = galaxy_random.Bits(),
                                    .mass_solar = static_cast<float>(mass)}};
  if (galaxy_.shape == Shape::kPainted) return features;

  // About 150 in the Milky Way, most of them within the Sun's orbit.
  const Scatter scatter(RulesFor(galaxy_, FeatureKind::kGlobularCluster, dimensions_, 700));
  const double core_ly = 0.13 * galaxy_.radius_ly;
  const double count = 170 * size * std::sqrt(size) * (elliptical ? 4 : 1) * abundance_;
  const double peak = count / (dimensions_ == 2 ? kPi : kPi * kPi * core_ly) / (core_ly * core_ly);
  const double edge_ly = galaxy_.extent_ly() * 0.8;
  const auto at_distance = [&](double ly) {
    const double falling = 1 + ly * ly / (core_ly * core_ly);
    return ly < edge_ly ? peak / (falling * falling) : 0;
  };
  const auto wanted = [&](const Position& at) { return at_distance(Length(at - Position{})); };
  const int cube_log2_ly = std::ilogb(edge_ly) - 1;
  for (int cube = 0; cube < 8 * 8 * 8; ++cube) {
    const Box box = Cell{cube % 8 - 4, cube / 8 % 8 - 4, cube / 64 - 4}.Bounds(cube_log2_ly);
    for (const Position& at : scatter.Place(box, at_distance(box.DistanceLy({})), wanted)) {
      Feature feature = Addressed({.raggedness = 0.12F, .adds = {0, 0, 0, 1.5F}},
                                  FeatureKind::kGlobularCluster, scatter, at);
      Random random(feature.seed);
      feature.centre = CentreOf(galaxy_, at - Position{}, dimensions_);
      feature.radius_ly = static_cast<float>(std::round(random.LogBetween(90, 240)));
      feature.concentration = static_cast<float>(random.LogBetween(70, 220));
      Strengthen(feature, galaxy_, random.LogBetween(0.4, 1.6));
      features.push_back(feature);
    }
  }
  return features;
}

Box FeatureMaker::SectorBounds(FeatureKind kind, const Cell& sector) const {
  const double spacing = kDiscRules.at(static_cast<size_t>(kind)).spacing * scale_;
  return sector.Bounds(Scatter(RulesFor(galaxy_, kind, 2, spacing)).sector_log2_ly());
}

}  // namespace farfield
