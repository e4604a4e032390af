#pragma once

// Clouds, clusters and voids: what a galaxy holds between its own scale and that of its stars.

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "generate/galaxy/galaxy.h"
#include "generate/galaxy/populations.h"

namespace farfield {

enum class FeatureKind {
  kDustCloud,
  kNebula,
  kYoungRegion,
  kOpenCluster,
  kVoid,
  kGlobularCluster,
  kBlackHole,
};

struct FeatureWords {
  std::string_view kind;
  // In an id.
  char letter;
};
inline constexpr auto kFeatureWords = std::to_array<FeatureWords>({
    {"dust_cloud", 'd'},
    {"emission_nebula", 'n'},
    {"young_region", 'y'},
    {"open_cluster", 'o'},
    {"void", 'v'},
    {"globular_cluster", 'c'},
    {"black_hole", 'b'},
});

// In the largest galaxy that settings allow.
inline constexpr double kMaxFeatureRadiusLy = 2400;

struct Feature {
  FeatureKind kind = FeatureKind::kDustCloud;
  // Its address among the features of its kind in its galaxy.
  Cell sector;
  uint64_t seed = 0;
  Quanta centre{};
  // It has no effect farther out than this. Its outline lies inside, the more so the more ragged.
  float radius_ly = 0;
  float raggedness = 0;
  // The radius over that of its core, squared.
  float concentration = 0;

  // The rest are at its centre. Where features overlap the strongest counts, but dust adds up.
  Densities adds{};
  // The share of the galaxy's stars and dust that it removes.
  float clears = 0;
  // Magnitudes for each light year.
  float dust = 0;
  // Of its gas, in suns for each cubic light year.
  float glow = 0;
  // Of a black hole.
  float mass_solar = 0;

  // The most that FeatureProfile can be, this far from the centre.
  float Ceiling(float distance_ly) const;
};

// A box in a galaxy, for testing many features against.
class QuantaBox {
 public:
  // The box must be within two million light years of the galaxy.
  QuantaBox(const Galaxy& galaxy, const Box& box)
      : low_(galaxy.QuantaOf(box.low)), high_(galaxy.QuantaOf(box.high)) {}

  float SquaredDistanceLy(const Feature& feature) const {
    float squared = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const int64_t centre = feature.centre[axis];
      const int64_t gap = std::max({low_[axis] - centre, centre - high_[axis], int64_t{0}});
      squared += static_cast<float>(gap) * static_cast<float>(gap);
    }
    return squared * kQuantumLy * kQuantumLy;
  }
  bool Touches(const Feature& feature) const {
    return SquaredDistanceLy(feature) <= feature.radius_ly * feature.radius_ly * 1.001F;
  }

 private:
  Quanta low_;
  Quanta high_;
};

// Scatters one galaxy's features. Those of the disc are made in square tiles of its own plane.
class FeatureMaker {
 public:
  // `galaxy` must outlive it.
  FeatureMaker(const Galaxy& galaxy, const GalaxySettings& settings);

  int tile_log2_ly() const;
  // No feature of a tile has any effect farther than this from the tile.
  double reach_ly() const;
  // No feature of a tile has its centre farther than these from the plane, and from the axis.
  double height_ly() const;
  double disc_ly() const { return galaxy_.radius_ly * 1.5; }

  std::vector<Feature> InTile(int64_t x, int64_t y) const;
  // The globular clusters and the black hole.
  std::vector<Feature> OutsideDisc() const;
  // The box, in the galaxy's own frame, in which a disc feature with this address starts out.
  Box SectorBounds(FeatureKind kind, const Cell& sector) const;

 private:
  const Galaxy& galaxy_;
  int dimensions_;
  double abundance_;
  // A giant galaxy's features are larger and farther apart, so that their number has a bound.
  double scale_;
};

}  // namespace farfield
