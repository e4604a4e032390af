// A planet's look follows from its causes.

#include <map>
#include <set>

#include "core/rgb.h"
#include "generate/generator.h"
#include "tests/generate/planet/fixture.h"

namespace farfield::surface {
namespace {

Causes EarthRound(double star_temperature_k) {
  Causes causes = farfield::CausesOf(BasisOf({.seed = 1}));
  causes.star_temperature_k = star_temperature_k;
  return causes;
}

Land Survey8(const Terrain& terrain) {
  return terrain.Read({{}, terrain.width() / 8, terrain.height() / 8, 8});
}

TEST(Character, NearbyPlanetsAreOfManyKindsWithPalettesOfTheirOwnAndAFewWonders) {
  const Generator generator({});
  StarBatch stars;
  generator.stars().Generate(Box::Around(generator.spawn().position, 30), {}, stars);
  std::map<std::string, int> kinds;
  std::set<uint32_t> colours;
  double planets = 0, wonders = 0;
  for (size_t row = 0; row < stars.count; ++row) {
    const System system = generator.SystemOf(stars[row], SystemDepth::kEverything);
    for (const farfield::Body& body : system.Of(BodyRole::kPlanet)) {
      if (!HasSurface(body.kind)) continue;
      const Character character = CharacterOf(farfield::CausesOf(system, body), {}, {});
      ++planets;
      ++kinds[character.kind];
      wonders += character.wonder != Wonder::kNone;
      colours.insert(character.biomes.back().colour);
      ASSERT_EQ(character.sky_colour != 0, body.pressure_bar >= Settings().airless_bar);
    }
  }
  ASSERT_GT(planets, 500);
  EXPECT_GE(kinds.size(), 20U);
  for (const auto& [kind, count] : kinds) EXPECT_LT(count, planets * 0.14) << kind;
  EXPECT_GT(colours.size(), planets * 0.8);
  EXPECT_NEAR(wonders / planets, 0.04, 0.02);
}

TEST(Character, PlantsTakeTheirColourFromTheStar) {
  const auto leaves = [](double kelvin) {
    return Rgb::Of(CharacterOf(EarthRound(kelvin), {}, {}).leaf_colour);
  };
  EXPECT_GT(leaves(5800).g, 1.5 * std::max(leaves(5800).r, leaves(5800).b));
  EXPECT_GT(leaves(4000).r, 1.5 * leaves(4000).g);
  EXPECT_GT(leaves(7400).b, 1.3 * leaves(7400).g);
  EXPECT_LT(leaves(2800).Light(), 0.5 * leaves(5800).Light());
}

TEST(Character, AnEarthHasItsBiomesAndRainShadows) {
  const Body body{.seed = 1, .water_share = 0.55};
  const Terrain terrain(body, {}, TerrainRulesOf(2), RulesFor(2, body).character);
  const Land land = Survey8(terrain);
  std::map<std::string, int> tiles;
  for (const uint8_t biome : land.biome) ++tiles[terrain.character()->biomes[biome].name];
  for (const char* name :
       {"tundra", "taiga", "steppe", "savanna", "jungle", "marsh", "glacier", "desert"})
    EXPECT_GT(tiles[name], 100) << name;

  // Beside high ground, the side that the wind comes from is the wetter.
  const int columns = terrain.width() / 8;
  double wetter_to_windward = 0;
  int ranges = 0;
  for (int row = 0; row < columns / 2; ++row) {
    const double latitude =
        std::abs(LatLonOf(DirectionOf(MapPlace{0, row * 8.0}, terrain.width())).latitude);
    const int upwind = latitude < 22 ? 16 : latitude > 37 && latitude < 52 ? -16 : 0;
    for (int i = row * columns + 16; upwind != 0 && i < (row + 1) * columns - 16; ++i) {
      if (land.height[i] < std::max(land.height[i - 16], land.height[i + 16]) + 60) continue;
      wetter_to_windward += land.at.rain[i + upwind] - land.at.rain[i - upwind];
      ++ranges;
    }
  }
  ASSERT_GT(ranges, 500);
  EXPECT_GT(wetter_to_windward / ranges, 0.1);
}

TEST(Character, ALockedWorldHasADayANightAndAGreenRing) {
  const Body body{.seed = 2, .radius_earth = 0.25, .water_share = 0.4};
  Causes causes = farfield::CausesOf(BasisOf(body));
  causes.body.tidally_locked = true;
  const Terrain terrain(body, {}, TerrainRulesOf(2),
                        std::make_shared<Character>(CharacterOf(causes, {}, {})));
  const auto share = [&](int longitude, std::set<Ground> grounds) {
    const int x = (longitude + 180) * terrain.width() / 360;
    const Land land = terrain.Read({{x - 100, 312}, 50, 100, 4});
    return static_cast<double>(std::ranges::count_if(
               land.ground, [&](Ground ground) { return grounds.contains(ground); })) /
           5000;
  };
  EXPECT_GT(share(180, {Ground::kIce, Ground::kSnow}), 0.9);
  EXPECT_LT(share(0, {Ground::kIce, Ground::kSnow, Ground::kGrass}), 0.05);
  EXPECT_GT(share(90, {Ground::kGrass}) + share(-90, {Ground::kGrass}), 0.2);
}

TEST(Character, AGamesOwnKindAndBiomeComeFirstAndOnlyWhereTheyApply) {
  NatureTables own;
  own.kinds = {
      {.name = "fungal", .where = "kind = terran and temperature_k > 280", .like = "primordial"}};
  own.biomes = {{.name = "spores",
                 .planet_kinds = {"fungal"},
                 .where = "height >= 10 and not (rain < 0.5 or pressure_bar > 5)",
                 .ground = Ground{64},
                 .colours = {0x8040a0},
                 .cover = Cover::kCrystal,
                 .cover_share = 0.3}};
  const Map map(2, kBarren, {}, own);
  const Land land = map.planet.terrain().Read(Window::Of(map.tiles.area));
  double spores = 0, crystals = 0;
  for (int i = 0; i < map.size; ++i) {
    const bool applies =
        land.at.height[i] >= 10 && land.at.rain[i] >= 0.5F && map.ground[i] != Ground::kWater;
    ASSERT_EQ(map.ground[i] == Ground{64}, applies) << i;
    spores += applies;
    crystals += applies && map.cover[i] == Cover::kCrystal;
  }
  ASSERT_GT(spores, 5000);
  EXPECT_NEAR(crystals / spores, 0.3, 0.07);
  EXPECT_EQ(RulesFor(2, kIcy, {}, own).character->kind, "snowball");
}

TEST(Character, EachLandformChangesTheLand) {
  const auto heights = [](size_t form, double amount) {
    NatureTables own;
    own.kinds = {{.name = "own", .like = "primordial", .sea = Sea::kNone}};
    own.kinds[0].landforms.fill(Amount{0.5, 0.5});
    own.kinds[0].landforms.at(form) = Amount{amount, amount};
    return Survey8(Terrain(kDry, {}, TerrainRulesOf(2), RulesFor(2, kDry, {}, own).character))
        .height;
  };
  const auto usual = heights(0, 0.5);
  for (size_t form = 0; form < kLandformKeys.size(); ++form)
    EXPECT_FALSE(heights(form, 0) == usual) << kLandformKeys[form].name;
}

}  // namespace
}  // namespace farfield::surface
