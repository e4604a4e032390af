#pragma once

#include <functional>
#include <optional>

#include "core/luminosity.h"
#include "generate/galaxy/field.h"
#include "generate/galaxy/galaxy_field.h"
#include "generate/galaxy/star.h"
#include "generate/scatter/scatter.h"
#include "generate/scatter/shell.h"

namespace farfield {

// Half-open, in the steps of core/luminosity.h.
struct LuminosityRange {
  int low = 0;
  int high = kLuminositySteps;
};

// The stars of every galaxy. Any thread may use it.
class StarField {
 public:
  // No box for Generate is wider than 2^this steps.
  static constexpr int kMaxBoxStepBits = 31;

  // `galaxy_field` must outlive it.
  StarField(const GalaxyField& galaxy_field, const StarSettings& settings);

  // What interference leaves room for. Where a galaxy would be denser, its dimmest stars are left
  // out; a uniform world must not be.
  static double MaxDensity(const GalaxySettings& galaxy, const StarSettings& stars);

  const GalaxyField& galaxy_field() const { return galaxy_field_; }
  const PopulationTables& populations() const { return galaxy_field_.populations(); }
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
  // The same stars, less any outside `shell`, in an order that may differ between releases.
  // It is the quicker wherever the density is uneven, except for a box of few stars.
  // `take` may take them away as they come, a few tens of thousands at a time.
  void Survey(const Box& box, const std::optional<Shell>& shell, LuminosityRange range,
              StarBatch& stars, const std::function<void()>& take = {}) const;
  std::optional<Star> InSector(const Cell& sector) const;

  // These three are by whole bands of luminosity, and leave features out.
  // An upper bound, and quick; loose for a wide box.
  double Most(const Box& box, int min_luminosity_step) const;
  // Within a few tens of per cent for a box in one galaxy, and rough for many galaxies.
  double Estimate(const Box& box, int min_luminosity_step) const;
  // The mean density in a ball, from a few samples. It is no wider than GalaxyField::kGapLy.
  double MeanDensity(const Position& centre, double radius_ly, LuminosityRange range) const;

  // The density of each population, which max_density() has not cut.
  Densities DensitiesAt(const Position& position, Field::Detail detail) const;

 private:
  Field FieldFrom(int min_luminosity_step, Field::Detail detail) const;
  void Empty(const Box& box, StarBatch& stars) const;
  void Append(const Field& field, const Points& survivors, LuminosityRange range,
              StarBatch& stars) const;
  double EstimateInGalaxy(const Galaxy& galaxy, const Box& box, int band, int splits) const;

  const GalaxyField& galaxy_field_;
  Scatter scatter_;
  double max_density_;
  uint64_t property_seed_;
};

}  // namespace farfield
