#pragma once

// A globe as it is seen from far off, lit from the upper left.

#include <functional>
#include <optional>
#include <span>

#include "core/sphere.h"
#include "draw/canvas/canvas.h"

namespace farfield {

struct PortraitPoint {
  Rgba colour;
  // Of the ground, or of the water over it, in radii.
  float height;
  bool shines;
};
using PortraitSource = std::function<std::vector<PortraitPoint>(std::span<const Vec3> directions)>;

// Square, on black. `middle` is the place that faces the eye.
Image DrawPortrait(const PortraitSource& source, const LatLon& middle, int side,
                   std::optional<Colour> sky);

}  // namespace farfield
