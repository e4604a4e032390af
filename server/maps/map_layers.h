#pragma once

// What each layer of a map holds.

#include <string_view>

#include "draw/space/march.h"
#include "maps/maps.h"

namespace farfield {

// Single stars are drawn where pixels are no wider than this.
inline constexpr double kStarPixelLy = 16;

struct Measured {
  Plane values;
  std::string_view unit;
};

Measured MeasureLayer(const World& world, MapLayer layer, const Slab& slab);
Image PaintLayer(const World& world, MapLayer layer, const Slab& slab);

}  // namespace farfield
