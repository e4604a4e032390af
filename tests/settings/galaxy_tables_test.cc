#include <gmock/gmock.h>

#include "settings/nature_tables.h"
#include "settings/surface_table.h"
#include "tests/world/stored_world.h"

namespace farfield {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(GalaxyTables, AMistakeNamesTheFileTheLineAndTheKey) {
  const std::string trait = "[[trait]]\nname = 'ore'\n";
  const std::string site = "[[site]]\nkind = 'wreck'\n";
  const std::string ground = site + "place = 'ground'\ndensity = 5\n";
  const std::string kind = "[[planet_kind]]\nname = 'own'\n";
  const std::string biome = "[[biome]]\nname = 'bog'\n";
  const std::string realm = "[[realm]]\nname = 'Rim'\ncentre = 'spawn'\nradius_ly = 9\n";
  const std::vector<std::array<std::string, 3>> cases = {
      {"[site]\nkind = 'wreck'", "1: site", "[[site]]"},
      {site, "1: site", "needs a density"},
      {site + "densty = 1e-6", "3: site.densty", "site.density?"},
      {site + "density = 0.01\nmin_distance_ly = 50", "3: site.density", "at most"},
      {site + "density = 1e-6\nfollow = 'arm'", "4: site.follow", "arms?"},
      {site + "density = 1e-6\nfollow = 'none.png'", "4: site.follow", "cannot read"},
      {site + "density = 1e-6\nwhere = 'rings'", "4: site.where", "a site in space has only"},
      {site + "place = 'orbit'\ndensity = 1", "4: site.density", "place = \"space\""},
      {site + "place = 'orbit'\ncount = [3, 1]", "4: site.count", "least first"},
      {"[[site]]\nkind = 'star'", "2: site.kind", "already"},
      {"[[site]]\nkind = 'Old Wreck'", "2: site.kind", "small letters"},
      {trait + "chance = 5", "3: trait.chance", "0.05"},
      {trait + "where = 'metalicity > 0'", "3: trait.where", "metallicity?"},
      {trait + "where = 'kind = belts'", "3: trait.where", "belt?"},
      {trait + "where = 'kind = belt and kind = moon'", "3: trait.where", "no star or body"},
      {trait + "where = 'mass_earth > heavy'", "3: trait.where", "not a number"},
      {trait + "where = '(rings'", "3: trait.where", "should come after"},
      {trait + "where = 'trait = ore'", "3: trait.where", "earlier trait"},
      {trait + "where = 'realm = Rim'", "3: trait.where", "no realm"},
      {trait + "where = 'owner = Ada'", "3: trait.where", "only a search"},
      {trait + "properties = {a = [9, 1]}", "3: trait.properties.a", "least first"},
      {trait + "properties = {a = [1, 2, 3]}", "3: trait.properties.a", "a range"},
      {trait + trait, "4: trait.name", "earlier one"},
      {realm + "colour = 'red'", "5: realm.colour", "#d83848"},
      {"[[realm]]\nname = 'Rim'", "1: realm", "needs a centre"},
      {"[names]\nstars = '{wrod}'", "2: names.stars", "no list"},
      {"[names]\nregions = 'Sector {number}'", "2: names.regions", "no spaces"},
      {"[names]\nsyllables = ['a', 'b']", "2: names.syllables", "at least 8"},
      {"[names]\nblocked = ['a', 'e', 'i', 'o']", "1: names", "blocked word"},
      {"galaxy.version = 1\n[names]\nstars = 'X{number}'", "2: names", "version"},
      {trait + "where = 'rain > 0'", "3: trait.where", "tiles"},
      {site + "place = 'ground'", "1: site", "needs a density"},
      {ground + "count = 2", "5: site.count", "place = \"orbit\""},
      {ground + "where = 'biome = jungel'", "5: site.where", "jungle?"},
      {ground + "where = 'has rain > 0'", "5: site.where", "inside"},
      {ground + "prefer = 'high'", "5: site.prefer", "height"},
      {kind + "like = 'rusty'", "3: planet_kind.like", "rust?"},
      {kind + "where = 'realm = \"\"'", "3: planet_kind.where", "a kind of planet goes by"},
      {kind + "craters = [1, 0]", "3: planet_kind.craters", "least first"},
      {kind + "sea_colour = ['blue']", "3: planet_kind.sea_colour", "#d83848"},
      {"surface.version = 1\n" + kind, "2: planet_kind", "version 2"},
      {"[biome]\nname = 'bog'", "1: biome", "[[biome]]"},
      {biome, "1: biome", "needs a ground"},
      {biome + "ground = 'mud'", "3: biome.ground", "dirt"},
      {biome + "ground = 'water'", "3: biome.ground", "a sea"},
      {biome + "ground = 'dirt'\nwhere = 'ground = rock'", "4: biome.where", "a biome goes by"},
      {biome + "ground = 'dirt'\nplanet_kind = 'livng'", "4: biome.planet_kind", "living?"},

  };
  const TempFolder folder;
  for (const auto& [toml, place, hint] : cases) {
    const auto error =
        Thrown([&, &text = toml] { ResolveSettings({.file = folder.Write("w.toml", text)}); });
    ASSERT_TRUE(error) << toml;
    EXPECT_THAT(error->message(), AllOf(HasSubstr("w.toml:" + place), HasSubstr(hint))) << toml;
  }
}

TEST(GalaxyTables, TheExamplesReadBackAsTheyWerePrintedAndStored) {
  const TempFolder folder;
  for (const std::string name : {"opera", "survey"}) {
    const WorldSettings settings =
        ResolveSettings({.file = FARFIELD_SOURCE_DIR "/worlds/" + name + ".toml"});
    const std::string printed = SettingsToml(settings);
    EXPECT_THAT(printed,
                AllOf(HasSubstr("[[site]]"), HasSubstr("[[realm]]"), HasSubstr("settlements = ")));
    EXPECT_EQ(SettingsToml(ResolveSettings({.file = folder.Write("w.toml", printed)})), printed);
    EXPECT_EQ(SettingsToml(RestoreSettings(StoreSettings(settings), {})), printed);
  }
}

TEST(NatureTables, EveryBuiltInKindCanBeWrittenAsAGamesOwn) {
  const TempFolder folder;
  for (const surface::PlanetKindRule& kind : surface::BuiltInNature({}).kinds) {
    const std::string toml = NatureToml({}, kind.name);
    SurfaceSettings own = ResolveSettings({.file = folder.Write("w.toml", toml)}).surface;
    EXPECT_GT(own.nature.biomes.size(), 9U) << kind.name;
    EXPECT_THAT(Differences(own, Changed({}, ToProto(own))), testing::IsEmpty());
    own.nature.kinds.at(0).like = "";
    own.nature.biomes.clear();
    EXPECT_EQ(NatureToml(own, kind.name), toml);
  }
}

TEST(NatureTables, ARevisionKeepsThemUnlessItGivesOthers) {
  const auto changed = [](const SurfaceSettings& settings, const std::string& toml) {
    v1::SurfaceSettings changes;
    changes.set_toml(toml);
    return Changed(settings, changes);
  };
  const SurfaceSettings first =
      changed({}, "biome = [{name = 'bog', ground = 'mud'}]\nsurface.extra_grounds = ['mud']");
  EXPECT_EQ(changed(first, "surface.meander = 2").nature.biomes.at(0).ground, surface::Ground{64});
  const SurfaceSettings none = changed(first, "biome = []");
  EXPECT_THAT(Differences(first, none), testing::ElementsAre("the [[biome]] tables"));
  EXPECT_TRUE(Changed(first, ToProto(none, /*with_empty_tables=*/true)).nature.biomes.empty());
}

TEST(NameTables, RudeWordsAreFoundUnderAccents) {
  const RudeWords rude;
  EXPECT_TRUE(rude.FoundIn("licabróntor") && rude.FoundIn("rapiča") && rude.FoundIn("vencoño"));
  EXPECT_FALSE(rude.FoundIn("vénélör"));
}

}  // namespace
}  // namespace farfield
