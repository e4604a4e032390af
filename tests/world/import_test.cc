#include "world/import.h"

#include "tests/world/stored_world.h"
#include "wire/systems.h"
#include "world/scan.h"

namespace farfield {
namespace {

using enum ErrorCode;

std::string Summary(const std::vector<NewStar>& stars) {
  std::string text;
  for (const NewStar& star : stars) {
    text += fmt::format("{}|{}|{}\n", star.create.name(), FormatPosition(star.offset),
                        star.create.star().spectral_type());
  }
  return text;
}

TEST(CatalogueCsv, GivesTheSameStarsHoweverASpreadsheetSavedIt) {
  for (const std::string_view text :
       {"name,x,y,z,spectral_type\n\"Vega, \"\"the\"\" star\",1.5,-2,1200,A0V\nÅs,0,0,0.25,DA",
        "\uFEFFName;X;Y;Z;Spectral Type\r\nVega, \"the\" star;1,5;-2;1200;A0V\r\n;;;;\r\n"
        "Ås;0;0;0,25;DA\r\n",
        "Near stars, by name\t\t\n\nSPECTRAL_TYPE\tz (ly)\ty (ly)\tx (ly)\tNAME\tnote\t\t\r"
        " A0V \t1,200\t\u22122\t1.50\tVega, \"the\" star\t\"two\nlines\"\rDA\t.25\t0\t0\tÅs\u00a0",
        "sep=;\nname;position;spect\nVega, \"the\" star;1.5,-2,1.2E+03;A0V\n"
        "name;position;spect\nÅs;0,0,0.25;DA\n"}) {
    EXPECT_EQ(Summary(ReadCatalogueCsv(text, "a.csv")),
              "Vega, \"the\" star|1.5,-2,1200|A0V\nÅs|0,0,0.25|DA\n")
        << text;
  }
}

TEST(CatalogueCsv, NamesTheRowAndTheCauseOfWhatItCannotRead) {
  const std::string header = "Title\n\nname;x;y;z;spectral_type\nA;1;2;3;G2V\n";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {header + "B;1;two;3;G2V", R"(a.csv, row 5: "two" in the column "y")"},
           {header + "B;1;2;3;Q7", R"(row 5: "Q7" in the column "spectral_type")"},
           {header + ";1;2;3;G2V", R"(row 5: the column "name" is empty)"},
           {header + "B;1;2", R"(row 5: the column "z" is empty)"},
           {header + "B;1;2;3;G2V;more", "row 5: it has 6 cells"},
           {header + "B;1,234;2;3;G2V", "could be thousands or a decimal"},
           {header + "B;1,5;2.5;3;G2V", "another decimal mark"},
           {header + "\"B;1;2;3;G2V", "row 5: a quote opens"},
           {header + "\xc5s;1;2;3;G2V", "row 5: this is not UTF-8"},
           {"name,x (pc),y,z,spectral_type\nA,1,2,3,G2V", R"(row 1: the header has no column "x")"},
           {"name,x,X,y,z,spectral_type\n", "mean the same"},
           {"name,x,y,z,spectral_type\n", "no row under its header"},
           {"A,1,2,3,G2V", "no row is a header"}}) {
    EXPECT_TRUE(IsError(Thrown([&, &text = text] { ReadCatalogueCsv(text, "a.csv"); }),
                        kInvalidArgument, cause));
  }
}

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
    plan.batch.set_edit_id(RandomId());
    const EditOutcome outcome = Commit("import", plan.batch);
    EXPECT_FALSE(outcome.error) << outcome.error->message();
    return plan;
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
  const auto stars = ReadCatalogueCsv("name,x,y,z,spectral_type\nNew,0.5,0,0,K0III", "a.csv");
  ImportOptions options{.origin = PositionOf(spawn())};
  Apply({RenameText(spawn().planet(), "Home")});
  EXPECT_TRUE(IsError(Thrown([&] { Run(stars, options); }), kConflict, "a.csv, row 2: "));
  options.force = true;
  EXPECT_EQ(Run(stars, options).cleared, std::vector{spawn().star()});
  EXPECT_TRUE(world.Find(spawn().star())->gone());

  options.clear_radius_ly = 20;
  EXPECT_TRUE(IsError(Thrown([&] { Run(stars, options); }), kConflict, "--replace"));
  options.replace = true;
  EXPECT_GT(Run(stars, options).cleared.size(), 50);
  v1::NearestQuery query;
  query.set_max_distance_ly(20);
  const std::vector<v1::Object> left = FindNearest(world, query, 1e8);
  ASSERT_EQ(left.size(), 1);
  EXPECT_EQ(left[0].id(), "o-new");
}

TEST_F(Import, SparesAPlanetThatHasOnlyTileEdits) {
  const auto stars = ReadCatalogueCsv("name,x,y,z,spectral_type\nNew,0.5,0,0,K0III", "a.csv");
  const ImportOptions options{.origin = PositionOf(spawn())};
  Apply({TilesText(spawn().planet(), 1, 1, "cover: 'road'")});
  EXPECT_TRUE(IsError(Thrown([&] { Run(stars, options); }), kConflict, "--force"));
  Apply({TilesText(spawn().planet(), 1, 1, "reset: true")});
  EXPECT_EQ(Run(stars, options).cleared, std::vector{spawn().star()});
}

TEST_F(Import, IsRefusedWholeIfAStarInTheWayIsEditedMeanwhile) {
  const auto stars = ReadCatalogueCsv("name,x,y,z,spectral_type\nA,9,9,9,DA\nB,0,0,0,DA", "a.csv");
  ImportPlan plan = PlanImport(world, stars, {.origin = PositionOf(spawn())});
  Apply({RenameText(spawn().star(), "Mine")});
  plan.batch.set_edit_id("late");
  EXPECT_TRUE(IsError(Commit("import", plan.batch).error, kConflict, spawn().star()));
  EXPECT_FALSE(world.Find("o-a"));
}

TEST_F(Import, TwoRowsWithOneNameAreAnErrorThatNamesBoth) {
  const auto stars = ReadCatalogueCsv("name,x,y,z,spectral_type\nA,1,1,1,DA\na,5,5,5,DA", "a.csv");
  EXPECT_TRUE(IsError(Thrown([&] { Run(stars); }), kInvalidArgument,
                      R"(row 3: "a" would get the id o-a, which is taken by a.csv, row 2)"));
}

}  // namespace
}  // namespace farfield
