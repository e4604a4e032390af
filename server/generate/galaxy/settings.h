#pragma once

// What galaxies and stars are generated from. docs/settings.md describes each value.

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

#include "generate/scatter/heatmap.h"

namespace farfield {

enum class Shape { kBarred, kSpiral, kElliptical, kIrregular, kPainted, kUniform };
inline constexpr std::array<std::string_view, 6> kShapeNames = {
    "barred", "spiral", "elliptical", "irregular", "painted", "uniform"};

// The Milky Way's. The density is that of systems within 10 parsecs (Reylé et al. 2021).
inline constexpr double kLocalDensity = 0.00186;
inline constexpr double kUsualRadiusLy = 50000;

// The newest that this build has.
inline constexpr int kGalaxyVersion = 2;
struct GalaxyRules;
const GalaxyRules& GalaxyRulesOf(int version);

struct GalaxySettings {
  Shape shape = Shape::kBarred;
  int dimensions = 3;
  double density_per_ly3 = kLocalDensity;
  double radius_ly = kUsualRadiusLy;
  int arms = 4;
  double pitch_degrees = 10;
  // These multiply the usual amounts.
  double bulge = 1;
  double dust = 1;
  double features = 1;
  double other_galaxies = 1;
  // Lone ones, on top of the density.
  bool brown_dwarfs = false;
  // For kPainted.
  std::shared_ptr<const Heatmap> heatmap;
  // They must outlive all that is made with them.
  const GalaxyRules* rules = &GalaxyRulesOf(1);
};

struct StarSettings {
  double min_distance_ly = 1;
  double interference_ly = 3;
  double interference_falloff = 4;
};

}  // namespace farfield
