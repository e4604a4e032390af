// Realms, traits and sites. Each quick way to an answer is held to a slow and plain one.

#include <gmock/gmock.h>

#include <set>

#include "queries/estimates.h"
#include "queries/scan.h"
#include "queries/searches.h"
#include "tests/wire/content.h"
#include "tests/world/stored_world.h"
#include "wire/systems.h"

namespace farfield {
namespace {

constexpr std::string_view kOwnTables = R"toml(
galaxy = { shape = 'uniform', density_per_ly3 = 0.002 }
realm = [
  { name = 'Home', centre = 'spawn', radius_ly = 25 },
  { name = 'Rim', centre = [35, 0, 0], from = 'spawn', radius_ly = 30, raggedness = 1 },
  { name = 'Pit', centre = [10, 10, 0], from = 'spawn', radius_ly = 9, priority = 1 },
]
trait = [
  { name = 'red', where = 'spectral_type = M and realm != Rim', chance = 0.3 },
  { name = 'twin', where = 'trait = red and star_count > 1 or luminosity_solar > 0.5' },
  { name = 'rich', where = 'metallicity > 0', chance = 0.5, properties = { tax = [1, 9] } },
  { name = 'ore', where = 'kind = asteroid_belt', chance = 0.4, properties = { ore = [100, 500] } },
]
site = [
  { kind = 'wreck', density = 3e-4, min_distance_ly = 6, properties = { scrap = [1, 100] } },
  { kind = 'hive', density = 1e-3, follow = 'Rim' },
  { kind = 'mine', place = 'orbit', where = 'trait = ore', chance = 0.5, count = [1, 2] },
]
)toml";

bool HasTrait(const auto& holder, const std::string& trait) {
  return std::ranges::count(holder.traits(), trait) > 0;
}

class OwnGalaxy : public testing::Test, protected StoredWorld {
 protected:
  OwnGalaxy() : StoredWorld(kOwnTables) {}

  const Generator& generator() const { return world.generator(); }
  const Position& spawn() const { return generator().spawn().position; }

  // One at a time, by their ids.
  std::vector<v1::Object> StarsWithin(double radius_ly) const {
    StarBatch batch;
    generator().stars().Generate(Box::Around(spawn(), radius_ly), {}, batch);
    std::vector<v1::Object> stars;
    for (size_t row = 0; row < batch.count; ++row) {
      if (Length(batch[row].position - spawn()) <= radius_ly)
        stars.push_back(Get(generator().DescribePlain(batch[row]).id));
    }
    return stars;
  }

  v1::Object Get(const std::string& id) const {
    v1::Lookup lookup;
    lookup.set_id(id);
    return FindAll(world, lookup).at(0);
  }

  std::vector<v1::Object> Nearest(const std::string& filter, double radius_ly = 40) const {
    return FindNearest(world,
                       Parse<v1::NearestQuery>(fmt::format(
                           "count: 10000 max_distance_ly: {} filter {{ {} }}", radius_ly, filter)),
                       1e9);
  }
  std::set<std::string> Found(const std::string& filter) const {
    std::set<std::string> ids;
    for (const v1::Object& object : Nearest(filter)) ids.insert(object.id());
    return ids;
  }
};

TEST_F(OwnGalaxy, AChunksColumnsAgreeWithEachStar) {
  std::map<std::string, int> seen;
  for (int corner = 0; corner < 8; ++corner) {
    const Position place =
        spawn() + Vec3{corner & 1 ? 32. : -32., corner & 2 ? 32. : -32., corner & 4 ? 32. : -32.};
    const ChunkKey key{0, Cell::Of(place, generator().tiers()[0].chunk_log2_ly)};
    const v1::StarColumns columns = ContentOf(generator(), key, false).at(0).stars();
    const Position origin = key.cell.Bounds(generator().tiers()[0].chunk_log2_ly).low;
    for (int row = 0; row < columns.x_size(); ++row) {
      const v1::Object listed = StarAt(world.info(), origin, columns, row);
      const v1::Object star = Get(listed.id());
      ASSERT_EQ(listed.realm(), star.realm());
      for (const std::string trait : {"red", "twin"}) {
        ASSERT_EQ(HasTrait(listed, trait), HasTrait(star, trait)) << star.id();
        seen[trait] += HasTrait(star, trait);
      }
      ++seen[star.realm()];
    }
  }
  EXPECT_THAT(seen, testing::AllOf(testing::SizeIs(6),
                                   testing::Each(testing::Pair(testing::_, testing::Gt(1)))));
}

TEST_F(OwnGalaxy, TraitsKeepToTheirFiltersChancesAndRanges) {
  double dwarfs = 0, red = 0, belts = 0, ores = 0;
  std::set<int64_t> amounts;
  for (const v1::Object& star : StarsWithin(70)) {
    const bool may_be_red = star.spectral_type()[0] == 'M' && star.realm() != "Rim";
    dwarfs += may_be_red;
    red += HasTrait(star, "red");
    ASSERT_TRUE(may_be_red || !HasTrait(star, "red"));
    ASSERT_EQ(HasTrait(star, "twin"),
              (HasTrait(star, "red") && star.star_count() > 1) || star.luminosity_solar() > 0.5);
    const v1::System system = ScanStar(world, star);
    for (const v1::Body& belt : system.belts()) {
      belts += belt.kind() == "asteroid_belt";
      ores += HasTrait(belt, "ore");
      if (HasTrait(belt, "ore")) amounts.insert(belt.properties().at("ore").integer());
    }
  }
  EXPECT_NEAR(red / dwarfs, 0.3, 0.03);
  EXPECT_NEAR(ores / belts, 0.4, 0.04);
  EXPECT_THAT(*amounts.begin(), testing::AllOf(testing::Ge(100), testing::Lt(110)));
  EXPECT_THAT(*amounts.rbegin(), testing::AllOf(testing::Le(500), testing::Gt(490)));
}

TEST_F(OwnGalaxy, SearchesFindWhatALookAtEverySystemDoesAlsoAfterEdits) {
  for (int round = 0; round < 2; ++round) {
    std::map<std::string, std::set<std::string>> expected;
    for (const v1::Object& star : StarsWithin(40)) {
      const auto note = [&](bool is, const char* filter, const std::string& id) {
        if (is) expected[filter].insert(id);
      };
      if (star.gone()) continue;
      const v1::System system = ScanStar(world, star);
      note(HasTrait(star, "red") && star.realm() == "Home", "traits: 'red' realms: 'home'",
           star.id());
      note(!HasTrait(star, "rich") && star.realm().empty(),
           R"(where: 'not trait = rich and realm = ""')", star.id());
      for (const v1::Body& belt : system.belts()) {
        const bool has_ore = HasTrait(belt, "ore");
        note(has_ore, "traits: 'ore'", star.id());
        note(has_ore, "where: 'has trait = ore'", star.id());
        note(has_ore, "where: 'trait = ore'", belt.id());
        note(has_ore && belt.properties().at("ore").integer() > 300,
             "kinds: 'belt' where: 'property.ore > 300'", belt.id());
      }
      for (const v1::Body& planet : system.planets())
        note(planet.kind() == "ice" && planet.radius_earth() < 1,
             "where: 'kind = ice and kind = planet and radius_earth < 1'", planet.id());
      for (const v1::Body& site : system.objects()) note(true, "kinds: 'mine'", site.id());
    }
    ASSERT_EQ(expected.size(), 8);
    for (const auto& [filter, ids] : expected) EXPECT_EQ(Found(filter), ids) << filter;
    std::vector<std::string> edits = {
        fmt::format("target: '{}' destroy {{}}", *expected["kinds: 'mine'"].begin())};
    for (const std::string& belt : expected["where: 'trait = ore'"]) {
      edits.push_back(fmt::format("target: '{}' {}", belt,
                                  edits.size() % 5 == 0   ? "destroy {}"
                                  : edits.size() % 2 == 0 ? "add { key: 'ore' delta: 150 }"
                                                          : "add { key: 'ore' delta: -99 }"));
    }
    Apply(edits);
  }
}

TEST_F(OwnGalaxy, SitesHaveTheirDensityAndDistanceAndKeepToTheirRealm) {
  const std::vector<v1::Object> wrecks = Nearest("kinds: 'wreck'", 120);
  EXPECT_NEAR(wrecks.size() / (4 * kPi / 3 * 120 * 120 * 120), 3e-4, 1.5e-5);
  for (const v1::Object& one : std::span(wrecks).first(150)) {
    for (const v1::Object& other : std::span(wrecks).first(400))
      ASSERT_TRUE(&one == &other || Length(PositionOf(one) - PositionOf(other)) >= 6);
    ASSERT_EQ(Get(one.id()).name(), one.name());
    ASSERT_EQ(world.generated().FindNamed(one.name())->id(), one.id());
  }
  const std::vector<v1::Object> hives = Nearest("kinds: 'hive'", 0);
  EXPECT_GT(hives.size(), 50);
  EXPECT_THAT(hives, testing::Each(testing::Property(&v1::Object::realm, "Rim")));
}

TEST_F(OwnGalaxy, ASiteIsMinedMovedDestroyedAndReset) {
  const v1::Object wreck = Nearest("kinds: 'wreck'").at(0);
  const auto edit = [&](const std::string& text) {
    return Commit("red", Batch({fmt::format("target: '{}' {}", wreck.id(), text)})).error;
  };
  const int64_t scrap = wreck.properties().at("scrap").integer();
  EXPECT_FALSE(edit(fmt::format("add {{ key: 'scrap' delta: {} min: 0 }}", -scrap)));
  EXPECT_EQ(edit("add { key: 'scrap' delta: -1 min: 0 }")->code(), v1::ERROR_CODE_CONFLICT);
  EXPECT_THAT(Found("where: 'kind = wreck and property.scrap = 0'"),
              testing::ElementsAre(wreck.id()));
  EXPECT_FALSE(edit("move { position " + PositionText(spawn() + Vec3{500, 0, 0}) + " }"));
  EXPECT_FALSE(Found("kinds: 'wreck'").contains(wreck.id()));
  EXPECT_EQ(Get(wreck.id()).realm(), "");
  EXPECT_FALSE(edit("destroy {}"));
  EXPECT_TRUE(Get(wreck.id()).gone());
  EXPECT_FALSE(edit("reset {}"));
  EXPECT_EQ(Nearest("kinds: 'wreck'").at(0).DebugString(), wreck.DebugString());
}

TEST_F(OwnGalaxy, ARouteKeepsToAFilterAndAvoidsRealmsAndOwners) {
  const auto end = [&](double x) {
    v1::NearestQuery query;
    SetPosition(spawn() + Vec3{x, 0, 0}, *query.mutable_position());
    return FindNearest(world, query, 1e9).at(0).id();
  };
  const auto stops = [&](const std::string& rest) {
    const v1::Route route =
        PlanRoute(world,
                  Parse<v1::RouteQuery>(
                      fmt::format("from: '{}' to: '{}' jump_ly: 22 {}", end(-70), end(110), rest)),
                  1e9);
    EXPECT_GT(route.stars_size(), 8) << route.DebugString();
    return std::vector<v1::Object>(route.stars().begin() + 1, route.stars().end() - 1);
  };
  const auto in_realm = testing::Property(&v1::Object::realm, testing::AnyOf("Home", "Rim"));
  const std::vector<v1::Object> straight = stops("");
  EXPECT_THAT(straight, testing::Contains(in_realm));
  EXPECT_THAT(stops("avoid_realms: 'Home' avoid_realms: 'Rim'"),
              testing::Each(testing::Not(in_realm)));
  for (const v1::Object& star : stops("filter { where: 'has trait = ore' }"))
    EXPECT_TRUE(std::ranges::any_of(ScanStar(world, star).belts(),
                                    [](const v1::Body& belt) { return HasTrait(belt, "ore"); }));
  Apply({fmt::format("target: '{}' set_owner {{ owner: 'Ada' }}", straight[1].id()),
         fmt::format(
             "target: 'o-claim' create {{ kind: 'claim' owner: 'Ada' radius_ly: 15 position {} }}",
             PositionText(PositionOf(straight[5])))});
  for (const v1::Object& star : stops("avoid_owners: 'Ada'")) {
    EXPECT_NE(star.id(), straight[1].id());
    EXPECT_GT(Length(PositionOf(star) - PositionOf(straight[5])), 15);
  }
}

TEST_F(OwnGalaxy, EstimatesAreNearTheCounts) {
  v1::WorldInfo info = world.Describe();
  AddEstimates(generator(), info);
  const double scale = std::pow(1000 / 90.0, 3);
  EXPECT_NEAR(info.sites(0).estimate().near_spawn() / scale / Nearest("kinds: 'wreck'", 90).size(),
              1, 0.15);
  EXPECT_NEAR(info.sites(1).estimate().near_spawn() / Nearest("kinds: 'hive'", 0).size(), 1, 0.15);
  EXPECT_NEAR(info.sites(2).estimate().near_spawn() / scale / Nearest("kinds: 'mine'", 90).size(),
              1, 0.25);
  EXPECT_NEAR(
      info.traits(3).estimate().near_spawn() / scale / Nearest("where: 'trait = ore'", 90).size(),
      1, 0.25);
  EXPECT_NEAR(info.realms(1).stars().near_spawn() / Nearest("realms: 'Rim'", 0).size(), 1, 0.25);
}

TEST_F(OwnGalaxy, AStarHasTheSitesInOrbitRoundIt) {
  std::set<std::string> hosts, found;
  for (const v1::Object& mine : Nearest("kinds: 'mine'")) hosts.insert(mine.star());
  for (const v1::Object& star : Nearest("where: 'has kind = mine'")) found.insert(star.id());
  EXPECT_GT(hosts.size(), 5);
  EXPECT_EQ(found, hosts);
  for (const v1::Object& star : Nearest("where: 'not has kind = mine'"))
    EXPECT_FALSE(hosts.contains(star.id()));
}

}  // namespace
}  // namespace farfield
