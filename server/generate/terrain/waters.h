#pragma once

// Rivers and lakes: their courses, outlines and levels.

#include <span>
#include <vector>

#include "generate/terrain/area_index.h"
#include "generate/terrain/mouths.h"
#include "generate/terrain/rules.h"

namespace farfield::surface {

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
  // The level of the highest water that may be beside it, if the rules tend waters.
  int16_t bank = kDry;
  bool in_lake = false;
};

class Waters {
 public:
  Waters(uint64_t seed, const Fields& fields, const Biome& biome, const Settings& settings,
         const TerrainRules& rules);

  // `at` holds the window's fields from its `first`, and `wet` dry tiles. It changes the heights at
  // rivers' mouths. Returns false if no water is near.
  bool Fill(const Window& window, Samples& at, size_t first, Wetness* wet) const;

  std::span<const River> rivers() const { return rivers_; }
  const AreaIndex& river_index() const { return river_index_; }
  const Mouths& mouths() const { return mouths_; }
  size_t Bytes() const;

 private:
  void SetLevels(const Fields& fields);
  void AddLake(AreaIndex::Hit hit, const Window& window, const Samples& at, size_t first,
               Wetness* wet) const;
  void AddRiver(AreaIndex::Hit hit, const Window& window, Wetness* wet) const;
  void ShapeMouth(AreaIndex::Hit hit, const Window& window, Samples& at, size_t first,
                  const Wetness* wet) const;

  bool keeps_banks_;
  Mouths mouths_;
  std::vector<River> rivers_;
  AreaIndex river_index_;
  std::vector<Pool> pools_;
  AreaIndex pool_index_;
  std::vector<int16_t> lake_levels_;
};

}  // namespace farfield::surface
