// What version 2 adds to the rules for water and bridges.

#include "generate/terrain/raster.h"
#include "tests/generate/planet/fixture.h"

namespace farfield::surface {
namespace {

int WallsOfWater(const Map& map) {
  int walls = 0;
  for (int i = map.width; i < map.size - map.width; ++i) {
    if (map.ground[i] != Ground::kWater || map.height[i] <= 0) continue;
    for (const int column : {map.West(i), i, map.East(i)}) {
      for (const int near : {column - map.width, column, column + map.width}) {
        const bool is_land = map.ground[near] != Ground::kWater && map.height[near] >= 0;
        walls += is_land && map.height[near] < map.height[i];
      }
    }
  }
  return walls;
}

// How many there are, and how many of those are no rectangle.
std::pair<int, int> CountBridges(const Map& map) {
  std::vector<uint8_t> bridges(map.size);
  map.tiles.area.Grown(-1).ForEach([&](int x, int y) {
    bridges[map.At({x, y})] = map.cover[map.At({x, y})] == Cover::kBridge;
  });
  std::pair<int, int> counts;
  ForEachPatch(bridges, map.width, [&](const std::vector<int>& tiles) {
    std::vector<Point> points;
    points.reserve(tiles.size());
    for (const int i : tiles) points.push_back(map.PointOf(i));
    // A causeway along a strait may have to turn.
    if (std::ranges::all_of(tiles, [&](int i) { return map.height[i] < 0; }) && tiles.size() > 24)
      return;
    ++counts.first;
    counts.second += BoundsOf(points).size() != tiles.size();
  });
  return counts;
}

TEST(Water, NeverStandsAboveTheLandAndIsBridgedSquare) {
  const Settings settings{.large_settlements = 100};
  const Map old(1, LivingBodies()[1], settings);
  EXPECT_GT(WallsOfWater(old), 0);
  EXPECT_GT(CountBridges(old).second, 0);
  int bridges = 0;
  for (const Body& body : LivingBodies()) {
    const Map map(2, body, settings);
    EXPECT_EQ(WallsOfWater(map), 0) << body.seed;
    const auto [all, staggered] = CountBridges(map);
    EXPECT_EQ(staggered, 0) << body.seed;
    bridges += all;
  }
  EXPECT_GT(bridges, 100);
}

TEST(Water, ARiverFallsGentlyNearTheSea) {
  const Body body{.seed = 1, .life = false};
  const Terrain terrain(body, {}, TerrainRulesOf(2), RulesFor(2, body).character);
  int falls = 0, walls = 0;
  for (const River& river : terrain.waters().rivers()) {
    for (size_t n = 1; n < river.points.size(); ++n) {
      const int fall = river.points[n - 1].level - river.points[n].level;
      falls += river.points[n].level < 16 && fall > 0;
      walls += river.points[n].level < 16 && fall > 3;
    }
  }
  EXPECT_GT(falls, 1000);
  // A lake may spill over a ledge.
  EXPECT_LT(walls, falls / 1000);
}

TEST(Water, LargeRiversEndInDeltasAndEstuaries) {
  const Body body{.seed = 1, .life = false};
  const Terrain terrain(body, {}, TerrainRulesOf(2), RulesFor(2, body).character);
  int deltas = 0, estuaries = 0;
  for (const Mouths::Mouth& mouth : terrain.waters().mouths().all()) {
    const Rect area = Rect::Around(mouth.coast, static_cast<int>(mouth.radius));
    const Land land = terrain.Read(Window::Of(area));
    if (mouth.IsDelta()) {
      ++deltas;
      // The river and its arms cut the silt into islands.
      std::vector<uint8_t> dry(area.size());
      area.Grown(-1).ForEach([&](int x, int y) {
        dry[area.Index(x, y)] = land.ground[area.Index(x, y)] != Ground::kWater;
      });
      int pieces = 0;
      ForEachPatch(dry, area.width, [&](const auto&) { ++pieces; });
      EXPECT_GE(pieces, 3) << testing::PrintToString(mouth.coast);
      continue;
    }
    ++estuaries;
    int wet = 0;
    const Rect middle = Rect::Around(mouth.coast, static_cast<int>(mouth.radius / 3));
    middle.ForEach([&](int x, int y) { wet += land.height[area.Index(x, y)] < 0; });
    EXPECT_EQ(wet, static_cast<int>(middle.size())) << testing::PrintToString(mouth.coast);
  }
  EXPECT_GT(deltas, 5);
  EXPECT_GT(estuaries, 20);
}

}  // namespace
}  // namespace farfield::surface
