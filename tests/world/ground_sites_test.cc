// A game's sites on the ground, and edits on globes.

#include <gmock/gmock.h>

#include "queries/searches.h"
#include "tests/world/stored_world.h"
#include "wire/sites.h"
#include "world/globe.h"

namespace farfield {
namespace {

constexpr std::string_view kGroundTables = R"toml(
site = [
  { kind = 'ore', place = 'ground', where = 'height > 12', density = 400, size = 2, properties = { ore = [100, 500] } },
  { kind = 'reef', place = 'ground', where = 'biome = sea and height > -9', density = 100 },
  { kind = 'nest', place = 'ground', where = 'kind = ice', density = 50 },
  { kind = 'hive', place = 'ground', where = 'planet_kind = living', density = 50 },
  { kind = 'probe', place = 'ground', where = 'planet_kind = rust', density = 50 },
])toml";

class OnTheGround : public testing::Test, protected StoredWorld {
 protected:
  OnTheGround() : StoredWorld(std::string(kSmallPlanets) + std::string(kGroundTables)) {}

  std::vector<v1::Object> Nearest(const std::string& query) const {
    return FindNearest(world, Parse<v1::NearestQuery>(query), 1e9);
  }

 public:
  Surface surface{world, "spawn"};
  const std::string planet = surface.record().planet;
};

TEST_F(OnTheGround, SitesKeepToTheirFiltersAndASearchFindsWhatALookAtEveryChunkDoes) {
  const surface::Rect whole{0, 0, surface.planet().width(), surface.planet().height()};
  const surface::Tiles tiles = surface.Read(whole);
  std::map<std::string, int> counts;
  std::vector<std::pair<double, std::string>> ores;
  for (const v1::Object& site : surface.SitesIn(whole)) {
    ++counts[site.kind()];
    const size_t i = whole.Index(site.place().centre().x(), site.place().centre().y());
    ASSERT_EQ(tiles.ground[i] == surface::Ground::kWater, site.kind() == "reef") << site.id();
    ASSERT_NE(tiles.cover[i], surface::Cover::kBuilding);
    if (site.kind() != "ore") continue;
    ASSERT_GE(tiles.height[i], 12);
    ores.emplace_back(DistancesTo(AreaOf(site), MakeTile(3, 500), whole.width).nearest, site.id());
  }
  EXPECT_GT(counts["reef"], 10);
  EXPECT_EQ(counts["nest"], 0);
  EXPECT_GT(counts["hive"], 0);
  EXPECT_EQ(counts["probe"], 0);
  std::ranges::sort(ores);
  const std::vector<v1::Object> found =
      Nearest("planet: 'spawn' x: 3 y: 500 count: 40 filter { kinds: 'ore' }");
  ASSERT_EQ(found.size(), 40U);
  for (size_t n = 0; n < found.size(); ++n) {
    EXPECT_EQ(std::pair(found[n].distance_tiles(), found[n].id()), ores.at(n));
    EXPECT_EQ(world.Find(found[n].id()).value().name(), found[n].name());
  }
  for (const char* suffix : {".t1_1_ore", ".t-1_1_ore", ".t__", ".t99999999999_1_ore"})
    EXPECT_FALSE(world.Find(planet + suffix));
  EXPECT_FALSE(world.Find(found[0].id() + ".b0"));
}

TEST_F(OnTheGround, ASearchWithNoPlanetGoesFromOneToTheNext) {
  const std::vector<v1::Object> nests = Nearest("count: 2 filter { kinds: 'nest' }");
  ASSERT_EQ(nests.size(), 2U);
  EXPECT_EQ(world.Find(SplitSurfaceId(nests[0].id())->planet).value().body().kind(), "ice");
}

TEST_F(OnTheGround, ASiteIsMinedOwnedDestroyedAndReset) {
  const std::string first =
      "planet: 'spawn' count: 1 filter { where: 'kind = ore and property.ore > 0' }";
  const v1::Object ore = Nearest(first).at(0);
  const auto edit = [&](const std::string& text) {
    return Commit("red", Batch({fmt::format("target: '{}' {}", ore.id(), text)})).error;
  };
  const int64_t amount = ore.properties().at("ore").integer();
  EXPECT_FALSE(edit(fmt::format("add {{ key: 'ore' delta: {} min: 0 }}", -amount)));
  EXPECT_EQ(edit("add { key: 'ore' delta: -1 min: 0 }")->code(), v1::ERROR_CODE_CONFLICT);
  EXPECT_NE(Nearest(first).at(0).id(), ore.id());
  EXPECT_TRUE(FindSurface(world, planet).record.pinned);
  EXPECT_EQ(FindSurface(world, planet).record.id, surface.record().id);
  EXPECT_TRUE(edit("move { position { x: '0' y: '0' z: '0' } }"));

  EXPECT_FALSE(edit("set_owner { owner: 'red' }"));
  const std::string paint = fmt::format("target: '{}' set_tiles {{ x: {} y: {} cover: 'road' }}",
                                        planet, AreaOf(ore).x(), AreaOf(ore).y());
  EXPECT_EQ(Commit(Actor{.player = "blue"}, Batch({paint})).error->code(),
            v1::ERROR_CODE_FORBIDDEN);
  EXPECT_FALSE(edit("destroy {}"));
  EXPECT_THAT(surface.SitesIn(RectOf(AreaOf(ore))),
              testing::Not(testing::Contains(testing::Property(&v1::Object::id, ore.id()))));
  EXPECT_FALSE(edit("reset {}"));
  EXPECT_EQ(Nearest(first).at(0).properties().at("ore").integer(), amount);
}

TEST_F(OnTheGround, ACreatedObjectIsFoundToo) {
  Apply(
      {"create { kind: 'base' site { planet: 'spawn' x: 2040 y: 3 width: 4 takes_no_room: true } "
       "}"});
  const std::vector<v1::Object> found =
      Nearest("planet: 'spawn' x: 5 y: 3 filter { kinds: 'base' }");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].distance_tiles(), 10);
}

TEST_F(OnTheGround, AGlobeShowsEditsAtEveryLevel) {
  Apply(
      {fmt::format("target: '{}' set_tiles {{ x: 1004 y: 492 width: 40 height: 40 ground: 'water' "
                   "elevation: 300 }}",
                   planet)});
  const Globe globe(world, planet);
  for (const int level : {1, 3, 6}) {
    // Its first sample is the middle of the map.
    const v1::GlobePatch patch = globe.Patch({0, level, 1 << (level - 1), 1 << (level - 1)});
    EXPECT_FLOAT_EQ(patch.water_m(0),
                    static_cast<float>(300 * globe.description().metres_per_height()));
    EXPECT_EQ(patch.grounds(0), static_cast<uint32_t>(surface::Ground::kWater));
    EXPECT_EQ(patch.sequence(), 1U);
  }
}

TEST(DistantGlobe, WaitsForNoRoadsOrTowns) {
  const StoredWorld stored(kSmallPlanets);
  const Globe globe(stored.world, "spawn");
  PlanetCache& planets = stored.world.generated().Surfaces().planets();
  const v1::GlobePatch cold = globe.Patch({});
  EXPECT_FALSE(planets.Find(globe.description().surface()));
  globe.Patch({0, static_cast<int>(globe.description().finished_level()), 0, 0});
  EXPECT_FALSE(planets.Find(globe.description().surface())->settlements().empty());
  EXPECT_EQ(globe.Patch({}).SerializeAsString(), cold.SerializeAsString());
}

}  // namespace
}  // namespace farfield
