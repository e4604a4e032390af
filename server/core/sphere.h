#pragma once

// A body as a sphere: six faces of patches, and the tile map wrapped round it as a Mercator map.
//
// Directions are unit vectors in the body's own frame, which turns with it: +z is the north pole,
// and +x is longitude 0, in the middle of the tile map.

#include <compare>
#include <cstdint>
#include <vector>

#include "core/coordinates.h"

namespace farfield {

inline constexpr int kGlobeFaces = 6;
// Samples along a patch's side. Neighbours share the outermost.
inline constexpr int kPatchSide = 65;
inline constexpr int kPatchSamples = kPatchSide * kPatchSide;
inline constexpr int kMostPatchLevel = 16;

// A face has 2^level patches each way. x runs along the rows of samples, and y down them.
struct PatchAddress {
  int face = 0;
  int level = 0;
  int x = 0;
  int y = 0;

  // Throws kInvalidArgument unless there is such a patch.
  void Check() const;
  // From 0 to 3.
  PatchAddress Child(int quarter) const {
    return {face, level + 1, 2 * x + quarter % 2, 2 * y + quarter / 2};
  }
  // Each is from 0 to 1 across the patch. A place that patches share has the same bits in each.
  Vec3 DirectionAt(double across, double down) const;
  // Row by row: its samples; and the middles of the pixels of a picture of it.
  std::vector<Vec3> Samples() const;
  std::vector<Vec3> Pixels(int side) const;

  auto operator<=>(const PatchAddress&) const = default;
};

// In degrees, north and east.
struct LatLon {
  double latitude = 0;
  double longitude = 0;
};
Vec3 DirectionOf(const LatLon& place);
// Of any vector but zero.
LatLon LatLonOf(const Vec3& vector);

// The tile (3, 5) spans from (3, 5) to (4, 6). In a polar cap, y is outside the map.
struct MapPlace {
  double x = 0;
  double y = 0;
};
// With x from 0 to the width.
MapPlace MapPlaceOf(const Vec3& direction, int width);
Vec3 DirectionOf(const MapPlace& place, int width);

// The patches that cover a sphere of radius 1 for an eye this many radii from its centre, so that
// no two neighbouring samples that it can see are over `error` radians apart. Mountains stand up to
// `relief` radii high. The coarsest come first.
std::vector<PatchAddress> PatchesFor(const Vec3& eye, double error, double relief, int most_level);

}  // namespace farfield
