// The names that space.cc's samples are too small to meet, and those of a game's realms.

#include "generate/generator.h"
#include "generate/names/rude_stems.h"
#include "generate/surfaces.h"
#include "tests/golden/samples.h"

namespace farfield {
namespace {

void AddStars(const Generator& generator, double reach_ly, double least_solar, Digest& digest) {
  StarBatch stars;
  generator.stars().Generate(Box::Around(generator.spawn().position, reach_ly),
                             {.low = FirstLuminosityStep(least_solar)}, stars);
  for (size_t row = 0; row < stars.count; ++row) digest.Add(generator.names().StarName(stars[row]));
}

// Plain stars, the famous ones of the spawn's sky, and the bright ones.
void AddSky(const Generator& generator, Digest& digest) {
  AddStars(generator, 100, 0, digest);
  AddStars(generator, 300, 30, digest);
  AddStars(generator, 3000, 10000, digest);
}

void AddUsual(Digest& digest) {
  AddSky(Generator({.seed = "names", .galaxy_version = 2, .systems_version = 2}), digest);
}

// The world has patterns for each use, and the spawn's realm has others on top.
void AddOwn(Digest& digest) {
  NameSettings names{.blocked = {"kaka"}};
  names.texts.patterns = {{{"{word}", "GX {letter}{digit}-{number}"},
                           {"{word}"},
                           {"{adjective} {noun}"},
                           {"Great {word}"},
                           {"{word}'s Veil"},
                           {"Q{number}"},
                           {"{letter}{number}"},
                           {"Camp {word}"}}};
  RealmRule realm{.name = "Home", .from_spawn = true, .radius_ly = 70};
  realm.names.syllables = {"vor", "khar", "zul", "drak", "ka", "ur", "zha", "rok"};
  realm.names.words["place"] = {"Landing", "Folly"};
  realm.names.patterns[static_cast<size_t>(NameUse::kSettlements)] = {"{word}'s {place}"};
  const Generator generator({.seed = "names",
                             .galaxy_version = 2,
                             .systems_version = 2,
                             .names = names,
                             .tables = {.realms = {realm}}});
  AddSky(generator, digest);
  for (const Structure& feature :
       generator.FeaturesIn(Box::Around(generator.spawn().position, 2000)))
    digest.Add(generator.Describe(feature).name);

  const SurfaceBasis basis{15, BodyKind::kTerran, 0.3, 290, 0.4, 1, Life::kComplex};
  const auto wild = MakeWildSurface(basis, {{}, 2, {}});
  for (const std::string& id : {generator.spawn().planet, std::string("o1.p1")}) {
    const auto planet = MakeSurface(basis, {{}, 2, {}}, generator.NamingOn(id), wild.get());
    for (const surface::Site& site : planet->settlements()) digest.Add(site.name);
  }
}

}  // namespace

std::vector<Sample> NameSamples() {
  return {{"v2.names.sky", AddUsual},
          {"v2.names.own", AddOwn},
          // No sample is large enough to meet each of these.
          {"v2.names.rude_stems", [](Digest& digest) { digest.Add(kRudeStems); }}};
}

}  // namespace farfield
