#pragma once

// Turning amounts of light into pixels.

#include "draw/canvas/image.h"
#include "draw/space/march.h"

namespace farfield {

// Linear, with the greatest part at 1.
Rgb BlackBodyColour(double temperature_k);

// Adds a star at a place in pixels. At a brightness of 1 it is a faint dot; brighter ones spread,
// up to kStarReachPixels.
inline constexpr double kStarReachPixels = 12;
void AddStarImage(const Slab& slab, const Vec3& at, double brightness, const Rgb& colour,
                  Light& light);

// Compresses brightness as an astronomer's picture does, keeping hues. Light of about 1 is dim
// grey, and several hundred is white.
Image Develop(const Slab& slab, const Light& light);

}  // namespace farfield
