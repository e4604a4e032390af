#pragma once

// Sums along the line of sight through each pixel of a slab. A pixel's result depends on where it
// is and on the slab's scale, never on the slab's edges, so tiles join.

#include <array>
#include <span>

#include "draw/space/slab.h"
#include "generate/galaxy/features.h"
#include "generate/galaxy/galaxy.h"

namespace farfield {

using Rgb = std::array<float, 3>;

// The light of one system of each Population on average, in suns, as linear red, green and blue.
inline constexpr std::array<Rgb, kPopulations> kPopulationLight = {
    Rgb{85, 130, 250}, Rgb{1.9F, 2.9F, 5.0F}, Rgb{0.22F, 0.2F, 0.2F}, Rgb{0.4F, 0.3F, 0.2F}};
// Dust takes more blue than red. These turn magnitudes into halvings.
inline constexpr Rgb kReddening = {1.0F, 1.36F, 1.75F};

struct Amounts {
  explicit Amounts(const Slab& slab) : systems(slab), old(slab), dust(slab) {}

  // For each square light year: all, and those of population II.
  Plane systems;
  Plane old;
  // In magnitudes.
  Plane dust;
};

// Suns for each square light year.
using Light = std::array<Plane, 3>;

// These add a galaxy without its features. Densities are cut to `max_density`.
void MarchAmounts(const Galaxy& galaxy, const Slab& slab, float max_density, Amounts& amounts);
void MarchLight(const Galaxy& galaxy, const Slab& slab, Light& light);
// Takes away what a void removes from its galaxy.
void MarchVoid(const Galaxy& galaxy, const Feature& hollow, const Slab& slab, float max_density,
               Amounts& amounts);

// What to sum through a feature: min(profile * gain, most), where the profile is 1 at its centre.
struct Stamp {
  struct Target {
    Plane* plane;
    float weight;
  };

  float gain = 1;
  float most = 1e30F;
  // Breaks the sum up into wisps, for a picture; about 3 suits a cloud.
  float wisps = 0;
  std::span<const Target> targets;
};
// A feature too small for the pixels is blurred, and keeps its total.
void StampFeature(const Galaxy& galaxy, const Feature& feature, const Slab& slab,
                  const Stamp& stamp);

}  // namespace farfield
