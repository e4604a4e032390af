#include "generate/galaxy/features.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"
#include "generate/galaxy/density.h"
#include "generate/galaxy/rules.h"
#include "generate/scatter/scatter.h"

namespace farfield {
namespace {

constexpr double kWander = DiscFeature::kWander;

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

// Where a rule's features start out in a tile, whose pattern stays within `most`.
std::vector<Position> StartsIn(const Box& tile, const Galaxy& galaxy, const DiscFeature& rule,
                               const Scatter& scatter, double abundance, float most) {
  const auto density = [&](double pattern) {
    const double richness = pattern / rule.full;
    return 0.8 * scatter.max_density() * std::min(richness * std::sqrt(richness) * abundance, 1.0);
  };
  const std::vector<Scatter::Survivor> survivors = scatter.SurvivorsIn(tile, density(most));
  std::vector<Vec3> places;
  places.reserve(survivors.size());
  for (const Scatter::Survivor& one : survivors) places.push_back(one.position - Position{});
  const std::vector<float> pattern = DiscPattern(galaxy, rule.follows, places);
  std::vector<Position> starts;
  for (size_t i = 0; i < survivors.size(); ++i) {
    if (survivors[i].level < density(pattern[i])) starts.push_back(survivors[i].position);
  }
  return starts;
}

// Adds the places among which a feature takes the best.
void AddTries(const DiscFeature& rule, double spacing, const Position& start, Random& random,
              std::vector<Vec3>& tries) {
  for (int i = 0; i < rule.tries; ++i) {
    Vec3& at = tries.emplace_back(start - Position{});
    if (rule.tries == 1) return;
    at[0] += spacing * random.Between(-kWander, kWander);
    at[1] += spacing * random.Between(-kWander, kWander);
  }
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

double FeatureMaker::reach_ly() const { return galaxy_.rules->feature_reach_ly * scale_; }

double FeatureMaker::height_ly() const {
  return galaxy_.rules->feature_height_ly * galaxy_.thickness * galaxy_.radius_ly / kUsualRadiusLy;
}

std::vector<Feature> FeatureMaker::InTile(int64_t x, int64_t y) const {
  std::vector<Feature> features;
  const Box tile = Cell{x, y, 0}.Bounds(tile_log2_ly());
  const Densities most = DiscCeiling(galaxy_, tile.low - Position{}, tile.high - Position{});
  for (const DiscFeature& rule : galaxy_.rules->disc_features) {
    const double spacing = rule.spacing * scale_;
    const Scatter scatter(RulesFor(galaxy_, rule.kind, 2, spacing));
    const size_t first = features.size();
    std::vector<Random> randoms;
    std::vector<Vec3> tries;
    for (const Position& start :
         StartsIn(tile, galaxy_, rule, scatter, abundance_, most[rule.follows])) {
      features.push_back(Addressed(rule.model, rule.kind, scatter, start));
      AddTries(rule, spacing, start, randoms.emplace_back(features.back().seed), tries);
    }
    const std::vector<float> heats = DiscPattern(galaxy_, rule.follows, tries);
    for (size_t i = 0; i < randoms.size(); ++i) {
      Feature& feature = features[first + i];
      Random& random = randoms[i];
      const float* own = &heats[i * rule.tries];
      const float* best = std::max_element(own, own + rule.tries);
      Vec3 at = tries[best - heats.data()];
      at[2] = random.Bell() * rule.height * galaxy_.thickness * galaxy_.radius_ly / kUsualRadiusLy;
      feature.centre = CentreOf(galaxy_, at, dimensions_);
      const double roll = random.Unit();
      const double growth = Pow(rule.most_radius / rule.least_radius, roll * roll);
      feature.radius_ly =
          static_cast<float>(std::round(rule.least_radius * growth * std::sqrt(scale_)));
      const double surroundings = std::clamp(std::sqrt(2 * *best / rule.full), 0.4, 1.8);
      Strengthen(feature, galaxy_, random.LogBetween(0.5, 1.6) * surroundings / growth);
    }
  }
  return features;
}

std::vector<Feature> FeatureMaker::OutsideDisc() const {
  Random galaxy_random(Hash(galaxy_.seed, "black hole"));
  const double size = galaxy_.radius_ly / kUsualRadiusLy;
  const bool elliptical = galaxy_.shape == Shape::kElliptical;
  // It grows in step with the bulge.
  const double bulge = elliptical ? 30 : std::max(galaxy_.bulge, 0.05F);
  const double mass = galaxy_.rules->black_hole_solar * size * size * size * bulge *
                      galaxy_random.LogBetween(0.8, 1.25);
  std::vector<Feature> features = {{.kind = FeatureKind::kBlackHole,
                                    .seed = galaxy_random.Bits(),
                                    .mass_solar = static_cast<float>(mass)}};
  if (galaxy_.shape == Shape::kPainted) return features;

  const Globulars& rule = galaxy_.rules->globulars;
  const Scatter scatter(
      RulesFor(galaxy_, FeatureKind::kGlobularCluster, dimensions_, rule.spacing_ly));
  const double core_ly = 0.13 * galaxy_.radius_ly;
  const double count = rule.count * size * std::sqrt(size) * (elliptical ? 4 : 1) * abundance_;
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
      Feature feature = Addressed(rule.model, FeatureKind::kGlobularCluster, scatter, at);
      Random random(feature.seed);
      feature.centre = CentreOf(galaxy_, at - Position{}, dimensions_);
      feature.radius_ly = static_cast<float>(
          std::round(random.LogBetween(rule.least_radius_ly, rule.most_radius_ly)));
      feature.concentration =
          static_cast<float>(random.LogBetween(rule.least_concentration, rule.most_concentration));
      Strengthen(feature, galaxy_, random.LogBetween(0.4, 1.6));
      features.push_back(feature);
    }
  }
  return features;
}

Box FeatureMaker::SectorBounds(FeatureKind kind, const Cell& sector) const {
  const double spacing =
      galaxy_.rules->disc_features.at(static_cast<size_t>(kind)).spacing * scale_;
  return sector.Bounds(Scatter(RulesFor(galaxy_, kind, 2, spacing)).sector_log2_ly());
}

}  // namespace farfield
