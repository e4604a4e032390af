#pragma once

#include <optional>

#include "core/luminosity.h"
#include "core/scatter.h"
#include "galaxy/field.h"
#include "galaxy/star.h"
#include "galaxy/universe.h"

namespace farfield {

// Half-open, in the steps of core/luminosity.h.
struct LuminosityRange {
  int low = 0;
  int high = kLuminositySteps;
};

// The stars of a universe. Any thread may use it.
class StarField {
 public:
  // No box for Generate is wider than 2^this steps.
  static constexpr int kMaxBoxStepBits = 31;

  // `universe` must outlive it.
  StarField(const Universe& universe, const StarSettings& settings);

  // What interference leaves room for. Where a galaxy would be denser, its dimmest stars are left
  // out; a uniform world must not be.
  static double MaxDensity(const GalaxySettings& galaxy, const StarSettings& stars);

  const Universe& universe() const { return universe_; }
  const Scatter& scatter() const { return scatter_; }
  double max_density() const { return max_density_; }
  // The whole world: 2^62 sectors each way.
  Box bounds() const {
    const Ticks limit = PowerOfTwoLy(scatter_.sector_log2_ly()) << 62;
    return {{-limit, -limit, -limit}, {limit, limit, limit}};
  }

  // Replaces `stars` with those in the box, in a fixed order. Their origin is the box's lowest
  // corner, rounded down to a whole step. The work follows the number that are at least as bright
  // as the range's low end.
  void Generate(const Box& box, LuminosityRange range, StarBatch& stars) const;
  std::optional<Star> InSector(const Cell& sector) const;

  // These three are by whole bands of luminosity, and leave features out.
  // An upper bound, and quick; loose for a wide box.
  double Most(const Box& box, int min_luminosity_step) const;
  // Within a few tens of per cent for a box in one galaxy, and rough for many galaxies.
  double Estimate(const Box& box, int min_luminosity_step) const;
  // The mean density in a ball, from a few samples. It is no wider than Universe::kGapLy.
  double MeanDensity(const Position& centre, double radius_ly, LuminosityRange range) const;

  // The density of each population, which max_density() has not cut.
  Densities DensitiesAt(const Position& position, Field::Detail detail) const;

 private:
  Field FieldFrom(int min_luminosity_step, Field::Detail detail) const;
  double EstimateInGalaxy(const Galaxy& galaxy, const Box& box, int band, int splits) const;

  const Universe& universe_;
  Scatter scatter_;
  double max_density_;
  uint64_t property_seed_;
};

}  // namespace farfield
