#pragma once

#include <span>

#include "draw/canvas/image.h"
#include "generate/scatter/place.h"

namespace farfield {

// The points over their heatmap, which is `side` pixels along its longer side.
Image DrawPlacement(const Heatmap& heatmap, std::span<const PlacedPoint> points, int side);

}  // namespace farfield
