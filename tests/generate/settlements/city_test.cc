#include <algorithm>
#include <map>
#include <set>

#include "core/error.h"
#include "core/random.h"
#include "generate/terrain/raster.h"
#include "tests/generate/planet/fixture.h"

namespace farfield::surface {
namespace {

// Small planets with many cities, on coasts, islands, dry land and snow.
Settings ManyCities() { return {.large_settlements = 100}; }

Layout Rebuilt(const Planet& planet, size_t n, const Settings& settings) {
  return LayOut(planet.settlements()[n], planet.works().network().gates[n], planet.terrain(),
                settings, SettlementRulesOf(1));
}

size_t CountCities(const Planet& planet) {
  return std::ranges::count(planet.settlements(), SettlementKind::kCity, &Site::kind);
}

class Inspector {
 public:
  Inspector(const Planet& planet, const Layout& layout)
      : planet_width_(planet.width()),
        layout_(layout),
        city_(*layout.city),
        width_(layout.area.width),
        land_(planet.terrain().Read(Window::Of(layout.area))) {}

  void CheckPlots() const {
    std::vector<uint8_t> streets(layout_.cover.size());
    const Cover* cover = layout_.cover.data();
    Spread({static_cast<int>(streets.size() / 2)}, width_, [&](int i, int) {
      return (cover[i] == Cover::kRoad || cover[i] == Cover::kBridge) &&
             !std::exchange(streets[i], true);
    });
    std::vector<uint8_t> taken(streets.size());
    const auto check = [&](const std::string& id, const std::vector<Point>& tiles) {
      bool reached = false;
      for (const Point& tile : tiles) {
        const int i = At(tile);
        ASSERT_FALSE(std::exchange(taken[i], true) || streets[i] || !land_.Firm(i)) << id;
        ASSERT_TRUE(cover[i] != Cover::kNone && city_.zone_at[i] == city_.zone_at[At(tiles[0])])
            << id;
        reached |= streets[i - 1] || streets[i + 1] || streets[i - width_] || streets[i + width_];
      }
      ASSERT_TRUE(reached) << id;
      ASSERT_TRUE(city_.zones.at(city_.zone_at[At(tiles[0])]).IsDistrict()) << id;
    };
    for (const Building& building : layout_.buildings) check(building.id, building.tiles);
    for (const Landmark& landmark : city_.landmarks) {
      check(landmark.id, landmark.tiles);
      EXPECT_EQ(std::ranges::count(landmark.tiles, landmark.marker), 1);
    }
  }

  void CheckZones() const {
    const auto patches = [&](const auto& value_of) {
      std::vector<uint8_t> values(city_.zone_at.size());
      for (size_t i = 0; i < values.size(); ++i) {
        if (city_.zone_at[i] != City::kOutside)
          values[i] = value_of(city_.zones[city_.zone_at[i]], city_.zone_at[i]);
      }
      std::vector<std::vector<int>> found;
      ForEachPatch(values, width_, [&](const std::vector<int>& tiles) { found.push_back(tiles); });
      return found;
    };
    const auto districts =
        patches([](const Zone& zone, int n) { return zone.IsDistrict() ? n + 1 : 0; });
    EXPECT_EQ(std::ssize(districts), std::ranges::count_if(city_.zones, &Zone::IsDistrict));
    for (const std::vector<int>& tiles : districts) {
      EXPECT_TRUE(districts.size() == 1 || tiles.size() >= City::kLeastDistrict);
      const int marker = At(city_.zones[city_.zone_at[tiles[0]]].marker);
      Rect::Around({}, 2).ForEach([&](int dx, int dy) {
        EXPECT_EQ(city_.zone_at[marker + dy * width_ + dx], city_.zone_at[tiles[0]]) << "a sliver";
      });
    }
    EXPECT_EQ(patches([](const Zone& zone, int) { return zone.faction + 1; }).size(),
              city_.factions.size());
    EXPECT_EQ(patches([](const Zone&, int) { return 1; }).size(), 1U);

    // All that is in no zone can be reached from outside.
    std::vector<uint8_t> orphans(city_.zone_at.size());
    Rect{1, 1, width_ - 2, width_ - 2}.ForEach([&](int x, int y) {
      orphans[y * width_ + x] = city_.zone_at[y * width_ + x] == City::kOutside;
    });
    int outsides = 0;
    ForEachPatch(orphans, width_, [&](const auto&) { ++outsides; });
    EXPECT_EQ(outsides, 1);
    std::set<std::string> names;
    for (const Zone& zone : city_.zones) {
      EXPECT_TRUE(names.insert(zone.name).second);
      EXPECT_EQ(zone.faction >= 0, zone.IsDistrict());
      EXPECT_FALSE(zone.parameters.empty());
      if (zone.kind == ZoneKind::kRiver) {
        EXPECT_GE(zone.parameters[0].second, 1);
        EXPECT_LE(zone.parameters[0].second, Settings{}.max_river_width + 3);
      }
    }
  }

  void CheckCounts(const Catalogue& catalogue) const {
    for (const LandmarkType& type : catalogue) {
      const auto count = std::ranges::count(city_.landmarks, type.name, &Landmark::type);
      const auto shortfall = std::ranges::find(city_.shortfalls, type.name, &Shortfall::type);
      EXPECT_LE(count, type.max);
      ASSERT_EQ(shortfall != city_.shortfalls.end(), count < type.min) << type.name;
      EXPECT_TRUE(count >= type.min || (shortfall->placed == count && shortfall->min == type.min));
    }
  }

 private:
  int At(Point tile) const {
    return (tile.y - layout_.area.y) * width_ + Wrap(tile.x - layout_.area.x, planet_width_);
  }

  int planet_width_;
  const Layout& layout_;
  const City& city_;
  int width_;
  Land land_;
};

void Check(const Planet& planet, const Layout& layout, const Catalogue& catalogue) {
  const Inspector inspector(planet, layout);
  inspector.CheckPlots();
  inspector.CheckZones();
  inspector.CheckCounts(catalogue);
}

void CheckBuiltUp(const Layout& layout) {
  const City& city = *layout.city;
  std::map<int, size_t> tiles, built;
  for (size_t i = 0; i < layout.cover.size(); ++i) {
    ++tiles[city.zone_at[i]];
    built[city.zone_at[i]] += layout.cover[i] == Cover::kBuilding;
  }
  for (const Landmark& landmark : city.landmarks) built[landmark.district] += landmark.tiles.size();
  for (int zone = 0; zone < std::ssize(city.zones) && city.zones[zone].IsDistrict(); ++zone)
    EXPECT_GT(built[zone] * 10, tiles[zone]) << city.zones[zone].name;
}

// A random walk, so of any connected shape.
Footprint RandomFootprint(Random& random, int side) {
  Footprint rows(side, std::string(side, '.'));
  Point at{side / 2, side / 2};
  for (int steps = 1 + random.Below(3 * side * side); steps > 0; --steps) {
    rows[at.y][at.x] = kFootprintMarks[random.Below(kFootprintMarks.size())].letter;
    int& along = random.Chance(0.5) ? at.x : at.y;
    along = std::clamp(along + 2 * random.Below(2) - 1, 0, side - 1);
  }
  return rows;
}

Catalogue RandomCatalogue(Random& random, bool crowded) {
  Catalogue catalogue(random.Below(crowded ? 40 : 12));
  for (LandmarkType& type : catalogue) {
    const int side = 1 + random.Below(crowded && random.Chance(0.3) ? 64 : 14);
    type.name = "type " + std::to_string(&type - catalogue.data());
    type.min = random.Below(crowded ? 60 : 3);
    type.max = type.min + random.Below(crowded ? 40 : 3);
    type.prefer = static_cast<Preference>(random.Below(kPreferenceNames.size()));
    type.length = side;
    type.width = 1 + random.Below(side);
    type.rotate = random.Chance(0.5);
    for (int n = random.Below(4); n > 0; --n)
      type.footprints.push_back(RandomFootprint(random, side));
  }
  return catalogue;
}

const Planet& Earth() {
  static const Planet kEarth({.seed = 2, .radius_earth = 0.5}, ManyCities());
  return kEarth;
}

using EveryCity = EachVersion;
INSTANTIATE_TEST_SUITE_P(Version, EveryCity, Versions(), testing::PrintToStringParamName());

TEST_P(EveryCity, KeepTheirRulesOnEveryKindOfLivingPlanet) {
  std::set<ZoneKind> kinds;
  std::set<StreetPlan> plans;
  std::set<size_t> stadiums;
  std::vector<Body> bodies = LivingBodies();
  // Few cities reach into mountains, so these are for that.
  for (uint64_t seed = 20; GetParam() > 1 && seed < 26; ++seed)
    bodies.push_back({seed, BodyKind::kRocky, 0.25, 290, 0.3, 1, true});
  for (const Body& body : bodies) {
    const Planet planet = Make(body, ManyCities());
    ASSERT_GT(CountCities(planet), 0U);
    for (size_t n = 0; n < CountCities(planet); ++n) {
      SCOPED_TRACE(testing::PrintToString(body) + " city " + std::to_string(n));
      const Layout& layout = planet.LayoutOf(n);
      Check(planet, layout, DefaultCatalogue());
      if (GetParam() > 1) CheckBuiltUp(layout);
      for (const Zone& zone : layout.city->zones) kinds.insert(zone.kind);
      plans.insert(layout.city->plan);
      stadiums.insert(std::ranges::count(layout.city->landmarks, "stadium", &Landmark::type));
    }
  }
  EXPECT_EQ(kinds.size(), kZoneKindNames.size());
  EXPECT_EQ(plans.size(), kStreetPlanNames.size());
  EXPECT_EQ(stadiums, (std::set<size_t>{0, 1}));
}

TEST(Cities, KeepTheirRulesWithRandomAndCrowdedCatalogues) {
  const Planet small({.seed = 3, .radius_earth = 0.5, .water_share = 0.9},
                     {.large_settlements = 100, .large_room = 48});
  int short_of_room = 0;
  for (uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const Planet& planet = seed % 3 == 0 ? Earth() : small;
    Settings settings{.landmarks = RandomCatalogue(random, seed % 2 == 1)};
    settings.factions = 1 + random.Below(8);
    Validate(settings);
    const Layout layout =
        Rebuilt(planet, random.Below(static_cast<int>(CountCities(planet))), settings);
    Check(planet, layout, settings.landmarks);
    short_of_room += !layout.city->shortfalls.empty();
  }
  EXPECT_GT(short_of_room, 20);
  EXPECT_LT(short_of_room, 50);
}

TEST(Cities, PlaceMinimumsInRoundsAndThenExtras) {
  const Catalogue catalogue = {{"A", 1, 9}, {"B", 2, 2}, {"C", 3, 9}};
  int with_extras = 0;
  for (size_t n = 0; n < 6; ++n) {
    std::string order;
    const Layout layout = Rebuilt(Earth(), n, {.landmarks = catalogue});
    for (const Landmark& landmark : layout.city->landmarks) order += landmark.type;
    std::string expected = "ABCBCC";
    for (auto a = std::ranges::count(order, 'A') - 1, c = std::ranges::count(order, 'C') - 3;
         a > 0 || c > 0; --a, --c) {
      expected += std::string(a > 0, 'A') + std::string(c > 0, 'C');
    }
    EXPECT_EQ(order, expected);
    with_extras += order.starts_with("ABCBCCAC");
  }
  EXPECT_GT(with_extras, 0);
}

TEST(Cities, ALargeTypeDoesNotStarveTheOthers) {
  const Layout layout =
      Rebuilt(Earth(), 0,
              {.landmarks = {{"vast", 100, 100, Preference::kCentre, 30, 30}, {"kiosk", 5, 5}}});
  ASSERT_EQ(layout.city->shortfalls.size(), 1U);
  EXPECT_EQ(layout.city->shortfalls[0].type, "vast");
  EXPECT_GT(layout.city->shortfalls[0].placed, 0);
}

TEST(Cities, LandmarksFollowTheirPreferencesAndBuildingsCrowdTheCentre) {
  using enum Preference;
  const Catalogue catalogue = {
      {"centre", 3, 3, kCentre}, {"edge", 3, 3, kEdge}, {"water", 3, 3, kWaterfront}};
  std::map<std::string, int> out;
  std::map<std::string, int> by_water;
  // Near the centre, and far from it.
  std::array<double, 2> built{};
  std::array<double, 2> land{};
  for (size_t n = 0; n < 8; ++n) {
    const Point centre = Earth().settlements()[n].centre;
    const auto distance = [&](Point at) {
      return std::max(std::abs(Eastward(centre.x, at.x, Earth().width())),
                      std::abs(at.y - centre.y));
    };
    const Layout layout = Rebuilt(Earth(), n, {.landmarks = catalogue});
    for (const Landmark& landmark : layout.city->landmarks) {
      out[landmark.type] += distance(landmark.marker);
      by_water[landmark.type] +=
          std::ranges::count(Earth().Read(Rect::Around(landmark.marker, 10)).ground,
                             Ground::kWater) > 0;
    }
    const Tiles tiles = Earth().Read(Rect::Around(centre, 80));
    tiles.area.ForEach([&](int x, int y) {
      const size_t i = tiles.area.Index(x, y);
      const int away = distance({x, y});
      if (tiles.ground[i] == Ground::kWater || (away > 40 && away < 65)) return;
      ++land[away > 40];
      built[away > 40] += tiles.cover[i] == Cover::kBuilding;
    });
  }
  EXPECT_GT(out["edge"], 2.5 * out["centre"]);
  EXPECT_GT(by_water["water"], std::max({by_water["centre"], by_water["edge"], 16}));
  EXPECT_GT(built[0] / land[0], 1.5 * built[1] / land[1]);
}

TEST(Cities, PickAmongFootprintsAndTurnThemOnlyIfAllowed) {
  for (const bool rotate : {false, true}) {
    const LandmarkType type{
        .name = "a", .min = 60, .max = 60, .rotate = rotate, .footprints = {{"###", "#.."}, {"#"}}};
    std::set<std::set<Point>> shapes;
    const Layout layout = Rebuilt(Earth(), 1, {.landmarks = {type}});
    for (const Landmark& landmark : layout.city->landmarks) {
      const Rect bounds = BoundsOf(landmark.tiles);
      std::set<Point> shape;
      for (const Point& tile : landmark.tiles) shape.insert({tile.x - bounds.x, tile.y - bounds.y});
      shapes.insert(shape);
    }
    EXPECT_EQ(shapes.size(), rotate ? 5U : 2U);
    EXPECT_TRUE(shapes.contains({{0, 0}, {1, 0}, {2, 0}, {0, 1}}));
  }
}

TEST(Cities, AMarkerIsInTheThickOfAnLAndOnARing) {
  const auto centre = [](const Footprint& rows) { return VisualCentre(Shape::Of(rows).tiles); };
  EXPECT_EQ(centre({"#####", "#####", "#####"}), (Point{2, 1}));
  EXPECT_EQ(centre({"#......", "#......", "#......", "#...###", "#...###", "#######"}),
            (Point{5, 4}));
  EXPECT_EQ(centre({"#####", "#...#", "#...#", "#...#", "#####"}), (Point{2, 0}));
}

TEST(Cities, ARingHasTwoOutlines) {
  EXPECT_EQ(OutlinesOf(Shape::Of({"###", "#.#", "###"}).tiles),
            (std::vector<std::vector<Point>>{{{3, 0}, {3, 3}, {0, 3}, {0, 0}},
                                             {{2, 2}, {2, 1}, {1, 1}, {1, 2}}}));
}

TEST(Cities, AFaultyCatalogueIsRefused) {
  for (const Catalogue& faulty : {Catalogue{{"a", 2, 1}}, Catalogue{{"a"}, {"a"}},
                                  Catalogue{{.name = "a", .footprints = {{"#.", ".#"}}}}}) {
    EXPECT_THROW(Validate(Settings{.landmarks = faulty}), Error);
  }
}

}  // namespace
}  // namespace farfield::surface
