#pragma once

// From a tile to a latitude and longitude, to a place in the system, and back. docs/globes.md has
// the formulas.

#include <cstdint>

#include "farfield/system.h"
#include "farfield/v1/globe.pb.h"

namespace farfield::client {

struct Geographic {
  // In degrees, north and east.
  double latitude = 0;
  double longitude = 0;
  // Above the body's radius.
  double altitude_m = 0;
};

// The tile (3, 5) spans from (3, 5) to (4, 6). In a polar cap, y is outside the map.
struct TilePoint {
  double x = 0;
  double y = 0;
};

// `width` is Surface.width. The altitude is 0: a tile's middle stands at its height and a half,
// times Globe.metres_per_height.
Geographic GeographicOf(const TilePoint& point, uint32_t width);
TilePoint TilePointOf(const Geographic& place, uint32_t width);

// Of one of a patch's samples, or a place between them: a unit vector in the body's own frame.
Vec3 DirectionOf(const v1::PatchKey& patch, double column, double row);
Vec3 DirectionOf(const Geographic& place);

// Turns a vector from the body's own frame into the system's, as the body stands at that time.
Vec3 InSystemAxes(const v1::Body& body, const Vec3& vector, double days);
// As PositionAt gives them.
Au3 PositionOn(const v1::System& system, const v1::Body& body, const Geographic& place,
               double days);
Geographic GeographicAt(const v1::System& system, const v1::Body& body, const Au3& position,
                        double days);

}  // namespace farfield::client
