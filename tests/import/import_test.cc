#include <gmock/gmock.h>

#include <cmath>

#include "import/catalogue.h"
#include "import/new_star.h"
#include "import/plan.h"
#include "import/systems_toml.h"
#include "queries/scan.h"
#include "tests/world/stored_world.h"
#include "wire/systems.h"

namespace farfield {
namespace {

using enum ErrorCode;

std::vector<NewStar> Rows(std::string_view text) { return ReadCatalogueCsv(text, "a.csv").stars; }

const std::string kSystem =
    "[[system]]\nname = 'Twin'\nposition = [1, 2.5, '3']\n"
    "[[system.star]]\nspectral_type = 'G2V'\n";
const std::string kPlanet = "[[system.planet]]\nmass_earth = 1\nsemi_major_axis_au = 1\n";

TEST(SystemsToml, NamesTheLineAndTheKeyOfWhatIsWrong) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {kSystem + kPlanet + "eccentricty = 0.1", "a.toml:9: system.planet.eccentricty is not"},
           {kSystem + kPlanet + "kind = 'cheese'", "a.toml:9: system.planet.kind is \"cheese\""},
           {kSystem + kPlanet + "orbits = 'B'", "a.toml:9: system.planet.orbits"},
           {kSystem + kPlanet + "semi_major_axis_km = 1e8", "cannot both be given"},
           {kSystem + kPlanet + "eccentricity = 0.999", "a.toml:6: system.planet cannot work"},
           {kSystem + "[[system.planet]]\nname = 'A'", "a.toml:6: system.planet needs mass_earth"},
           {kSystem + "[[system.star]]\nspectral_type = 'M2V'", "needs separation_au"},
           {"[[system]]\nname = 'A'\nposition = [1]", "a.toml:3: system.position must be"},
           {"[[systems]]", "did you mean system?"},
           {"", "has no [[system]]"}}) {
    EXPECT_TRUE(IsError(Thrown([&, &text = text] { ReadSystemsToml(text, "a.toml"); }),
                        kInvalidArgument, cause));
  }
}

class Import : public testing::Test, protected StoredWorld {
 protected:
  Import() : StoredWorld(kDenseWorld) {}

  ImportPlan Run(const std::vector<NewStar>& stars, const ImportOptions& options = {}) {
    ImportPlan plan = PlanImport(world, stars, options);
    for (const v1::EditBatch& batch : plan.batches) Store(batch);
    return plan;
  }
  void Store(v1::EditBatch batch) {
    batch.set_edit_id(RandomId());
    const EditOutcome outcome = Commit("import", std::move(batch));
    EXPECT_FALSE(outcome.error) << outcome.error->message();
  }
  v1::System SystemOf(const std::string& name) { return ScanStar(world, world.Resolve(name)); }
  const v1::Spawn& spawn() const { return world.info().spawn(); }
};

TEST_F(Import, TheSolarSystemHasItsRealPeriodsAndPlaces) {
  Run(ReadSystemsToml(Contents(FARFIELD_SOURCE_DIR "/examples/solar_system.toml"), "sol.toml"));
  const v1::Object earth = world.Resolve("earth");
  EXPECT_EQ(earth.id(), "o-sol.p3");
  EXPECT_GT(earth.body().habitability(), 0.9);
  EXPECT_NEAR(earth.body().period_days(), 365.256, 0.01);
  EXPECT_NEAR(world.Resolve("Io").body().period_days(), 1.769, 0.002);
  EXPECT_NEAR(world.Resolve("Neptune").body().period_days() / 365.25, 164.8, 0.2);
  // At the equinox of 20 March 2000, the Sun lay along +x from the Earth.
  const OffsetAu at = OffsetAt(OrbitOf(earth.body()), 78.82);
  EXPECT_NEAR(at[0], -0.996, 0.001);
  EXPECT_NEAR(at[1], 0, 0.002);

  Apply({RenameText("o-sol.p3", "Terra"), "target: 'o-sol.p4' destroy {}"});
  EXPECT_EQ(SystemOf("Sol").planets(3).name(), "Jupiter");
  Apply({"target: 'o-sol.p3' reset {}"});
  EXPECT_EQ(SystemOf("Sol").planets(2).name(), "Earth");
}

TEST_F(Import, PlanetsGoRoundEitherStarOrBoth) {
  Run(ReadSystemsToml(kSystem +
                          "[[system.star]]\nname = 'Ember'\nspectral_type = 'M2V'\n"
                          "separation_au = 20\n" +
                          kPlanet + kPlanet + "orbits = 'ember'\n" + kPlanet + "orbits = 'AB'",
                      "a.toml"));
  const v1::System system = SystemOf("Twin");
  EXPECT_EQ(FormatPosition(PositionOf(system)), "1,2.5,3");
  EXPECT_EQ(system.planets(0).parent(), "o-twin");
  EXPECT_EQ(system.planets(1).parent(), world.Resolve("Ember").id());
  EXPECT_EQ(system.planets(2).parent(), "o-twin.x1");
  EXPECT_EQ(world.Resolve("Twin").star_count(), 2);
}

TEST_F(Import, ClearsWhatIsInTheWayButNotPlayersWork) {
  const auto stars = Rows("name,x,y,z,spectral_type\nNew,0.5,0,0,K0III");
  ImportOptions options{.origin = PositionOf(spawn())};
  Apply({RenameText(spawn().planet(), "Home")});
  EXPECT_TRUE(IsError(Thrown([&] { Run(stars, options); }), kConflict, "a.csv, row 2: "));
  options.force = true;
  EXPECT_EQ(Run(stars, options).cleared, std::vector{spawn().star()});
  EXPECT_TRUE(world.Find(spawn().star())->gone());

  options.clear_radius_ly = 20;
  const auto changed = Rows("name,x,y,z,spectral_type\nNew,0.5,0,0,K1III");
  EXPECT_TRUE(IsError(Thrown([&] { Run(changed, options); }), kConflict, "--replace"));
  options.replace = true;
  EXPECT_GT(Run(stars, options).cleared.size(), 50);
  v1::NearestQuery query;
  query.set_max_distance_ly(20);
  const std::vector<v1::Object> left = FindNearest(world, query, 1e8);
  ASSERT_EQ(left.size(), 1);
  EXPECT_EQ(left[0].id(), "o-new");
}

TEST_F(Import, SparesAPlanetThatHasOnlyTileEdits) {
  const auto stars = Rows("name,x,y,z,spectral_type\nNew,0.5,0,0,K0III");
  const ImportOptions options{.origin = PositionOf(spawn())};
  Apply({TilesText(spawn().planet(), 1, 1, "cover: 'road'")});
  EXPECT_TRUE(IsError(Thrown([&] { Run(stars, options); }), kConflict, "--force"));
  Apply({TilesText(spawn().planet(), 1, 1, "reset: true")});
  EXPECT_EQ(Run(stars, options).cleared, std::vector{spawn().star()});
}

TEST_F(Import, IsRefusedWholeIfAStarInTheWayIsEditedMeanwhile) {
  const auto stars = Rows("name,x,y,z,spectral_type\nA,9,9,9,DA\nB,0,0,0,DA");
  ImportPlan plan = PlanImport(world, stars, {.origin = PositionOf(spawn())});
  Apply({RenameText(spawn().star(), "Mine")});
  ASSERT_EQ(plan.batches.size(), 1);
  plan.batches[0].set_edit_id("late");
  EXPECT_TRUE(IsError(Commit("import", plan.batches[0]).error, kConflict, spawn().star()));
  EXPECT_FALSE(world.Find("o-a"));
}

TEST_F(Import, ClearsAGeneratedStarThatWasMovedIntoTheWay) {
  Apply({fmt::format("target: '{}' move {{ position {} }}", spawn().star(),
                     PositionText(ParsePosition("5000,0,0")))});
  const auto stars = Rows("name,x,y,z,spectral_type\nNew,5000,0,0.1,G2V");
  EXPECT_TRUE(IsError(Thrown([&] { Run(stars); }), kConflict, spawn().star()));
  EXPECT_THAT(Run(stars, {.force = true}).cleared, testing::Contains(spawn().star()));
}

TEST_F(Import, ARowThatHasASystemsNameIsRefusedOrSkipped) {
  std::vector<NewStar> stars = ReadSystemsToml(kSystem, "a.toml");
  stars.push_back(Rows("name,x,y,z,spectral_type\ntwin,5,5,5,DA")[0]);
  EXPECT_TRUE(IsError(Thrown([&] { Run(stars); }), kInvalidArgument,
                      R"(row 2: "twin" would get the id o-twin, which is taken by a.toml:1)"));
  const ImportPlan plan = Run(stars, {.skip_bad_rows = true});
  EXPECT_THAT(plan.created, testing::ElementsAre("o-twin"));
  ASSERT_EQ(plan.left_out.size(), 1);
  EXPECT_EQ(plan.left_out[0].source, "a.csv, row 2");
}

TEST_F(Import, RunAgainItLeavesWhatIsThereAndAddsTheRest) {
  const std::string rows = "name,x,y,z,spect,lum,teff\nA,9,9,9,K0:III,,\nB,19,9,9,,0.3,5000\n";
  Run(ReadSystemsToml(kSystem + kPlanet, "a.toml"));
  Run(Rows(rows));
  Apply({RenameText("o-a", "Mine")});
  const uint64_t head = world.head();
  EXPECT_EQ(Run(ReadSystemsToml(kSystem + kPlanet, "a.toml")).unchanged, 1);
  EXPECT_EQ(Run(Rows(rows)).unchanged, 2);
  EXPECT_EQ(world.head(), head);
  EXPECT_THAT(Run(Rows(rows + "C,29,9,9,DA")).created, testing::ElementsAre("o-c"));
  EXPECT_EQ(world.Find("o-a")->name(), "Mine");
  EXPECT_TRUE(
      IsError(Thrown([&] { Run(ReadSystemsToml(kSystem, "a.toml")); }), kConflict, "--replace"));
}

TEST_F(Import, StarsThatOverfillAChunkAreRefusedBeforeAnyIsStored) {
  std::string text = "name,x,y,z,spectral_type\n";
  for (int row = 0; row < 1100; ++row) text += fmt::format("S{},0.5,0.5,0.5,G2V\n", row);
  EXPECT_TRUE(IsError(Thrown([&] { PlanImport(world, Rows(text), {}); }), kTooLarge,
                      "more than a chunk holds"));
}

TEST_F(Import, ACatalogueWithNoZNeedsAFlatWorld) {
  const auto stars = Rows("name,x,y,spectral_type\nTestar,3,4,G2V");
  EXPECT_TRUE(IsError(Thrown([&] { Run(stars); }), kInvalidArgument, R"(no column "z")"));
  const World flat(ResolveSettings({.file = FARFIELD_SOURCE_DIR "/worlds/flat.toml"}));
  const v1::EditBatch batch = PlanImport(flat, stars, {}).batches.at(0);
  EXPECT_EQ(FormatPosition(PositionOf(batch.edits().rbegin()->create().position())), "3,4,0");
}

TEST_F(Import, ACompanionMayBeABlackHole) {
  Run(ReadSystemsToml(kSystem + "[[system.star]]\nspectral_type = 'BH'\nmass_solar = 20\n"
                                "separation_au = 30\n",
                      "a.toml"));
  const v1::System system = SystemOf("Twin");
  EXPECT_EQ(system.stars(0).spectral_type(), "G2V");
  const v1::Body& hole = system.stars(1);
  EXPECT_EQ(hole.kind(), "black_hole");
  EXPECT_EQ(hole.spectral_type(), "BH");
  EXPECT_EQ(hole.luminosity_solar(), 0);
  EXPECT_NEAR(hole.mass_solar(), 20, 1e-3);
  EXPECT_NEAR(hole.radius_solar() * 695700, 59, 1);
}

TEST_F(Import, EachRareTypeHasASoundSystemWithAnyNumberOfStars) {
  for (const auto& [type, kind] :
       std::vector<std::pair<std::string, std::string>>{{"BH", "black_hole"},
                                                        {"NS", "neutron_star"},
                                                        {"L5", "brown_dwarf"},
                                                        {"Y0", "brown_dwarf"},
                                                        {"WC8", "supergiant"},
                                                        {"C5,4", "giant"},
                                                        {"S4", "giant"},
                                                        {"sdB", "main_sequence"},
                                                        {"sdM4", "main_sequence"},
                                                        {"DA11", "white_dwarf"}}) {
    std::string text = "name,x,y,z,spectral_type,star_count\n";
    for (int row = 0; row < 24; ++row)
      text += fmt::format("\"{0} {1}\",{1},0,0,\"{0}\",{2}\n", type, row, 1 + row % 4);
    for (const std::string& id : Run(Rows(text), {.clearance_ly = 0}).created) {
      const v1::System system = SystemOf(id);
      EXPECT_EQ(system.stars(0).kind(), kind) << id;
      EXPECT_THAT(system.DebugString(), testing::Not(testing::ContainsRegex(": -?(nan|inf)")));
    }
  }
}

TEST_F(Import, AFilterTellsRareTypesFromThoseWithTheSameLetter) {
  Run(Rows("name,x,y,z,spect\nHole,1,0,0,BH\nBlue,2,0,0,B5V\nSoot,3,0,0,C5\nAsh,4,0,0,DC"),
      {.origin = PositionOf(spawn()), .clear_radius_ly = 6});
  for (const auto& [type, id] : {std::pair{"BH", "o-hole"}, {"B", "o-blue"}, {"C", "o-soot"}}) {
    v1::NearestQuery query;
    query.set_max_distance_ly(5);
    query.set_count(9);
    query.mutable_filter()->add_spectral_types(type);
    const std::vector<v1::Object> found = FindNearest(world, query, 1e8);
    ASSERT_EQ(found.size(), 1) << type;
    EXPECT_EQ(found[0].id(), id);
  }
}

TEST_F(Import, ANegativeInclinationGivesTheOrbitThatItsFormulaDoes) {
  Run(ReadSystemsToml(kSystem + kPlanet +
                          "inclination_degrees = -30\nascending_node_degrees = 0\n"
                          "periapsis_argument_degrees = 90\n",
                      "a.toml"));
  const OffsetAu at = OffsetAt(OrbitOf(world.Resolve("o-twin.p1").body()), 0);
  EXPECT_NEAR(at[0], 0, 1e-4);
  EXPECT_NEAR(at[1], std::sqrt(0.75), 1e-4);
  EXPECT_NEAR(at[2], -0.5, 1e-4);
}

TEST(SystemsToml, ANegativeSpinIsRetrogradeWhicheverWayTheTiltIsWritten) {
  for (const auto& [tilt, degrees] :
       {std::pair{"", 180}, {"tilt_degrees = 3", 177}, {"tilt_degrees = 177", 177}}) {
    const auto stars = ReadSystemsToml(kSystem + kPlanet + "spin_hours = -5800\n" + tilt, "a.toml");
    const v1::BodyDesign& planet = stars[0].create.design().bodies(0);
    EXPECT_EQ(planet.spin_hours(), 5800);
    EXPECT_NEAR(planet.tilt() * 180 / M_PI, degrees, 1e-9);
  }
}

// Sagittarius A*, the galaxy's north pole, and the way in which the Sun goes round.
constexpr std::string_view kCompass =
    "name,ra,dec,distance (ly),spect\nIn,266.405,-28.9362,100,G2V\n"
    "North,192.8595,27.1283,100,G2V\nOn,318.0044,48.3296,100,G2V\n";

std::vector<Vec3> Offsets(const ImportPlan& plan) {
  std::vector<Vec3> offsets;
  for (const v1::Edit& edit : plan.batches.at(0).edits()) {
    if (edit.has_create()) offsets.push_back(PositionOf(edit.create().position()) - plan.origin);
  }
  return offsets;
}

auto IsAt(const Vec3& place) { return testing::Pointwise(testing::DoubleNear(0.01), place); }

TEST(SkyFrame, SagittariusLiesTowardsTheCentreFromAnyOrigin) {
  const World world{WorldSettings{}};
  EXPECT_THAT(Offsets(PlanImport(world, Rows(kCompass), {.origin = ParsePosition("0,26000,0")})),
              testing::ElementsAre(IsAt({0, -100, 0}), IsAt({0, 0, 100}), IsAt({100, 0, 0})));
  EXPECT_THAT(Offsets(PlanImport(world, Rows(kCompass), {.origin = ParsePosition("-9000,0,0")})),
              testing::ElementsAre(IsAt({100, 0, 0}), IsAt({0, 0, 100}), IsAt({0, 100, 0})));
  EXPECT_THAT(Offsets(PlanImport(world, Rows(kCompass), {.origin = Position{}})),
              testing::ElementsAre(IsAt({0, -100, 0}), IsAt({0, 0, 100}), IsAt({100, 0, 0})));
}

TEST(SkyFrame, OnlyACatalogueOfTheSkyGoesWhereASunBelongs) {
  const World world{WorldSettings{}};
  const ImportPlan plan = PlanImport(world, Rows(kCompass), {});
  const Vec3 inward = Position{} - plan.origin;
  EXPECT_NEAR(Length(inward), 26000, 1500);
  EXPECT_LT(Length(plan.origin - PositionOf(world.info().spawn())), 200);
  EXPECT_THAT(Offsets(plan)[0], IsAt(Scaled(inward, 100 / Length(inward))));
  EXPECT_EQ(PlanImport(world, Rows("name,x,y,z,spect\nA,1,2,3,DA"), {}).origin, Position{});
}

TEST(SkyFrame, AFlatWorldKeepsEachStarsDistance) {
  const World flat(ResolveSettings({.file = FARFIELD_SOURCE_DIR "/worlds/flat.toml"}));
  const auto stars = Rows("name,l,b,dist_ly,spect\nA,90,60,10,G2V");
  EXPECT_THAT(Offsets(PlanImport(flat, stars, {.origin = ParsePosition("0,4000")})),
              testing::ElementsAre(IsAt({10, 0, 0})));
}

TEST(ImportedIds, AreTheSameInEitherNormalForm) {
  EXPECT_EQ(IdFromName("E\u0301toile"), IdFromName("\u00c9toile"));
}

}  // namespace
}  // namespace farfield
