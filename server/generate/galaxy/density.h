#pragma once

// The formulas of shape-inl.h, for ordinary code.

#include <array>
#include <span>
#include <vector>

#include "core/column.h"
#include "generate/galaxy/features.h"
#include "generate/galaxy/galaxy.h"
#include "generate/galaxy/populations.h"
#include "generate/scatter/scatter.h"

namespace farfield {

using Features = std::span<const Feature* const>;
using DensityColumns = std::array<Column<float>, kPopulations>;

// The density of each population at each point, which must be within two million light years.
void DensitiesAt(const Galaxy& galaxy, Features features, const Points& points,
                 DensityColumns& densities);
Densities DensitiesAt(const Galaxy& galaxy, Features features, const Position& position);

struct DensityBounds {
  Densities low{};
  Densities high{};
};
// Within a box, before features.
DensityBounds SmoothBounds(const Galaxy& galaxy, const Box& box);

// A population's pattern in the plane of the disc, about 1 near the Sun, and the most that each is
// in a rectangle. Places are in light years along the galaxy's own axes.
std::vector<float> DiscPattern(const Galaxy& galaxy, Population population,
                               std::span<const Vec3> own_ly);
Densities DiscCeiling(const Galaxy& galaxy, const Vec3& low_ly, const Vec3& high_ly);

// The visual magnitudes that dust takes from light along a line. `features` must include all that
// the line crosses. Offsets are in light years from the centre, along the world's axes.
float Extinction(const Galaxy& galaxy, Features features, const Vec3& from_ly, const Vec3& to_ly);

}  // namespace farfield
