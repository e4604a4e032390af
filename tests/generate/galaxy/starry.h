#pragma once

#include <algorithm>
#include <vector>

#include "generate/galaxy/star_field.h"

namespace farfield {

inline GalaxySettings UniformGalaxy(int dimensions = 3) {
  return {.shape = Shape::kUniform, .dimensions = dimensions, .density_per_ly3 = 0.0035};
}

// Galaxies and their stars.
struct Starry {
  explicit Starry(uint64_t seed, const GalaxySettings& galaxy = {}, const StarSettings& stars = {})
      : galaxy_field(seed, Newest(galaxy)), field(galaxy_field, stars) {}

  // The golden hashes hold the older ones.
  static GalaxySettings Newest(GalaxySettings galaxy) {
    galaxy.rules = &GalaxyRulesOf(kGalaxyVersion);
    return galaxy;
  }

  // Sorted by position.
  std::vector<Star> In(const Box& box, LuminosityRange range = {}) const {
    StarBatch batch;
    field.Generate(box, range, batch);
    std::vector<Star> stars;
    for (size_t row = 0; row < batch.count; ++row) stars.push_back(batch[row]);
    std::ranges::sort(stars, {}, &Star::position);
    return stars;
  }

  // The home galaxy's, the largest first.
  std::vector<Feature> Features(FeatureKind kind) const {
    const FeatureList list = galaxy_field.FeaturesTouching(home(), Box::Around({}, 1e6));
    std::vector<Feature> found;
    for (const Feature* feature : list.features) {
      if (feature->kind == kind) found.push_back(*feature);
    }
    std::ranges::stable_sort(found, std::greater(), &Feature::radius_ly);
    return found;
  }

  const Galaxy& home() const { return *galaxy_field.home(); }

  GalaxyField galaxy_field;
  StarField field;
};

// `stars` must be sorted by position.
inline double ClosestPair(const std::vector<Star>& stars) {
  double closest = 1e9;
  for (size_t i = 0; i < stars.size(); ++i) {
    for (size_t j = i + 1;
         j < stars.size() && ToLy(stars[j].position[0] - stars[i].position[0]) < closest; ++j) {
      closest = std::min(closest, Length(stars[j].position - stars[i].position));
    }
  }
  return closest;
}

template <typename Test>
double ShareOf(const std::vector<Star>& stars, const Test& test) {
  return static_cast<double>(std::ranges::count_if(stars, test)) /
         static_cast<double>(stars.size());
}

}  // namespace farfield
