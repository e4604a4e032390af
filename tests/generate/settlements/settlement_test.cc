#include <algorithm>
#include <map>
#include <set>

#include "tests/generate/planet/fixture.h"

namespace farfield::surface {
namespace {

void CheckBuildings(const Map& map, size_t settlement, const std::vector<int>& roads,
                    std::set<Point>& taken) {
  const Site& site = map.planet.settlements()[settlement];
  const Layout& layout = map.planet.LayoutOf(settlement);
  ASSERT_FALSE(layout.buildings.empty()) << site.id;
  for (const Building& building : layout.buildings) {
    SCOPED_TRACE(site.id + " " + building.id);
    bool reached = false;
    for (const Point& tile : building.tiles) {
      ASSERT_TRUE(taken.insert(tile).second);
      ASSERT_EQ(map.cover[map.At(tile)], Cover::kBuilding);
      ASSERT_NE(map.ground[map.At(tile)], Ground::kWater);
      ASSERT_LE(std::abs(Eastward(site.centre.x, tile.x, map.width)), site.radius + 12);
      ASSERT_LE(std::abs(tile.y - site.centre.y), site.radius + 12);
      // A city's blocks have buildings on every side.
      for (const auto [dx, dy] : {Point{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
        if (dy != 1 && !layout.city) break;
        reached |= roads[map.At({tile.x + dx, tile.y + dy})] == roads[map.At(site.centre)];
      }
      Rect::Around(tile, Settings().clearing).ForEach([&](int x, int y) {
        if (map.cover[map.At({x, y})] == Cover::kForest) ADD_FAILURE() << "no clearing";
      });
    }
    ASSERT_TRUE(reached);
  }
}

using Settlements = EachVersion;
INSTANTIATE_TEST_SUITE_P(Version, Settlements, Versions(), testing::PrintToStringParamName());

TEST_P(Settlements, StreetsReachEveryBuildingAndRoadsJoinEveryLandmass) {
  int joined = 0;
  int bridges = 0;
  int across_the_wrap = 0;
  for (const Body& body : LivingBodies()) {
    SCOPED_TRACE(testing::PrintToString(body));
    const Map map(GetParam(), body);
    const auto sites = map.planet.settlements();
    std::vector<int> lands(map.size);
    std::vector<int> roads(map.size);
    std::map<int, int> road_of_land;
    std::set<Point> taken;
    for (size_t n = 0; n < sites.size(); ++n) {
      const int centre = map.At(sites[n].centre);
      ASSERT_EQ(map.cover[centre], Cover::kRoad);
      map.Flood(centre, n + 1, lands, [&](int i) { return map.height[i] >= 0; });
      map.Flood(centre, n + 1, roads, [&](int i) { return map.Paved(i); });
      const auto [first, fresh] = road_of_land.emplace(lands[centre], roads[centre]);
      EXPECT_EQ(first->second, roads[centre]) << sites[n].id << " is cut off";
      joined += !fresh;
      CheckBuildings(map, n, roads, taken);
    }
    size_t built = 0;
    for (int i = 0; i < map.size; ++i) {
      if (map.cover[i] == Cover::kNone) continue;
      built += map.cover[i] == Cover::kBuilding;
      bridges += map.cover[i] == Cover::kBridge;
      if (!map.Paved(i)) continue;
      if (roads[i] == 0) FAIL() << "a road to nowhere at tile " << i;
      across_the_wrap += i % map.width == 0 && map.Paved(map.West(i));
    }
    EXPECT_EQ(built, taken.size());
  }
  EXPECT_GT(joined, 100);
  EXPECT_GT(bridges, 50);
  EXPECT_GT(across_the_wrap, 0);
}

TEST_P(Settlements, AnEarthHasTwentyWithRoomForACity) {
  for (const double water_share : {0.4, 0.7, 0.9}) {
    const Planet planet =
        Make({.seed = static_cast<uint64_t>(water_share * 10), .water_share = water_share}, {});
    const auto sites = planet.settlements();
    EXPECT_GE(std::ranges::count(sites, true, &Site::large), 20) << water_share;
    std::set<std::string> names;
    std::set<SettlementKind> kinds;
    for (size_t n = 0; n < sites.size(); ++n) {
      const Site& site = sites[n];
      EXPECT_TRUE(names.insert(site.name).second);
      EXPECT_EQ(planet.FindSettlement(site.id), n);
      EXPECT_FALSE(planet.LayoutOf(n).buildings.empty()) << site.id;
      kinds.insert(site.kind);
      if (!site.large) continue;
      const Rect city = Rect::Around(site.centre, 128);
      EXPECT_TRUE(city.y >= 0 && city.bottom() <= planet.height());
      EXPECT_EQ(planet.works().site_index().Find(city).size(), 1U) << site.id;
    }
    EXPECT_EQ(kinds.size(), 4U);
    EXPECT_FALSE(planet.FindSettlement("t0_0"));
  }
}

TEST_P(Settlements, MoreTriesDrawThemToWater) {
  const auto by_water = [](int tries) {
    const Planet planet = Make({.seed = 2, .radius_earth = 0.75}, {.settlement_tries = tries});
    const auto sites = planet.settlements();
    return static_cast<double>(std::ranges::count_if(
               sites,
               [&](const Site& site) {
                 return std::ranges::count(planet.Read(Rect::Around(site.centre, 20)).ground,
                                           Ground::kWater) > 0;
               })) /
           static_cast<double>(sites.size());
  };
  EXPECT_GT(by_water(Settings().settlement_tries), 1.3 * by_water(1));
}

TEST_P(Settlements, TheLargestSizesStillFitTheirAreas) {
  const Settings settings{
      .hamlet_radius = 10, .village_radius = 50, .town_radius = 80, .clearing = 6};
  const Planet planet = Make({.seed = 5, .radius_earth = 0.5, .water_share = 0.3}, settings);
  ASSERT_GT(planet.settlements().size(), 20U);
  for (size_t n = 0; n < planet.settlements().size(); ++n) {
    const Layout& layout = planet.LayoutOf(n);
    size_t tiles = 0;
    for (const Building& building : layout.buildings) tiles += building.tiles.size();
    EXPECT_EQ(std::ranges::count(layout.cover, Cover::kBuilding), static_cast<int>(tiles));
    EXPECT_EQ(planet.works().site_index().Find(layout.area).size(), 1U);
  }
}

}  // namespace
}  // namespace farfield::surface
