#pragma once

#include <array>
#include <cstdint>

#include "core/coordinates.h"
#include "generate/galaxy/settings.h"

namespace farfield {

// Within a galaxy, places are whole quanta from its centre along the world's axes. That makes a
// place's density the same bits whatever block it is reached from.
inline constexpr int kQuantumLog2Ly = -10;
inline constexpr float kQuantumLy = 0x1p-10F;
using Quanta = std::array<int32_t, 3>;

struct Galaxy {
  // A galaxy holds nothing farther from its centre than this many radii.
  static constexpr double kExtentRadii = 2.5;
  // Where a disc has its stated density, in radii: 8.15 kpc in the Milky Way (Reid et al. 2019).
  static constexpr float kSunRadius = 0.532F;

  // Its address. The home galaxy's is all zeros.
  Cell sector;
  uint64_t seed = 0;
  Shape shape = Shape::kBarred;
  Position centre;
  // Its own x, y and z in the world. A disc lies across z, and a bar along x.
  std::array<Vec3, 3> axes{};
  double radius_ly = 0;

  // The rest is for the formulas in shape-inl.h.
  float density = 0;
  float bulge = 0;
  float dust = 0;
  int arms = 0;
  // An arm's phase is arms * turns + winding * log2(radius + kArmSoftening) + phase.
  static constexpr float kArmSoftening = 0.08F;
  float winding = 0;
  float phase = 0;
  float raggedness = 0;
  // In radii. No stars are born much nearer the centre.
  float arms_start = 0;
  // Multiplies the heights of the discs.
  float thickness = 1;
  // An elliptical's width and height, over its length.
  std::array<float, 2> squash{1, 1};
  // Those of the settings.
  const GalaxyRules* rules = nullptr;
  const Heatmap* heatmap = nullptr;

  bool home() const { return sector == Cell{}; }
  bool armed() const { return shape == Shape::kBarred || shape == Shape::kSpiral; }
  double extent_ly() const { return radius_ly * kExtentRadii; }
  // From its own axes to the world's, and back.
  Vec3 ToWorld(const Vec3& own) const;
  Vec3 ToOwn(const Vec3& world) const;
  // `position` must be within two million light years.
  Quanta QuantaOf(const Position& position) const;
  Position At(const Quanta& quanta) const;
};

// The galaxy at the origin. `settings` must outlive it, and not be uniform.
Galaxy HomeGalaxy(uint64_t seed, const GalaxySettings& settings);

// Any other, with a shape, size and tilt of its own.
inline constexpr double kMaxOtherRadiusLy = 110000;
Galaxy OtherGalaxy(uint64_t seed, const GalaxySettings& settings, const Cell& sector,
                   const Position& centre);

}  // namespace farfield
