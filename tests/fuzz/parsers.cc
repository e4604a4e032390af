// Texts and files that need no stored world.

#include <zlib.h>

#include "cli/log.h"
#include "draw/canvas/heatmap_png.h"
#include "draw/canvas/png_check.h"
#include "draw/surface/tile_set.h"
#include "generate/galaxy/spectral.h"
#include "import/catalogue.h"
#include "import/plan.h"
#include "import/systems_toml.h"
#include "net/proxies.h"
#include "tests/fuzz/targets.h"
#include "text/files.h"
#include "text/spectral_grammar.h"
#include "tiled/file.h"
#include "wire/framing.h"
#include "wire/surfaces.h"

namespace farfield {
namespace {

Texts FramesIn(std::string_view bytes, size_t piece) {
  Texts frames;
  FrameReader reader;
  for (size_t at = 0; at < bytes.size(); at += piece) {
    reader.Append(bytes.substr(at, piece));
    while (const auto frame = reader.Next(300)) frames.emplace_back(*frame);
  }
  return frames;
}

void ReadFrames(std::string_view bytes) {
  const Texts whole = FramesIn(bytes, bytes.size());
  Require(FramesIn(bytes, 1) == whole, "frames do not depend on how the bytes arrive");
}

void ReadPosition(std::string_view text) {
  const Position position = ParsePosition(text);
  Require(ParsePosition(FormatPosition(position)) == position, "a position reads back the same");
}

const World& DefaultWorld() {
  static const World kWorld{WorldSettings{}};
  return kWorld;
}

void ReadWord(std::string_view text) {
  ParseSpectralType(text);
  ReadSpectralType(text);
  SplitSurfaceId(text);
  if (const auto found = DefaultWorld().generated().Find(text))
    Require(found->id() == text, "an object has one id");
  if (const auto named = DefaultWorld().generated().FindNamed(text))
    Require(DefaultWorld().generated().FindNamed(named->name())->id() == named->id(),
            "a name leads to one object");
}

Texts SampleWords() {
  const GeneratedWorld& generated_world = DefaultWorld().generated();
  const v1::Spawn& spawn = generated_world.Info().spawn();
  const v1::Object cloud = generated_world.Describe(
      generated_world.generator()
          .FeaturesIn(Box::Around(generated_world.generator().galaxy_field().spawn_site(), 2000))
          .at(0));
  return {"K0III",
          "DA2",
          spawn.star(),
          generated_world.Find(spawn.star())->name(),
          cloud.id(),
          cloud.name(),
          spawn.planet() + ".t12_34.b5"};
}

void ReadFilter(std::string_view text) {
  const Generator& generator = DefaultWorld().generator();
  const Condition filter(text, Vocabulary::OfSearch(generator.game().tables(), true));
  const Star star = *generator.StarWithId(generator.spawn().star);
  Subject subject = Subject::Of(star, generator.game().realms());
  const Truth from_afar = filter.Test(subject);
  const System system = generator.SystemOf(star, SystemDepth::kEverything);
  subject.system = &system;
  subject.Become(0);
  subject.known = Subject::kAll;
  const Truth truth = filter.Test(subject);
  Require(truth != Truth::kMaybe && (from_afar == Truth::kMaybe || from_afar == truth),
          "knowing more settles a filter, and never turns it round");
}

void ReadTime(std::string_view text) {
  std::optional<int64_t> time_ms;
  SinceFlag("", time_ms).set(std::string(text));
}

void Plan(const std::vector<NewStar>& stars) { PlanImport(DefaultWorld(), stars, {}); }

Texts Catalogues() {
  return {SourceFile("examples/nearby_stars.csv"), SourceFile("examples/bright_stars.csv"),
          "# %ECSV 1.0\nsource_id,ra,dec,parallax,phot_g_mean_mag,bp_rp,teff_gspphot\n"
          "4472832130942575872,269.4485,4.7394,546.97,8.19,2.83,3099.6\n",
          "main_id\tGLON\tGLAT\tdist_pc\tsp_type\totype\tlogL\n"
          "\"* alf CMa\"\t227.23\t-8.89\t2.64\tA1V+DA\tSB*\t1.4\nM 42\t209\t-19\t412\t\tHII\t\n"};
}

std::string Zipped(std::string_view text) {
  const std::string path = ScratchFile("seed.gz", "");
  gzFile file = gzopen(path.c_str(), "wb");
  gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
  gzclose(file);
  return ReadFile(path, 1 << 20);
}

// The values of flags that no other target has. One of them must take it.
void ReadValue(std::string_view view) {
  const std::string text(view);
  const std::vector<std::function<void()>> readers = {
      [&] { ParseKeep(text); }, [&] { ParseTile(text); }, [&] { ParseColumnChoice(text); },
      [&] { Proxies().Trust(text); }};
  size_t refusals = 0;
  for (const auto& read : readers) {
    try {
      read();
    } catch (const Error& error) {
      Require(error.code() != ErrorCode::kInternal, error.what());
      ++refusals;
    }
  }
  if (refusals == readers.size()) throw Error(ErrorCode::kInvalidArgument, "none takes it");
}

Texts TiledJson() {
  const auto map = [](bool infinite, const std::string& cells) {
    return fmt::format(R"({{"type":"map","orientation":"orthogonal","width":2,"height":2,
      "tilewidth":16,"tileheight":16,"infinite":{},"tilesets":[{{"firstgid":1,"name":"t"}}],
      "properties":[{{"name":"a","type":"string","value":"b"}}],"layers":[{{"type":"group",
      "offsetx":0,"layers":[{{"type":"tilelayer","id":1,"name":"a","width":2,"height":2,{}}}]}}]}})",
                       infinite, cells);
  };
  return {map(false, R"("data":[1,2,3,4])"),
          map(true, R"("encoding":"base64","compression":"zlib",
            "chunks":[{"x":-2,"y":0,"width":2,"height":2,"data":")" +
                        tiled::PackCells(std::vector<uint32_t>{1, 2, 3, 4}) + R"("}])")};
}

Texts TiledXml() {
  const auto map = [](int infinite, std::string_view cells) {
    return fmt::format(R"(<map orientation="orthogonal" width="2" height="2" tilewidth="16"
      tileheight="16" infinite="{}"><properties><property name="a" value="b"/></properties>
      <tileset firstgid="1" name="t"/><group offsetx="0">
      <layer id="1" name="a" width="2" height="2">{}</layer></group></map>)",
                       infinite, cells);
  };
  return {map(0, R"(<data encoding="csv">1,2,3,4</data>)"), map(1, R"(<data encoding="base64">
            <chunk x="-1" y="0" width="1" height="1">AQAAAA==</chunk></data>)")};
}

}  // namespace

std::vector<FuzzTarget> ParserTargets() {
  const auto files = [](const Texts& paths) {
    return [paths] {
      Texts seeds;
      for (const std::string& path : paths) seeds.push_back(SourceFile(path));
      return seeds;
    };
  };
  return {
      {"framing", [] { return Texts{"\3abc\2de\x82\1" + std::string(130, 'x')}; }, ReadFrames},
      {"position",
       [] {
         return Texts{"1e17,-2.5,0", "+0.0001, 12345678901234567.25"};
       },
       ReadPosition},
      {"time",
       [] {
         return Texts{"1.5h", "2026-03-01T18:00:00Z", "1772388000000"};
       },
       ReadTime},
      {"values",
       [] {
         return Texts{"30d", "-12,640", "ra_hours=RA", "10.0.0.0/8"};
       },
       ReadValue},
      {"names", SampleWords, ReadWord},
      {"filter",
       [] {
         return Texts{
             "kind in (star, belt) and not metallicity <= -0.1 or from_spawn_ly < 9",
             "has (rings and life != none) and spectral_type = 'G2' and property.ore > 5",
             "realm != \"\" and (kind = moon or temperature_k >= 2.5e2) and life in (complex)"};
       },
       ReadFilter},
      {"systems", files({"examples/solar_system.toml"}),
       [](std::string_view text) { Plan(ReadSystemsToml(text, "systems.toml")); }},
      {"csv", Catalogues,
       [](std::string_view text) { Plan(ReadCatalogueCsv(text, "stars.csv").stars); }},
      {"gzip", [] { return Texts{Zipped(SourceFile("examples/nearby_stars.csv"))}; },
       [](std::string_view bytes) { ReadUnzipped(ScratchFile("stars.gz", bytes), 1 << 20); }},
      {"sheet", [] { return Texts{EncodePng(TileSet::Default().sheet())}; },
       [](std::string_view png) { const TileSet tile_set(DecodeSheet(png)); }},
      {"heatmap", files({"worlds/ring.png"}), DecodeHeatmap},
      {"png", files({"worlds/ring.png"}), CheckPng},
      {"tmj", TiledJson,
       [](std::string_view text) { tiled::ReadMapFile(ScratchFile("map.tmj", text)); }},
      {"tmx", TiledXml,
       [](std::string_view text) { tiled::ReadMapFile(ScratchFile("map.tmx", text)); }},
  };
}

}  // namespace farfield
