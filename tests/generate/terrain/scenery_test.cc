// There is something to see on every planet, from orbit and on the ground.

#include <map>
#include <set>

#include "core/sphere.h"
#include "generate/terrain/raster.h"
#include "tests/generate/planet/fixture.h"

namespace farfield::surface {
namespace {

Character Like(const Body& body, const PlanetKindRule& kind, bool locked = false) {
  Causes causes = farfield::CausesOf(BasisOf(body));
  causes.body.tidally_locked = locked;
  return CharacterOf(causes, {}, {{kind}});
}

Terrain TerrainOf(const Body& body, const Character& character) {
  return {body, {}, TerrainRulesOf(2), std::make_shared<Character>(character)};
}

// The share of the tiles that are in its commonest biome.
double Sameness(const Land& land) {
  std::array<int, 256> tiles{};
  for (const uint8_t biome : land.biome) ++tiles[biome];
  return std::ranges::max(tiles) / static_cast<double>(land.biome.size());
}

// Of the tiles that are from `least` to `most` radians from a wonder.
double DryShare(const Terrain& terrain, double least, double most) {
  const auto direction_of = [&](int x, int y) {
    return DirectionOf(MapPlace{1.0 * x, 1.0 * y}, terrain.width());
  };
  const Point place = terrain.WonderPlace().value();
  const Vec3 centre = direction_of(place.x, place.y);
  const Land land = terrain.Read({{}, terrain.width() / 8, terrain.height() / 8, 8});
  double all = 0, dry = 0;
  const Rect grid{0, 0, terrain.width() / 8, terrain.height() / 8};
  grid.ForEach([&](int x, int y) {
    const Vec3 at = direction_of(x * 8, y * 8);
    const double angle =
        std::acos(std::min(at[0] * centre[0] + at[1] * centre[1] + at[2] * centre[2], 1.0));
    if (angle < least || angle > most) return;
    ++all;
    dry += land.height[grid.Index(x, y)] >= 0;
  });
  return dry / all;
}

TEST(Scenery, FewScreensOfABarrenPlanetAreAllAlike) {
  for (const char* like : {"regolith", "rust", "salt", "greenhouse", "ammonia_ice", "brimstone"}) {
    const Body body{3, BodyKind::kRocky, 0.5, 260, 0, 0.5, false};
    const Terrain terrain = TerrainOf(body, Like(body, {.name = "own", .like = like}));
    int blank = 0;
    Rect{0, 0, 20, 10}.ForEach([&](int x, int y) {
      blank += Sameness(terrain.Read({{x * 200, y * 200}, 48, 32})) > 0.85;
    });
    EXPECT_LT(blank, 12) << like;
  }
}

TEST(Scenery, SmallCratersShowInTheBiomes) {
  const Terrain terrain = TerrainOf(kAirless, Like(kAirless, {.name = "own", .like = "regolith"}));
  const Land land = terrain.Read({{}, 256, 128, 4});
  std::set<uint8_t> in_craters, on_plains;
  for (size_t i = 0; i < land.biome.size(); ++i) {
    if (land.at.relief[i] < -0.17F) in_craters.insert(land.biome[i]);
    if (std::abs(land.at.relief[i]) < 0.05F) on_plains.insert(land.biome[i]);
  }
  ASSERT_FALSE(in_craters.empty());
  for (const uint8_t biome : in_craters) EXPECT_FALSE(on_plains.contains(biome));
}

TEST(Scenery, LockedWorldsHaveRingsOfTheirOwnAndProvincesByNight) {
  const auto ring_share = [](uint64_t seed, double pressure_bar) {
    const Body body{seed, BodyKind::kDesert, 0.125, 330, 0, pressure_bar, false};
    const Terrain terrain = TerrainOf(body, Like(body, {.name = "own", .like = "rust"}, true));
    EXPECT_LT(Sameness(terrain.Read({{-128, 0}, 64, 128, 4})), 0.8) << seed;
    const Land land = terrain.Read({{}, 256, 128, 4});
    return static_cast<double>(std::ranges::count_if(
               land.biome,
               [&](uint8_t biome) {
                 return terrain.character()->biomes[biome].name.starts_with("twilight");
               })) /
           static_cast<double>(land.biome.size());
  };
  std::set<double> shares;
  for (uint64_t seed = 1; seed <= 10; ++seed) shares.insert(ring_share(seed, 1));
  EXPECT_GT(*shares.rbegin(), 3 * *shares.begin());
  // Wind lays the ring down, and thick air leaves no cold side for it to blow from.
  EXPECT_EQ(ring_share(1, 0), 0);
  EXPECT_EQ(ring_share(1, 30), 0);
}

TEST(Scenery, CracksAreNarrow) {
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    const Body body{seed, BodyKind::kIce, 0.25, 120, 0, 0, false};
    const Terrain terrain = TerrainOf(body, Like(body, {.name = "own", .like = "cracked_ice"}));
    const Land land = terrain.Read({{}, 512, 256, 4});
    std::vector<uint8_t> whole(land.biome.size());
    for (size_t i = 0; i < whole.size(); ++i) whole[i] = land.at.crack[i] <= 0.45F;
    const std::vector<uint16_t> depths = Distances(whole, 512);
    int deepest = 0;
    const Rect grid{0, 0, 512, 256};
    grid.Grown(-8).ForEach(
        [&](int x, int y) { deepest = std::max<int>(deepest, depths[grid.Index(x, y)]); });
    EXPECT_GT(deepest, 0) << seed;
    EXPECT_LE(deepest, 6 * kDistanceStep) << seed;
  }
}

TEST(Scenery, WondersRiseFromAnOcean) {
  for (uint64_t seed = 1; seed <= 4; ++seed) {
    const Body body{seed, BodyKind::kOcean, 0.25, 295, 0.8, 1, false};
    const auto with = [&](Wonder wonder) {
      Character character = Like(body, {.name = "own"});
      character.wonder = wonder;
      return TerrainOf(body, character);
    };
    const Terrain eye = with(Wonder::kEye);
    EXPECT_GT(DryShare(eye, 0, 0.06), 0.9) << seed;
    EXPECT_LT(DryShare(eye, 0.28, 0.38), 0.1) << seed;
    EXPECT_GT(DryShare(eye, 0.6, 0.7), 0.8) << seed;
    EXPECT_GT(DryShare(with(Wonder::kVolcano), 0, 0.2), 0.9) << seed;
    for (const Wonder wonder : {Wonder::kCanyon, Wonder::kChain}) {
      const Terrain terrain = with(wonder);
      EXPECT_LT(DryShare(terrain, 0, 0.03), 0.3) << seed;
      EXPECT_GT(DryShare(terrain, 0.1, 0.14), 0.35) << seed;
    }
    EXPECT_LT(DryShare(with(Wonder::kTwoFaces), 0, 1.2), 0.03) << seed;
  }
}

TEST(Scenery, ALockedWorldsWonderIsInDaylight) {
  for (uint64_t seed = 1; seed <= 10; ++seed) {
    const Body body{seed, BodyKind::kRocky, 0.125, 250, 0, 0, false};
    const Terrain terrain = TerrainOf(body, Like(body, {.name = "own", .wonders = 1}, true));
    EXPECT_NEAR(terrain.WonderPlace().value().x, terrain.width() / 2.0, terrain.width() / 6.0)
        << seed;
  }
}

}  // namespace
}  // namespace farfield::surface
