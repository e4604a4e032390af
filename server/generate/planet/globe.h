#pragma once

// A planet as a sphere. Between the polar circles it is the tile map, read as a Mercator map; the
// caps carry its fields on. A direction has the same height whatever else is asked for with it.

#include <functional>
#include <span>
#include <vector>

#include "core/sphere.h"
#include "generate/planet/planet.h"

namespace farfield::surface {

// Heights are in the units of a tile's. The middle of a tile is half a unit above its `height`,
// and that of a river or a lake half a unit below.
struct GlobeSample {
  float height;
  // Of the surface of a sea, frozen or not, a lake or a river. Where there is none, the `height`.
  float water;
  // Of the nearest tile.
  OverviewPixel look;
};

struct TileValues {
  int16_t height;
  Ground ground;
  Cover cover;
};
// Changes a tile, whose x is inside the map, as its edits do.
using TileEditor = std::function<void(Point tile, TileValues& values)>;

class GlobeSampler {
 public:
  // The `directions` must outlive it.
  GlobeSampler(int width, std::span<const Vec3> directions);

  // The least level of patch whose samples, so many along a side, are no farther apart than tiles.
  static int FinishedLevel(int width, int samples = kPatchSide - 1);

  // The tiles that it reads. It may be empty, or reach past the east or west edge.
  const Rect& area() const { return area_; }
  const std::vector<MapPlace>& places() const { return places_; }

  // With `finished`, all the tiles of the area are made, with their towns, roads and decorations.
  // Otherwise the cost follows the directions, and covers are only the wild ones. `edit` may be
  // null.
  std::vector<GlobeSample> Sample(const Planet& planet, bool finished,
                                  const TileEditor& edit) const;

 private:
  // Whether it reads any tiles.
  bool IsNearMap(const MapPlace& place) const;
  Point CornerOf(const MapPlace& place) const;
  void SampleMap(const Planet& planet, bool finished, const TileEditor& edit,
                 std::vector<GlobeSample>& samples) const;
  void SampleCap(const Terrain& terrain, bool south, std::vector<GlobeSample>& samples) const;

  int width_;
  std::span<const Vec3> directions_;
  std::vector<MapPlace> places_;
  Rect area_;
};

}  // namespace farfield::surface
