#include "world/systems.h"

#include <set>

#include "generate/system/filters.h"
#include "queries/scan.h"
#include "tests/world/stored_world.h"
#include "text/system_text.h"
#include "wire/systems.h"

namespace farfield {
namespace {

using enum ErrorCode;

std::vector<v1::System> ScanAll(const World& world, const std::string& query) {
  std::vector<v1::System> systems;
  for (Scan scan(world, Parse<v1::ScanQuery>(query), 1e9); !scan.done();) {
    const v1::SystemList list = scan.Next();
    systems.insert(systems.end(), list.systems().begin(), list.systems().end());
  }
  return systems;
}

// Each body's parent and elements, by id.
std::map<std::string, std::pair<std::string, Orbit>> Orbits(const v1::System& system) {
  std::map<std::string, std::pair<std::string, Orbit>> orbits;
  for (const BodyList* list : BodyLists(system)) {
    for (const v1::Body& body : *list) orbits[body.id()] = {body.parent(), OrbitOf(body)};
  }
  return orbits;
}

const std::string kBox = "from { x: '0' y: '0' z: '0' } to { x: '40' y: '40' z: '40' }";

// `star_` is half of a pair, and has a planet with a moon.
class SystemEdits : public testing::Test, protected StoredWorld {
 protected:
  SystemEdits() : StoredWorld(kDenseWorld) {
    for (const v1::System& system : ScanAll(world, kBox)) {
      if (system.stars_size() != 2 || system.moons().empty() || system.planets_size() < 3) continue;
      generated_ = system;
      break;
    }
    star_ = generated_.id();
    moon_ = generated_.moons(0).id();
    planet_ = generated_.moons(0).parent();
  }

  v1::System Now(const std::string& id = "") {
    return ScanAll(world, fmt::format("id: '{}'", id.empty() ? star_ : id)).at(0);
  }
  static std::string Do(const std::string& id, std::string_view operation) {
    return fmt::format("target: '{}' {}", id, operation);
  }
  static std::string Round(const std::string& parent, double au = 0.002) {
    return fmt::format("orbit {{ parent: '{}' semi_major_axis_au: {} }}", parent, au);
  }
  static std::string Station(const std::string& parent, double au = 0.002) {
    return Do("o-dock", "create { kind: 'station' name: 'Dock' " + Round(parent, au) + " }");
  }
  std::optional<v1::Error> Refusal(const std::string& edit) {
    return Commit("red", Batch({edit})).error;
  }
  std::vector<std::string> Named(const std::string& name) {
    v1::Lookup lookup;
    lookup.set_name(name);
    std::vector<std::string> ids;
    Thrown([&] {
      for (const v1::Object& object : FindAll(world, lookup)) ids.push_back(object.id());
    });
    return ids;
  }
  // What a client that scans there is told of edits.
  std::set<std::string> FiledAt(const v1::Object& star) {
    const v1::ChunkState state = store->ReadChunk(SystemChunk(world.info(), star).value());
    std::set<std::string> ids;
    for (const v1::Object& object : state.objects()) ids.insert(object.id());
    return ids;
  }

  using Ids = std::vector<std::string>;
  static constexpr const char* kAway = "move { position { x: '-900.5' y: '3' z: '4' } }";
  static constexpr const char* kNewStar =
      "create { kind: 'star' name: 'Ember' position { x: '70' y: '1' } "
      "star { spectral_type: 'K2V' star_count: 2 } }";

  v1::System generated_;
  std::string star_, planet_, moon_;
};

TEST_F(SystemEdits, EveryOperationChangesOneBodyAndMovesNoOther) {
  const std::string companion = generated_.stars(1).id();
  Apply({RenameText(planet_, "Home"), Do(planet_, "set_owner { owner: 'red' }"),
         Do(moon_, "set_properties { set { key: 'ore' value { integer: 5 } } }"),
         Do(companion, "set_star { spectral_type: 'K0III' luminosity_solar: 60 }"),
         Do(star_, "set_star { spectral_type: 'DA' luminosity_solar: 0.001 star_count: 1 }")});
  const v1::System now = Now();
  EXPECT_EQ(FindBody(now, planet_)->name(), "Home");
  EXPECT_EQ(FindBody(now, planet_)->owner(), "red");
  EXPECT_EQ(FindBody(now, moon_)->properties().at("ore").integer(), 5);
  EXPECT_EQ(now.stars(1).kind(), "giant");
  EXPECT_GT(now.stars(1).radius_solar(), 4);
  EXPECT_EQ(now.stars(0).kind(), "white_dwarf");
  EXPECT_EQ(now.stars(0).luminosity_solar(), 0.001);
  EXPECT_TRUE(Orbits(now) == Orbits(generated_));

  Apply({Do(planet_, "reset {}"), Do(moon_, "reset {}"), Do(companion, "reset {}"),
         Do(star_, "reset {}")});
  EXPECT_EQ(Now().DebugString(), generated_.DebugString());
  EXPECT_TRUE(store->FindMembers(star_).empty());
}

TEST_F(SystemEdits, AMovedPlanetKeepsKeplersLawAndItsMoons) {
  const v1::Body before = *FindBody(generated_, planet_);
  Apply({Do(planet_, "move { " + Round(before.parent(), 4 * before.semi_major_axis_au()) + " }")});
  auto orbits = Orbits(Now());
  EXPECT_DOUBLE_EQ(orbits.at(planet_).second.period_days, 8 * before.period_days());
  orbits.at(planet_).second = OrbitOf(before);
  EXPECT_TRUE(orbits == Orbits(generated_));
}

TEST_F(SystemEdits, WhatOrbitedADestroyedBodyGoesOnRoundItsPlace) {
  Apply({Station(planet_)});
  const auto before = Orbits(Now());
  Apply({Do(planet_, "destroy {}")});
  const v1::System now = Now();
  EXPECT_EQ(now.planets_size(), generated_.planets_size() - 1);
  EXPECT_EQ(now.destroyed(0).id(), planet_);
  EXPECT_TRUE(Orbits(now) == before);
  EXPECT_TRUE(world.Find(planet_)->gone());
  EXPECT_NE(SystemText(now, SystemFormat::kTree).find("]: destroyed\n"), std::string::npos);
  EXPECT_TRUE(IsError(Refusal(Do("o-new", "create { kind: 'probe' " + Round(planet_) + " }")),
                      kConflict, "nothing new can orbit"));
}

TEST_F(SystemEdits, AnObjectsPeriodFollowsItsParentsMass) {
  Apply({Station(star_, 1)});
  EXPECT_NEAR(Now().objects(0).period_days(), 365.257 / std::sqrt(generated_.stars(0).mass_solar()),
              0.01);
  EXPECT_EQ(PositionOf(*world.Find("o-dock")), PositionOf(generated_));
  Apply({Do("o-dock", kAway)});
  EXPECT_TRUE(Now().objects().empty());
  EXPECT_FALSE(world.Find("o-dock")->has_body());
}

TEST_F(SystemEdits, ASystemGoesWithItsStarAndComesBackWithIt) {
  const v1::Object before = *world.Find(star_);
  Apply({Do(planet_, "set_owner { owner: 'red' }")});
  // One member is stored and one is new in the batch.
  Apply({Station(moon_), Do(star_, kAway)});
  EXPECT_EQ(Now("o-dock").x(), "-900.5");
  EXPECT_EQ(world.Find("o-dock")->x(), "-900.5");
  EXPECT_EQ(world.Find(moon_)->x(), "-900.5");
  EXPECT_EQ(FiledAt(*world.Find(star_)), std::set<std::string>({star_, planet_, "o-dock"}));
  EXPECT_EQ(FiledAt(before), std::set({star_}));

  const v1::Object away = *world.Find(star_);
  Apply({Do(star_, "reset {}")});
  EXPECT_EQ(FiledAt(before), std::set<std::string>({planet_, "o-dock"}));
  EXPECT_TRUE(FiledAt(away).empty());
  EXPECT_EQ(FindBody(Now(), planet_)->owner(), "red");
}

TEST_F(SystemEdits, ADestroyedStarHidesItsBodiesAndLeavesObjectsAdrift) {
  const size_t systems = ScanAll(world, kBox).size();
  Apply({RenameText(planet_, "Home"), Station(planet_)});
  Apply({Do(star_, "destroy {}")});
  EXPECT_EQ(ScanAll(world, kBox).size(), systems - 1);
  EXPECT_TRUE(IsError(Thrown([&] { Now(planet_); }), kNotFound, "destroyed"));
  EXPECT_TRUE(world.Find(moon_)->gone());
  EXPECT_TRUE(world.Resolve("Home").gone());
  EXPECT_TRUE(IsError(Refusal(RenameText(moon_, "A")), kConflict, "its system with it"));
  const v1::Object dock = *world.Find("o-dock");
  EXPECT_EQ(dock.star(), "");
  EXPECT_EQ(PositionOf(dock), PositionOf(generated_));

  Apply({Do(star_, "reset {}")});
  EXPECT_EQ(FindBody(Now(), planet_)->name(), "Home");
  EXPECT_TRUE(Now().objects().empty());
}

TEST_F(SystemEdits, NamesFollowTheStarsUnlessTheyWereGiven) {
  const std::string old_name = FindBody(generated_, moon_)->name();
  const std::string new_name = "Haven" + old_name.substr(generated_.name().size());
  EXPECT_EQ(Named(old_name), Ids{moon_});
  Apply({RenameText(planet_, "Home"), Do(moon_, "set_owner { owner: 'red' }")});
  Apply({RenameText(star_, "Haven")});
  EXPECT_EQ(FindBody(Now(), moon_)->name(), new_name);
  EXPECT_EQ(FindBody(Now(), planet_)->name(), "Home");
  EXPECT_EQ(Named(new_name), Ids{moon_});
  EXPECT_EQ(Named(old_name), Ids{moon_});
  EXPECT_EQ(Named("home"), Ids{planet_});
  EXPECT_EQ(Named("haven b"), Ids{generated_.stars(1).id()});
  EXPECT_EQ(Named("Haven XL"), Ids{});
}

TEST_F(SystemEdits, ACreatedStarHasASystemThatOutlastsChangesButNotTheStar) {
  Apply({Do("o-ember", kNewStar)});
  const v1::System born = Now("Ember");
  EXPECT_EQ(born.stars_size(), 2);
  Apply({Do("o-ember", "set_star { spectral_type: 'B5V' luminosity_solar: 600 star_count: 1 }"),
         Do("o-ember", kAway), RenameText("o-ember.s2", "Cinder")});
  EXPECT_TRUE(Orbits(Now("Cinder")) == Orbits(born));
  EXPECT_EQ(Now("Cinder").stars(0).spectral_type(), "B5V");

  Apply({Station("o-ember.s2", 1), Do("o-ember", "destroy {}"), Do("o-ember", kNewStar)});
  EXPECT_EQ(Now("Ember").DebugString().find("Cinder"), std::string::npos);
  EXPECT_EQ(Named("Cinder"), Ids{});
  EXPECT_EQ(world.Find("o-dock")->x(), "-900.5");
}

TEST_F(SystemEdits, StarsThatNatureCouldNotMakeStillHaveSoundSystems) {
  int count = 0;
  for (const char* type : {"O3V", "M9V", "B0Ia", "DA"}) {
    for (const char* shine : {"temperature_k: 1", "temperature_k: 10000000", "luminosity_solar: 0",
                              "luminosity_solar: 1e300", "population: 'II'"}) {
      const std::string id = fmt::format("o-{}", ++count);
      Apply({Do(id, fmt::format("create {{ kind: 'star' position {{ x: '1' y: '1' }} star {{ "
                                "spectral_type: '{}' star_count: 4 {} }} }}",
                                type, shine))});
      const v1::System system = Now(id);
      EXPECT_NO_THROW(CheckSystem(system)) << type << shine;
      const std::string json = SystemText(system, SystemFormat::kJson);
      EXPECT_EQ(json.find("NaN"), std::string::npos) << json;
      EXPECT_EQ(json.find("Infinity"), std::string::npos) << json;
    }
  }
}

TEST_F(SystemEdits, EditsThatMakeNoSenseAreRefusedWithTheCause) {
  Apply({Station(planet_)});
  const auto designed = [](const std::string& rest) {
    return "create { kind: 'star' position { x: '1' y: '1' } design { stars { spectral_type: "
           "'G2V' " +
           rest + " } }";
  };
  const std::vector<std::tuple<std::string, ErrorCode, std::string>> cases = {
      {Do(planet_, kAway), kInvalidArgument, "another orbit round its parent"},
      {Do(moon_, "move { " + Round(star_, 1) + " }"), kInvalidArgument, "round its parent"},
      {Do(moon_, "move { " + Round(planet_, 1e-9) + " }"), kInvalidArgument, "inside"},
      {Do(star_, "move { " + Round(planet_) + " }"), kInvalidArgument, "takes a position"},
      {Do(star_ + ".x1", "destroy {}"), kInvalidArgument, "empty point"},
      {Do(planet_, "set_star { temperature_k: 5 }"), kInvalidArgument, "does not shine"},
      {Do(star_ + ".p99", "destroy {}"), kNotFound, ".p99"},
      {Do("o-dock.p1", "destroy {}"), kNotFound, "o-dock.p1"},
      {Do("o-dock", "move { " + Round("o-dock") + " }"), kInvalidArgument, "nothing can orbit"},
      {Do("o-dock", "move { " + Round("s1_1_1.p1") + " }"), kNotFound, "no body"},
      {Do("o-dock", "move { orbit { parent: 'a' eccentricity: 1 } }"), kInvalidArgument, "eccen"},
      {Do("o-dock", "move { orbit { parent: 'a' inclination: nan } }"), kInvalidArgument, "incl"},
      {"create { kind: 'star' position { x: '1' y: '1' } design { stars { spectral_type: 'G2V' } "
       "bodies { mass_earth: 1 orbit { parent: '.p4' } } } }",
       kInvalidArgument, "design.bodies[0]"},
      {"create { kind: 'star' position { x: '1' y: '1' } design { stars { spectral_type: 'G2V' "
       "temperature_k: nan } } }",
       kInvalidArgument, "temperature_k"},
      {designed("eccentricity: nan }"), kInvalidArgument, "first star takes no"},
      {designed("} bodies { mass_earth: 1 orbit { semi_major_axis_au: 1 } belt_inner_au: 1 }"),
       kInvalidArgument, "planet takes no belt_inner_au"},
      {designed("} bodies { kind: 'comet' mass_earth: 1 orbit { semi_major_axis_au: 9 } tilt: 1 }"),
       kInvalidArgument, "comet takes no tilt"},
      {designed("} bodies { kind: 'asteroid_belt' mass_earth: 1 belt_inner_au: 2 belt_outer_au: 3 "
                "orbit { inclination: 1 } }"),
       kInvalidArgument, "belt takes no orbit but"}};
  for (const auto& [edit, code, cause] : cases) EXPECT_TRUE(IsError(Refusal(edit), code, cause));
  EXPECT_EQ(world.head(), 1);
}

TEST_F(SystemEdits, SearchAgreesWithBruteForceAndSkipsWhatIsDestroyed) {
  const auto nearest = [&] {
    const auto query = Parse<v1::NearestQuery>(
        "position { x: '0' y: '0' } count: 1000 max_distance_ly: 30 "
        "filter { has: ['Ringed Giant', 'asteroid_belt'] }");
    std::map<std::string, std::string> giants;
    for (const v1::Object& star : FindNearest(world, query, 1e8))
      giants[star.id()] = star.matches(0);
    return giants;
  };
  const auto brute_force = [&] {
    std::map<std::string, std::string> giants;
    for (const v1::System& system : ScanAll(world, "centre { x: '0' y: '0' } radius_ly: 30")) {
      if (std::ranges::count(system.belts(), "asteroid_belt", &v1::Body::kind) == 0) continue;
      for (const v1::Body& planet : system.planets()) {
        if (planet.kind().ends_with("_giant") && planet.rings_outer_km() > 0)
          giants.emplace(system.id(), planet.id());
      }
    }
    return giants;
  };
  const auto before = nearest();
  ASSERT_GT(before.size(), 3);
  EXPECT_EQ(before, brute_force());
  Apply({Do(before.begin()->second, "destroy {}")});
  EXPECT_NE(nearest(), before);
  EXPECT_EQ(nearest(), brute_force());
}

TEST(Systems, ThePrimaryIsTheListedStarAndTheMessageLosesNothingThatIsPrinted) {
  const StoredWorld stored(kDenseWorld);
  const std::vector<v1::System> systems = ScanAll(stored.world, kBox);
  ASSERT_GT(systems.size(), 150);
  for (const v1::System& system : systems) {
    const v1::Object star = *stored.world.Find(system.id());
    ASSERT_EQ(system.stars_size(), star.star_count());
    ASSERT_EQ(system.stars(0).spectral_type(), star.spectral_type());
    ASSERT_EQ(system.stars(0).temperature_k(), star.temperature_k());
    ASSERT_EQ(system.stars(0).luminosity_solar(), star.luminosity_solar());
    ASSERT_EQ(ScanStar(stored.world, star).SerializeAsString(), system.SerializeAsString());
    const NamedSystem made = MakeSystem(stored.world.generated(), star);
    ASSERT_EQ(SystemText(system, SystemFormat::kTree),
              SystemTree(made.system, star.id(), made.names));
  }
}

TEST(Spawn, HasAnEarthOrTheBestThatTheSettingsAllow) {
  const auto planet_with = [](const SystemSettings& systems) {
    const World world(WorldSettings{{.systems = systems}});
    EXPECT_TRUE(world.Find(world.info().spawn().star()));
    return world.Find(world.info().spawn().planet()).value_or(v1::Object()).body();
  };
  EXPECT_EQ(planet_with({}).life(), "complex");
  EXPECT_GE(planet_with({}).habitability(), 0.5);
  EXPECT_EQ(planet_with({.life_chance = 0}).life(), "none");
  EXPECT_GE(planet_with({.life_chance = 0}).habitability(), 0.5);
  EXPECT_EQ(planet_with({.planet_abundance = 0}).kind(), "");
}

TEST(Clock, IsStoredAndTakesAnyFormOfAMoment) {
  const auto clock_of = [](const std::string& epoch) {
    return StoredWorld(fmt::format("{}\nclock = {{ rate = 60, epoch = {} }}", kSparseWorld, epoch))
        .world.info()
        .clock()
        .ShortDebugString();
  };
  EXPECT_EQ(clock_of("1970-01-02"), "epoch_ms: 86400000 rate: 60");
  EXPECT_EQ(clock_of("1970-01-01 00:00:01.5"), "epoch_ms: 1500 rate: 60");
  EXPECT_EQ(clock_of("1970-01-01T00:00:00+01:00"), "epoch_ms: -3600000 rate: 60");
  EXPECT_TRUE(IsError(Thrown([&] { clock_of("2000"); }), kInvalidArgument, ":2: clock.epoch must"));
}

}  // namespace
}  // namespace farfield
