#pragma once

// Rivers and lakes: their courses, outlines and levels.

#include <span>
#include <vector>

#include "generate/terrain/area_index.h"
#include "generate/terrain/drainage.h"

namespace farfield::surface {

// Every `step`th tile of an area, from its north-west corner.
struct Window {
  Point corner;
  int columns = 0;
  int rows = 0;
  int step = 1;

  static Window Of(const Rect& area) { return {{area.x, area.y}, area.width, area.height}; }

  size_t size() const { return static_cast<size_t>(columns) * rows; }
  Rect Area() const { return {corner.x, corner.y, columns * step, rows * step}; }
  // The columns and rows of those of its tiles that lie in `area`.
  Rect Within(const Rect& area) const;
};

// A place on a river's centre line.
struct RiverPoint {
  static constexpr int kSteps = 16;

  // In sixteenths of a tile from the river's origin.
  int16_t x;
  int16_t y;
  int16_t radius;
  int16_t level;
};

// A stretch of river between two nodes of the drainage, from upstream down.
struct River {
  Point origin;
  std::vector<RiverPoint> points;

  // Its x may lie past the east or west edge of the map.
  Point TileOf(const RiverPoint& point) const {
    return {origin.x + (point.x >> 4), origin.y + (point.y >> 4)};
  }
};

// What rivers and lakes do to a tile.
struct Wetness {
  // Rivers shape the land up to this far from their banks.
  static constexpr float kValley = 6;
  // The gap of a tile that holds a point of a river, so that it takes that point's level whatever
  // wider river is near.
  static constexpr float kMidstream = -100;
  static constexpr int16_t kDry = -1;

  // From the nearest river's bank, negative in the river.
  float river_gap = kValley;
  int16_t river_level = kDry;
  // Also set on the lake's shore.
  int16_t lake_level = kDry;
  bool in_lake = false;
};

class Waters {
 public:
  Waters(uint64_t seed, const Fields& fields, const Biome& biome, const Settings& settings);

  // `at` holds the window's fields.
  std::vector<Wetness> In(const Window& window, const Samples& at) const;

  std::span<const River> rivers() const { return rivers_; }
  const AreaIndex& river_index() const { return river_index_; }
  size_t Bytes() const;

 private:
  void SetLevels(const Fields& fields);
  void AddLakes(const Window& window, const Samples& at, std::vector<Wetness>& wet) const;
  void AddRivers(const Window& window, std::vector<Wetness>& wet) const;

  std::vector<River> rivers_;
  AreaIndex river_index_;
  std::vector<Pool> pools_;
  AreaIndex pool_index_;
  std::vector<int16_t> lake_levels_;
};

}  // namespace farfield::surface
