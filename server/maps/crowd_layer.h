#pragma once

// The layer `players`, from places that presence gives.

#include <span>

#include "maps/maps.h"

namespace farfield {

// A bright dot for each, and a larger one where several share a pixel. It is clear elsewhere.
Image PaintCrowd(const Slab& slab, std::span<const Position> places);
v1::MapValues MeasureCrowd(const Slab& slab, std::span<const Position> places);

}  // namespace farfield
