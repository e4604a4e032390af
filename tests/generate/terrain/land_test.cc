#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "tests/generate/planet/fixture.h"

namespace farfield::surface {
namespace {

using Lands = EachVersion;
INSTANTIATE_TEST_SUITE_P(Version, Lands, Versions(), testing::PrintToStringParamName());

using Rivers = EachVersion;
INSTANTIATE_TEST_SUITE_P(Version, Rivers, Versions(), testing::PrintToStringParamName());

TEST_P(Lands, ForestsAndBanksAreTidyOnEveryTile) {
  for (const Body& body : LivingBodies()) {
    SCOPED_TRACE(testing::PrintToString(body));
    const Map map(GetParam(), body);
    int forest = 0;
    for (int i = 0; i < map.size; ++i) {
      const int row[] = {map.West(i), i, map.East(i)};
      const int up = i >= map.width ? -map.width : 0;
      const int down = i + map.width < map.size ? map.width : 0;
      const int trees = (map.cover[row[0]] == Cover::kForest) +
                        (map.cover[row[2]] == Cover::kForest) +
                        (up && map.cover[i + up] == Cover::kForest) +
                        (down && map.cover[i + down] == Cover::kForest);
      const bool wooded = map.cover[i] == Cover::kForest;
      forest += wooded;
      if (trees == (wooded ? 0 : 4)) FAIL() << "lone tree or hole at tile " << i;
      if (map.ground[i] == Ground::kWater) {
        if (map.cover[i] != Cover::kNone && map.cover[i] != Cover::kBridge)
          FAIL() << "afloat " << i;
      } else if (map.cover[i] == Cover::kBridge) {
        FAIL() << "bridge on land at tile " << i;
      }
      if (map.ground[i] != Ground::kGrass) continue;
      int water = 0;
      for (const int near : row) {
        water += (map.ground[near] == Ground::kWater) +
                 (up && map.ground[near + up] == Ground::kWater) +
                 (down && map.ground[near + down] == Ground::kWater);
      }
      if (water >= 3) FAIL() << "grass where a bank belongs at tile " << i;
    }
    EXPECT_GT(forest, 100);
  }
}

TEST_P(Lands, WaterShareAgreesWithTheBody) {
  for (const Body& body : AllBodies()) {
    const Terrain terrain = MakeTerrain(body);
    const Land land = terrain.Read({{}, terrain.width() / 4, terrain.height() / 4, 4});
    double wet = 0;
    for (size_t i = 0; i < land.ground.size(); ++i) {
      // An ice world's glaciers are ice too, but lie above the sea.
      wet += land.ground[i] == Ground::kWater ||
             (land.ground[i] == Ground::kIce && land.height[i] < 0);
    }
    EXPECT_NEAR(wet / land.ground.size(), body.water_share, 0.025) << body.seed;
  }
}

TEST(Land, EachKindOfWorldHasItsOwnGrounds) {
  const Map dry(1, kDry), icy(1, kIcy), molten(1, kMolten), airless(1, kAirless),
      barren(1, kBarren);
  EXPECT_GT(dry.Share(Ground::kSand) + dry.Share(Ground::kDirt), 0.6);
  EXPECT_GT(icy.Share(Ground::kSnow) + icy.Share(Ground::kIce), 0.85);
  EXPECT_GT(molten.Share(Ground::kLava), 0.2);
  EXPECT_GT(airless.Share(Ground::kDust), 0.4);
  for (const Map* map : {&dry, &icy, &molten, &airless, &barren}) {
    EXPECT_EQ(map->Share(Ground::kGrass), 0);
    EXPECT_TRUE(map->planet.settlements().empty());
  }
}

TEST(Land, OnlyAirlessWorldsHaveCraters) {
  const auto hollows = [](Body body, double pressure_bar) {
    body.pressure_bar = pressure_bar;
    const Land land = Terrain(body, {}, TerrainRulesOf(1)).Read({{0, 0}, 256, 128, 4});
    return std::count_if(land.at.relief.data(), land.at.relief.data() + land.height.size(),
                         [](float relief) { return relief < -0.1F; });
  };
  EXPECT_GT(hollows(kAirless, 0), 2000);
  EXPECT_EQ(hollows(kAirless, 1), 0);
}

TEST_P(Lands, AnEarthHasPolarIceAndAWarmEquator) {
  const Planet planet = Make({.seed = 3}, {});
  const auto frozen = [&](int y) {
    const Tiles row = planet.Read({0, y, planet.width(), 1});
    return std::ranges::count(row.ground, Ground::kIce) +
           std::ranges::count(row.ground, Ground::kSnow);
  };
  EXPECT_GT(frozen(0), planet.width() * 0.9);
  EXPECT_GT(frozen(planet.height() - 1), planet.width() * 0.9);
  EXPECT_LT(frozen(planet.height() / 2), planet.width() * 0.05);
}

TEST_P(Lands, TheWrapIsNoRougherThanAnyOtherColumn) {
  for (const Body& body : AllBodies()) {
    const Planet planet = Make(body, {});
    const Tiles tiles = planet.Read({-4, 0, 8, planet.height()});
    const auto roughness = [&](int x) {
      int sum = 0;
      for (int y = 0; y < planet.height(); ++y) {
        sum += std::abs(tiles.height[tiles.area.Index(x, y)] -
                        tiles.height[tiles.area.Index(x - 1, y)]);
      }
      return sum;
    };
    EXPECT_LT(roughness(0), (roughness(-2) + roughness(2)) * 0.7) << body.seed;
  }
}

TEST_P(Lands, FlowersGatherInBeds) {
  const auto neighbourly = [](int tries) {
    const Map map(GetParam(), {.seed = 1, .radius_earth = 0.125}, {.decoration_tries = tries});
    double flowers = 0;
    int pairs = 0;
    for (int i = 0; i < map.size; ++i) {
      if (map.cover[i] != Cover::kFlowers) continue;
      ++flowers;
      pairs += map.cover[map.East(i)] == Cover::kFlowers;
    }
    return pairs / flowers;
  };
  EXPECT_GT(neighbourly(6), 2.5 * neighbourly(1));
}

// Walks each centre line over the finished tiles.
void CheckRivers(const Planet& planet, int& forks, int& confluences) {
  if (planet.terrain().biome().dried_up()) return;
  const Ground liquid = planet.terrain().biome().liquid();
  const auto wrapped = [&](Point tile) { return Point{Wrap(tile.x, planet.width()), tile.y}; };
  // Each node's place in the list, the last time that a river leaves it.
  std::map<Point, size_t> sources;
  const auto rivers = planet.terrain().waters().rivers();
  for (size_t i = 0; i < rivers.size(); ++i) {
    forks += !sources.insert_or_assign(wrapped(rivers[i].origin), i).second;
  }
  std::set<Point> mouths;
  for (size_t i = 0; i < rivers.size(); ++i) {
    const River& river = rivers[i];
    Rect bounds = Rect::Around(river.origin, 0);
    for (const RiverPoint& point : river.points) {
      bounds = bounds.Union(Rect::Around(river.TileOf(point), 0));
    }
    const Tiles tiles = planet.Read(bounds.Intersect({bounds.x, 0, bounds.width, planet.height()}));
    int surface = INT16_MAX;
    int height = 0;
    Point last = river.origin;
    for (const RiverPoint& point : river.points) {
      const Point tile = river.TileOf(point);
      ASSERT_TRUE(tiles.area.Contains(tile.x, tile.y));
      ASSERT_LE(std::max(std::abs(tile.x - last.x), std::abs(tile.y - last.y)), 1);
      ASSERT_EQ(tiles.ground[tiles.area.Index(tile.x, tile.y)], liquid);
      height = tiles.height[tiles.area.Index(tile.x, tile.y)];
      ASSERT_LE(std::max(height, 0), surface) << "uphill at " << tile.x << "," << tile.y;
      surface = std::max(height, 0);
      last = tile;
    }
    ASSERT_GE(river.points.back().radius, river.points.front().radius * 0.75);
    // What carries it on comes later in the list, so no river runs in a circle.
    const auto next = sources.find(wrapped(last));
    ASSERT_TRUE(next == sources.end() ? height < 0 : next->second > i)
        << "dries up at " << last.x << "," << last.y;
    confluences += !mouths.insert(wrapped(last)).second;
  }
}

TEST_P(Rivers, MergeAndForkAndReachTheSeaWithoutRunningUphill) {
  std::vector<Body> bodies = AllBodies();
  for (uint64_t seed = 20; seed < 32; ++seed) {
    bodies.push_back({.seed = seed, .radius_earth = seed == 20 ? 1 : 0.375, .life = false});
  }
  int forks = 0;
  int confluences = 0;
  for (const Body& body : bodies) {
    SCOPED_TRACE(testing::PrintToString(body));
    CheckRivers(Make(body, {}), forks, confluences);
  }
  EXPECT_GT(forks, 10);
  EXPECT_GT(confluences, 3 * forks);
}

TEST_P(Rivers, RunAtEveryAngleAndWidenDownstream) {
  const Terrain terrain = MakeTerrain({.seed = 1});
  std::array<int, 12> angles{};
  int narrowest = INT16_MAX;
  int widest = 0;
  for (const River& river : terrain.waters().rivers()) {
    const RiverPoint& end = river.points[river.points.size() / 2];
    ++angles[static_cast<int>((std::atan2(end.y, end.x) + 3.1416) / 6.2833 * angles.size())];
    narrowest = std::min<int>(narrowest, end.radius);
    widest = std::max<int>(widest, end.radius);
  }
  EXPECT_GT(std::ranges::min(angles) * 3, std::ranges::max(angles));
  EXPECT_GT(widest, 2 * narrowest);
}

}  // namespace
}  // namespace farfield::surface
