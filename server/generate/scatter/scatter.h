#pragma once

// Places things of any size, from settlements to galaxies, so that none is too close to another
// and any part of an endless space can be made alone. docs/generation.md explains the method.
//
// Space holds an endless supply of hashed candidates, each with a rank. A candidate is culled if
// one of lower rank nearby wins a roll against it. A survivor's rank gives its *level*: the density
// of the survivors that rank below it. So those whose level is under a density function have
// exactly that density, and a lower density gives an exact subset. Bounds on the density only
// save work: they never change the result.

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "core/column.h"
#include "core/coordinates.h"

namespace farfield {

// Positions are whole steps, and a sector is 2^12 steps wide.
inline constexpr int kSectorStepBits = 12;

struct ScatterRules {
  uint64_t seed = 0;
  // With 2, everything lies at z = 0 and densities are per square light year.
  int dimensions = 3;
  // Closer than this, the candidate of higher rank is always culled. At least 1/8.
  double min_distance_ly = 1;
  // Up to here it is culled with the chance (min_distance_ly / distance) ^ falloff. From 1 to 64
  // times the minimum.
  double interference_ly = 3;
  double falloff = 4;
  // Sectors are the widest power of two within half the minimum distance, up to this.
  int max_sector_log2_ly = 20;
};

// Points in a block of space, in steps from its origin.
struct Points {
  Position origin;
  int step_log2_ly = 0;
  size_t count = 0;
  std::array<Column<int32_t>, 3> steps;
  // A survivor's level, or a candidate's rank.
  Column<float> level;

  void Reserve(size_t size);
  Position At(size_t index) const;
};

// What is known of a density function within a box.
struct DensityRange {
  // About the least; it only guides the splitting of boxes.
  double low = 0;
  // Never exceeded.
  double high = 0;
  // In proportion to how fast the density changes along each axis.
  Vec3 steepness{1, 1, 1};
  // Splits z off-centre, to keep whole a thin layer that runs through the middle.
  bool layered = false;
};

class Sieve;

// Immutable, so any thread may use it.
class Scatter {
 public:
  // No block is wider than 2^this steps.
  static constexpr int kMaxBlockStepBits = 28;

  explicit Scatter(const ScatterRules& rules);

  const ScatterRules& rules() const { return rules_; }
  int sector_log2_ly() const { return sector_log2_ly_; }
  int step_log2_ly() const { return sector_log2_ly_ - kSectorStepBits; }
  // The most that interference leaves room for. Higher densities are cut to this.
  double max_density() const;
  // The box's volume, or its area in a flat world.
  double Measure(const Box& box) const;

  // The survivors in `box` whose level is under `density`, which must stay within `ceiling`.
  std::vector<Position> Place(const Box& box, double ceiling,
                              const std::function<double(const Position&)>& density) const;

  // The survivors from which Place chooses, in its order.
  struct Survivor {
    Position position;
    float level;
  };
  std::vector<Survivor> SurvivorsIn(const Box& box, double ceiling) const;

  // Splits `box` into blocks in which the density is bounded tightly, and calls
  // `visit(block, field.Within(block))` on those that may hold something, in a fixed order. A
  // field's `range()` is its DensityRange in the box that it was last narrowed to.
  template <typename Field, typename Visit>
  void Cover(const Box& box, const Field& field, const Visit& visit) const {
    const Box block = OnLattice(box);
    if (block.Empty()) return;
    const auto local = field.Within(block);
    const DensityRange range = local.range();
    if (range.high <= 0) return;
    const int axis = AxisToSplit(block, range);
    if (axis < 0) return visit(block, local);
    for (const Box& half : Halves(block, axis, range.layered && axis == 2))
      Cover(half, local, visit);
  }

  // All the survivors in a block from Cover with a level up to `ceiling`, and a few just past it.
  //
  // Where the ceiling is far above most of the density, `density` saves work: it gives the density
  // at each of some points, and survivors with a level above that may then be left out.
  using DensityAt = std::function<void(const Points&, Column<float>& densities)>;
  void Survivors(const Box& block, double ceiling, Points& survivors,
                 const DensityAt& density = {}) const;
  // Those with a level under the density that `sieve` knows, and some that are over it, in another
  // order. Its Thin gets all the candidates, and then with no reach those that are left inside.
  void Survivors(const Box& block, double ceiling, const Sieve& sieve, Points& survivors) const;

  // The candidates from which those survivors come, with their ranks.
  void Candidates(const Box& block, double ceiling, Points& candidates) const;

  // The smallest box of whole steps that holds the same lattice points.
  Box OnLattice(const Box& box) const;

 private:
  std::array<Box, 2> Halves(const Box& block, int axis, bool off_centre) const;
  // -1 to take the block whole.
  int AxisToSplit(const Box& block, const DensityRange& range) const;
  // The density of candidates that leaves this density of survivors.
  double CandidateDensity(double density) const;
  float RankCeiling(double density) const;
  void ToLevels(Points& survivors) const;

  ScatterRules rules_;
  int sector_log2_ly_;
  // The chance of interference, integrated over space.
  double interference_volume_;
  // The density of candidates for each unit of rank.
  double density_per_rank_;
};

}  // namespace farfield
