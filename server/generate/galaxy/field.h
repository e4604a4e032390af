#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "generate/galaxy/density.h"
#include "generate/galaxy/galaxy_field.h"
#include "generate/scatter/scatter.h"

namespace farfield {

// The density of stars, narrowed to a box as Scatter::Cover wants it. Its range is that of the
// stars in one band of luminosity and in all brighter ones.
class Field {
 public:
  enum class Detail { kSmooth, kWithFeatures };

  // Densities are cut to `cap`.
  Field(const GalaxyField& galaxy_field, int band, double cap, Detail detail)
      : galaxy_field_(&galaxy_field), band_(band), cap_(cap), detail_(detail) {}

  // `box` must lie inside the last one.
  Field Within(const Box& box) const;
  const DensityRange& range() const { return range_; }
  // The same as Within, but in a galaxy it leaves the range empty.
  Field Narrowed(const Box& box) const;

  // Null outside galaxies, and for a box that is wider than kWidestLy.
  const Galaxy* galaxy() const { return galaxy_ ? &galaxy_->first : nullptr; }
  Features features() const { return features_; }
  // Of each population, in the range.
  const Densities& shares() const { return galaxy_field_->populations().share_down_to[band_]; }
  double cap() const { return cap_; }

  // These need a box that is no wider than kWidestLy.
  static constexpr double kWidestLy = 32768;
  void Evaluate(const Points& points, DensityColumns& densities) const;
  Densities At(const Position& position) const;

 private:
  void Bound(const Box& box);
  Densities Uniform() const;
  double DownToBand(const Densities& densities) const {
    return galaxy_field_->populations().DensityDownTo(band_, densities);
  }

  const GalaxyField* galaxy_field_;
  int band_;
  double cap_;
  Detail detail_;
  DensityRange range_;
  // Set once the box is too small to touch two galaxies.
  std::shared_ptr<const std::pair<Galaxy, FeatureList>> galaxy_;
  std::vector<const Feature*> features_;
};

}  // namespace farfield
