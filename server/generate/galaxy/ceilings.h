#pragma once

#include <array>
#include <vector>

#include "generate/galaxy/density.h"
#include "generate/scatter/sieve.h"

namespace farfield {

// Upper bounds on the density all over one block of a galaxy, which are far quicker to read than
// the density is to work out. The block is cut into columns along z and into slabs across it. The
// discs are a pattern times a profile in height, so one bound for each column and one for each slab
// give a table of both. Each feature is bounded by the distance from its centre.
class Ceilings {
 public:
  static constexpr int kSide = 8;
  static constexpr int kColumns = kSide * kSide;
  static constexpr int kSlabs = 16;
  static constexpr int kRings = 16;

  struct Ball {
    // In steps from the block's origin.
    std::array<float, 3> centre;
    float radius;
    float concentration;
    // The most that it adds, at its centre and from each of kRings even distances on.
    std::array<float, kRings> adds;
    // The most that there is under it without it.
    float smooth;
  };

  struct Table {
    // In steps, as all lengths here. Bounds hold up to `reach` from where they are read.
    std::array<float, 3> size;
    float reach;
    // Covers the rounding of places.
    float pad;
    // Slab n starts `depth * (n / kSlabs)^2` each way from the z at which the discs are densest.
    float focus, depth;
    std::array<float, size_t{kColumns} * kSlabs> smooth;
    // The greatest in each slab, and along each line of columns at an x or at a y.
    std::array<float, kSlabs> slabs;
    std::array<std::array<float, kSide>, 2> lines;
    std::vector<Ball> balls;
    // How many balls may add to one place, since only the strongest counts in each population.
    int overlap;
    // Means over the block: of `slabs`, of `smooth`, of the density before features (a guess), and
    // of the balls.
    float mean_slab, mean_smooth, mean_density, mean_added;
  };

  // Of the sum of the populations times their `shares`, cut to `cap`. `features` are those that
  // touch the block, and `reach` is the most that Cover and Thin will be given.
  Ceilings(const Galaxy& galaxy, Features features, const Densities& shares, double cap,
           const Box& block, int step_log2_ly, int32_t reach);

  // Never exceeded in the block.
  double peak() const { return peak_; }
  bool has_features() const { return !table_.balls.empty(); }
  // For Scatter::Cover: the work of the block, as the density of an even one that would cost the
  // same, and what it would be if the bounds were exact.
  DensityRange Work() const;

  // As those of a Sieve.
  void Cover(float density, int32_t reach, std::vector<Patch>& patches) const;
  void Thin(const RankLimit& limit, int32_t reach, Points& candidates) const;

 private:
  Table table_;
  double cap_;
  double peak_;
  Vec3 steepness_;
};

}  // namespace farfield
