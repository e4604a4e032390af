#include <malloc.h>

#include <cmath>
#include <functional>
#include <thread>

#include "core/error.h"
#include "core/random.h"
#include "generate/planet/packing.h"
#include "generate/planet/vegetation.h"
#include "tests/generate/planet/fixture.h"
#include "tests/generate/planet/wire_bytes.h"

namespace farfield::surface {
namespace {

std::optional<ErrorCode> Refusal(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.code();
  }
  return std::nullopt;
}

using Planets = EachVersion;
INSTANTIATE_TEST_SUITE_P(Version, Planets, Versions(), testing::PrintToStringParamName());

using Overviews = EachVersion;
INSTANTIATE_TEST_SUITE_P(Version, Overviews, Versions(), testing::PrintToStringParamName());

using Packings = EachVersion;
INSTANTIATE_TEST_SUITE_P(Version, Packings, Versions(), testing::PrintToStringParamName());

TEST_P(Planets, ChunksMadeAloneInAnyOrderOnManyThreadsEqualOneRaster) {
  for (const Body& body : {LivingBodies()[5], kMolten, kAirless}) {
    const Map map(GetParam(), body);
    const Planet cold = Make(body, {});
    std::vector<std::jthread> threads;
    for (int thread = 0; thread < 4; ++thread) {
      threads.emplace_back([&, thread] {
        Random random(thread);
        for (int n = 0; n < 120; ++n) {
          Rect area{0, 0, 1 + random.Below(90), 1};
          area.height += random.Below(90);
          // Every third lies across the wrap, and some touch a pole.
          area.x = n % 3 == 0 ? -random.Below(area.width + 1) : random.Below(map.width);
          area.x += (random.Below(5) - 2) * map.width;
          area.y =
              std::clamp(random.Below(cold.height() + 90) - 90, 0, cold.height() - area.height);
          const Tiles chunk = cold.Read(area);
          int wrong = 0;
          area.ForEach([&](int x, int y) {
            const size_t i = area.Index(x, y);
            const int whole = map.At({x, y});
            wrong += chunk.height[i] != map.height[whole] || chunk.ground[i] != map.ground[whole] ||
                     chunk.cover[i] != map.cover[whole] || chunk.biome[i] != map.tiles.biome[whole];
          });
          EXPECT_EQ(wrong, 0) << "seed " << body.seed << " at " << area.x << "," << area.y;
        }
      });
    }
  }
}

TEST_P(Planets, UsesEveryBitOfItsSeed) {
  const auto tiles = [](uint64_t seed) {
    return Make({.seed = seed, .radius_earth = 0.1}, {}).Read({0, 200, 64, 64});
  };
  EXPECT_FALSE(tiles(42) == tiles(42 + (uint64_t{1} << 32)));
  EXPECT_FALSE(tiles(42) == tiles(42 + (uint64_t{1} << 63)));
}

TEST(Planet, SizeFollowsTheRadiusWithinBounds) {
  EXPECT_EQ(WidthOf({.radius_earth = 1}, {}), 8192);
  EXPECT_EQ(WidthOf({.radius_earth = 0.9}, {}), 8192);
  EXPECT_EQ(WidthOf({.radius_earth = 0.01}, {}), 1024);
  EXPECT_EQ(WidthOf({.radius_earth = 3}, {}), Settings().max_width);
}

TEST(Planet, RefusesWhatLiesPastItsLimits) {
  const Planet planet(kAirless, {});
  const auto read = [&](Rect area) { return Refusal([&] { planet.Read(area); }); };
  EXPECT_EQ(read({0, -1, 4, 4}), ErrorCode::kOutOfRange);
  EXPECT_EQ(read({0, planet.height() - 3, 4, 4}), ErrorCode::kOutOfRange);
  EXPECT_EQ(read({INT32_MAX, 0, INT32_MAX, 4}), ErrorCode::kOutOfRange);
  EXPECT_EQ(read({0, 0, 0, 4}), ErrorCode::kInvalidArgument);
  EXPECT_EQ(read({0, 0, 1 << 20, 512}), ErrorCode::kTooLarge);
  EXPECT_EQ(planet.Read({Planet::kFurthest - 8, 9, 8, 8}).height,
            planet.Read({-8, 9, 8, 8}).height);
  EXPECT_EQ(Refusal([&] { planet.Sketch({{}, 8, 8, 0}); }), ErrorCode::kInvalidArgument);
  EXPECT_EQ(Refusal([&] { planet.Sketch({{}, 8, 8, 128}); }), ErrorCode::kOutOfRange);
  EXPECT_EQ(Refusal([] { Planet({.water_share = NAN}, {}); }), ErrorCode::kInvalidArgument);
  EXPECT_EQ(Refusal([] { Planet({}, {.town_radius = 5}); }), ErrorCode::kInvalidArgument);
}

TEST(Planet, AMarginRepeatsThePolarRow) {
  const Planet planet(kAirless, {});
  const Tiles tiles = planet.Read({10, 0, 4, 4}, 2);
  ASSERT_EQ(tiles.area, (Rect{8, -2, 8, 8}));
  EXPECT_EQ(std::vector(tiles.height.begin(), tiles.height.begin() + 8),
            planet.Read({8, 0, 8, 1}).height);
}

TEST_P(Planets, HasSomewhereDryAndOpenToLand) {
  std::vector<Body> bodies = AllBodies();
  bodies.push_back({12, BodyKind::kOcean, 0.125, 300, 1, 1, true});
  for (const Body& body : bodies) {
    const Planet planet = Make(body, {});
    const Tiles tile = planet.Read(Rect::Around(planet.LandingPlace(), 0));
    EXPECT_NE(tile.ground[0], planet.terrain().biome().liquid()) << body.seed;
    EXPECT_TRUE(tile.cover[0] == Cover::kNone || tile.cover[0] == Cover::kRoad) << body.seed;
  }
}

TEST_P(Planets, ReportsTheMemoryThatItGrowsTo) {
  const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const size_t before = in_use();
  const Planet planet = Make({.seed = 1, .radius_earth = 0.5}, {});
  for (size_t leg = 0; leg < planet.works().network().legs.size(); ++leg)
    planet.works().RoadOf(leg);
  for (size_t site = 0; site < planet.settlements().size(); ++site) planet.LayoutOf(site);
  const size_t used = in_use() - before;
  if (used == 0) GTEST_SKIP() << "a sanitizer has replaced the allocator";
  EXPECT_GE(planet.Bytes(), used);
  EXPECT_LE(planet.Bytes(), used * 2);
}

TEST_P(Overviews, ShowsTheGroundOfTheTiles) {
  const Map map(GetParam(), LivingBodies()[0]);
  for (const int step : {1, 4, 16}) {
    const Overview overview = map.planet.Sketch({{-64, 0}, 100, 1024 / step, step});
    int same = 0;
    Rect{0, 0, overview.columns, overview.rows}.ForEach([&](int x, int y) {
      same += overview.At(x, y).ground ==
              map.ground[map.At({x * step + step / 2 - 64, y * step + step / 2})];
    });
    EXPECT_GT(same, 0.97 * overview.columns * overview.rows) << step;
  }
  EXPECT_GE(map.planet.Sketch({{}, 128, 64, 16}).markers.size(), map.planet.settlements().size());
}

TEST_P(Packings, EveryChunkTakesAtMostTwoBytesATileAndComesBack) {
  for (const Body& body : AllBodies()) {
    const Planet planet = Make(body, {});
    std::vector<Point> places;
    for (int n = 0; n < 60; ++n) places.push_back({n * 97, 16 + n * 53 % (planet.height() - 32)});
    for (const Site& site : planet.settlements()) places.push_back(site.centre);
    for (const Point& place : places) {
      const Tiles chunk = planet.Read({place.x - 16, place.y - 16, 32, 32});
      const PackedTiles packed = Pack(chunk);
      const size_t of_biomes = WireBytes({.biome_runs = packed.biome_runs});
      ASSERT_LE(WireBytes(packed) - of_biomes, 2 * chunk.area.size()) << body.seed;
      ASSERT_LE(of_biomes, chunk.area.size()) << body.seed;
      ASSERT_TRUE(Unpack(packed, chunk.area) == chunk);
    }
  }
}

TEST(Packing, CountsVarintsAndRefusesListsThatDoNotFit) {
  const PackedTiles good{{64, -64}, {1, 2}, {0, 1, 200, 1}};
  EXPECT_EQ(WireBytes(good), 10U);
  EXPECT_EQ(Unpack(good, {0, 0, 2, 1}).height, (std::vector<int16_t>{64, 0}));
  for (const PackedTiles& bad : {PackedTiles{{0}, {1, 2}, {0, 2}},
                                 {{0, 40000}, {1, 2}, {0, 2}},
                                 {{0, 0}, {1, UINT32_MAX}, {0, 2}},
                                 {{0, 0}, {1, 2, 1}, {0, 2}},
                                 {{0, 0}, {1, 2}, {256, 2}}}) {
    EXPECT_EQ(Refusal([&] { Unpack(bad, {0, 0, 2, 1}); }), ErrorCode::kMalformed);
  }
}

TEST(Border, WandersFromOneToFiveTilesInAndLetsNothingOut) {
  const Planet planet(LivingBodies()[0], {});
  std::array<int, 6> depths{};
  for (int n = 0; n < 40; ++n) {
    const Rect area{n * 131 - 200, n * 23, 11 + n * 3, 11 + n % 7 * 9};
    Tiles tiles = planet.Read(area);
    AddBorder(n, tiles);
    const auto barred = [&](int x, int y) {
      return tiles.cover[area.Index(x, y)] == Cover::kBarrier;
    };
    // With the outermost ring whole, not even a diagonal step leads out.
    area.ForEach([&](int x, int y) {
      if (!area.Grown(-1).Contains(x, y) && !barred(x, y))
        ADD_FAILURE() << "gap at " << x << "," << y;
      if (area.Grown(-5).Contains(x, y) && barred(x, y))
        ADD_FAILURE() << "deep at " << x << "," << y;
    });
    for (int x = area.x + 5; x < area.right() - 5; ++x) {
      int depth = 0;
      while (barred(x, area.y + depth)) ++depth;
      ++depths.at(depth);
    }
  }
  for (int depth = 1; depth <= 5; ++depth) EXPECT_GT(depths[depth], 50) << depth;
  Tiles narrow = planet.Read({0, 0, 10, 40});
  EXPECT_EQ(Refusal([&] { AddBorder(0, narrow); }), ErrorCode::kInvalidArgument);
}

}  // namespace
}  // namespace farfield::surface
