#pragma once

// The whole sky from one place, as a picture to wrap round a sphere.

#include <span>

#include "draw/space/march.h"
#include "generate/galaxy/galaxy_field.h"

namespace farfield {

// Equirectangular, and seen from inside: +z is along the top edge, and longitude, from +x towards
// +y, grows to the left.
struct Panorama {
  Position eye;
  // The longitude of the middle column, in radians.
  double facing = 0;
  // Even, and twice the height.
  int width = 2048;

  int height() const { return width / 2; }
  // Places are in pixels from the top left corner.
  Vec3 Direction(double x, double y) const;
  std::array<double, 2> PlaceOf(const Vec3& direction) const;
  // For the size of a Plane.
  Slab pixels() const { return {.width = width, .height = height()}; }
};

// Fills a row, which goes all the way round, by blending one that is no longer.
void StretchRound(std::span<const float> from, std::span<float> to);

// The light of the gas and of the stars too far to tell apart, through the dust, in suns for each
// square light year. It covers the galaxies within a few million light years.
Light SkyGlow(const GalaxyField& galaxy_field, const Panorama& view);

}  // namespace farfield
