// A world's TOML, its revisions, and the form in which it is stored and exported.

#include "settings/settings.h"

#include "settings/catalogue_toml.h"
#include "settings/surface_table.h"
#include "tests/fuzz/targets.h"

namespace farfield {
namespace {

WorldSettings Resolved(std::string_view text) {
  return ResolveSettings({.file = ScratchFile("w.toml", text)});
}

// The tables of one kind in the sample that has every kind.
Texts SampleTables(const std::string& kind) {
  const std::string sample = SourceFile("worlds/opera.toml");
  const std::string heading = "[[" + kind + "]]";
  Texts tables;
  for (size_t at = sample.find(heading); at != std::string::npos; at = sample.find(heading, at + 1))
    tables.push_back(sample.substr(at, sample.find("\n[[", at) - at) + '\n');
  return tables;
}

Texts WorldFiles() {
  Texts seeds = {R"(secret_seed = "a secret that is long enough"
[names]
syllables = ["vor", "khär", "zul", "drak", "gor", "thar", "mok", "ur", "zha", "rok", "ka", "tor"]
stars = ["{word}", "GX {number}"]
settlements = ["Fort {word}", "{word}'s {place}"]
words.place = ["Landing", "Folly", "Rest"]
blocked = ["zulka"]
)"};
  for (const char* name : {"wide", "giant", "flat", "survey", "opera"})
    seeds.push_back(SourceFile(fmt::format("worlds/{}.toml", name)));
  return seeds;
}

void ReadSettings(std::string_view text) {
  const std::string stored = StoreSettings(Resolved(text));
  Require(StoreSettings(RestoreSettings(stored, {})) == stored,
          "stored settings read back the same");
}

void ReadLandmarks(std::string_view text) {
  const std::string written = CatalogueToml(ReadCatalogue(text, "landmarks.toml"));
  Require(CatalogueToml(ReadCatalogue(written, "")) == written, "a catalogue reads back the same");
}

Texts GameTableFiles() {
  return {SampleTables("realm")[0] + SampleTables("trait")[2], SampleTables("trait")[4],
          SampleTables("site").back(), R"([[site]]
kind = "wreck"
place = "space"
density = 2e-5
min_distance_ly = 5
follow = "stars"
hidden_properties = { trapped = [0, 1] }
[[site]]
kind = "station"
place = "orbit"
where = 'kind in (terran, gas_giant)'
count = [1, 2]
properties = { trade = ["ore", "food"] }
)"};
}

// What is accepted must also generate.
void ReadGameTables(std::string_view text) {
  static const WorldSettings kWorld =
      Resolved("galaxy = { shape = 'uniform', density_per_ly3 = 2e-5 }");
  v1::GalaxyTables message;
  message.set_toml(std::string(text));
  const RevisedTables revised = Revised(kWorld, {}, 2, message);
  Require(TablesToml(Revised(kWorld, {}, 2, revised.added).tables) == TablesToml(revised.tables),
          "stored tables read back the same");
  GeneratorSettings settings = kWorld;
  settings.tables = revised.tables;
  const Generator generator(settings);
  GeneratedChunk chunk;
  for (size_t tier = 0; tier < generator.tiers().size(); ++tier) {
    const Tier& of = generator.tiers()[tier];
    if (of.content == kSitesContent || of.content == kSystemsContent)
      generator.Chunk(tier, Cell::Of(generator.spawn().position, of.chunk_log2_ly), chunk);
  }
}

Texts NatureFiles() {
  return {SampleTables("planet_kind")[0] + SampleTables("biome")[0], R"([surface]
river_flow = 3
extra_grounds = ["mud"]
[[planet_kind]]
name = "tar"
sea = "methane"
sea_share = [0.2, 0.6]
sea_colour = ["#30586c", "#101010"]
volcanoes = [0.5, 1]
wonders = 0.5
)"};
}

void ReadNatureTables(std::string_view text) {
  v1::SurfaceSettings changes;
  changes.set_toml(std::string(text));
  Changed(SurfaceSettings(), changes);
}

}  // namespace

std::vector<FuzzTarget> SettingsTargets() {
  return {{"settings", WorldFiles, ReadSettings},
          {"stored", [] { return Texts{StoreSettings(Resolved(WorldFiles().back()))}; },
           [](std::string_view bytes) { RestoreSettings(std::string(bytes), {}); }},
          {"landmarks", [] { return Texts{CatalogueToml(surface::DefaultCatalogue())}; },
           ReadLandmarks},
          {"tables", GameTableFiles, ReadGameTables},
          {"nature", NatureFiles, ReadNatureTables}};
}

}  // namespace farfield
