// What a planet's causes and a game's own kinds, biomes and sites make of its ground.

#include <set>

#include "generate/ground_sites.h"
#include "generate/planet/globe.h"
#include "tests/golden/samples.h"

namespace farfield {
namespace {

using surface::Cover;
using surface::Ground;

void AddCharacter(const surface::Character& character, Digest& digest) {
  digest.Add(character.kind, character.sea, character.sea_share, character.has_day_side,
             character.wonder, character.ground_colours, character.leaf_colour,
             character.sky_colour);
  for (const surface::LandformKey& key : surface::kLandformKeys)
    digest.Add(character.forms.*key.field);
  for (const surface::PlanetBiome& biome : character.biomes) {
    digest.Add(biome.name, biome.ground, biome.colour, biome.cover, biome.cover_share,
               biome.cover_colour, biome.strewn);
  }
}

void AddTiles(const surface::Planet& planet, const surface::Rect& area, Digest& digest) {
  const surface::Tiles tiles = planet.Read(area);
  digest.Add(tiles.height, tiles.ground, tiles.cover, tiles.biome);
}

// Finished tiles from pole to pole, and a cap, which has none.
void AddGround(const surface::Planet& planet, Digest& digest) {
  AddTiles(planet, {0, 0, 16, planet.height()}, digest);
  const std::vector<Vec3> directions = PatchAddress{4}.Pixels(12);
  for (const surface::GlobeSample& sample :
       surface::GlobeSampler(planet.width(), directions).Sample(planet, false, nullptr))
    digest.Add(sample.height, sample.water, sample.look.ground, sample.look.biome);
}

// The bodies round a spawn, with their real causes: the kind that each gets, and the ground of the
// first of each kind.
void AddRealBodies(Digest& digest) {
  const Generator generator({.seed = "nature", .galaxy_version = 2, .systems_version = 2});
  const surface::Settings settings{.earth_width = 2048, .max_width = 2048};
  StarBatch stars;
  generator.stars().Generate(Box::Around(generator.spawn().position, 20), {}, stars);
  std::set<std::string> seen;
  for (size_t row = 0; row < stars.count; ++row) {
    const System system = generator.SystemOf(stars[row], SystemDepth::kEverything);
    for (const Body& body : system.bodies) {
      if (const std::optional<surface::Giant> giant = GiantOf(body))
        digest.Add(giant->ColourAt({0.6, 0, 0.8}), giant->haze_colour());
      std::optional<SurfaceBasis> basis = SurfaceBasisOf(body);
      if (!basis) continue;
      basis->causes = CausesOf(system, body);
      digest.Add(SurfaceIdOf("s0_0_0.p1", *basis, 1, 0), MetresPerHeight(body.radius_earth));
      const auto character = CharacterOf(*basis, {settings, 2, {}});
      AddCharacter(*character, digest);
      if (seen.insert(character->kind).second)
        AddGround(*MakeWildSurface(*basis, {settings, 2, {}}), digest);
    }
  }
}

// Each wonder, from the first seed that has it.
void AddWonders(Digest& digest) {
  const surface::NatureTables nature{{{.name = "own", .like = "regolith", .wonders = 1}}};
  std::set<surface::Wonder> seen;
  for (uint64_t seed = 1; seen.size() < 6; ++seed) {
    const SurfaceBasis basis{seed, BodyKind::kRocky, 0.1, 250, 0, 0};
    if (!seen.insert(CharacterOf(basis, {{}, 2, nature})->wonder).second) continue;
    const auto planet = MakeWildSurface(basis, {{}, 2, nature});
    const surface::Point place = planet->terrain().WonderPlace().value_or(surface::Point{});
    digest.Add(place, planet->terrain().Read({{}, 128, 64, 8}).height);
    AddTiles(*planet, {place.x - 128, place.y, 256, 4}, digest);
  }
}

// Every landform and key, and a biome for each field of tiles.
surface::NatureTables OwnNature(surface::Sea sea) {
  surface::PlanetKindRule kind{.name = "own",
                               .where = "temperature_k > 200",
                               .like = "badlands",
                               .sea = sea,
                               .sea_share = {{0.1, 0.3}},
                               .sea_colours = {0x30586c, 0x204860},
                               .sky_colours = {0xc8a0e0, 0xa0c0e0},
                               .colour_spread = 2};
  kind.landforms.fill({{0.4, 1.2}});
  surface::NatureTables nature{{{.name = "rare", .chance = 0.01}, kind}};
  for (const char* where :
       {"river > 0.5", "ejecta > 0.3", "volcanic > 0.4", "crack > 0.5", "dunes > 0.5",
        "relief > 0.3", "height < 2", "daylight < 0.3", "mineral > 0.4", "celsius > 22",
        "rain > 0.6", "patch > 0.3", "grain > 0.3"}) {
    const bool odd = nature.biomes.size() % 2 == 1;
    nature.biomes.push_back(
        {.name = "own" + std::to_string(nature.biomes.size()),
         .planet_kinds = {odd ? "own" : "badlands"},
         .where = where,
         .ground = odd ? Ground::kGrass : static_cast<Ground>(surface::kFirstExtra),
         .colours = {0x8c68b0, 0x607040},
         .cover = odd ? Cover::kForest : static_cast<Cover>(surface::kFirstExtra),
         .cover_share = 0.4,
         .cover_colours = odd ? std::vector<uint32_t>() : std::vector<uint32_t>{0xd060a8},
         .strewn = {Cover::kFlowers, Cover::kCrystal, Cover::kTree},
         .plants = odd ? 0.7 : 0});
  }
  return nature;
}

void AddOwnKinds(Digest& digest) {
  using enum surface::Sea;
  uint64_t seed = 200;
  for (const surface::Sea sea : {kNone, kWater, kIce, kMethane, kLava}) {
    const SurfaceBasis basis{++seed, BodyKind::kRocky, 0.1, 285, 0, 1};
    const auto planet = MakeSurface(basis, {{}, 2, OwnNature(sea)});
    AddCharacter(*planet->terrain().character(), digest);
    AddGround(*planet, digest);
    AddTiles(*planet, {0, planet->height() / 2, planet->width(), 16}, digest);
  }
}

// On a generated planet, whose system, traits and settlements count.
void AddSitesAtTheSpawn(Digest& digest) {
  GeneratorSettings settings{.seed = "nature", .galaxy_version = 2, .systems_version = 2};
  settings.tables.traits = {{.name = "green", .where = "life = complex", .picks_bodies = true}};
  const std::vector<PropertyRule> ore = {{"ore", false, PropertyRule::Range<int64_t>{1, 9999}}};
  for (const char* where : {"", "trait = green and age_gyr > 0.1", "ground = water",
                            "planet_kind = living and relief > 0.05"}) {
    const int number = static_cast<int>(settings.tables.sites.size());
    settings.tables.sites.push_back({.kind = "site" + std::to_string(number),
                                     .place = SitePlace::kGround,
                                     .title = "Site",
                                     .where = where,
                                     .properties = ore,
                                     .density = 700,
                                     .chance = 0.9,
                                     .tries = 1 + 2 * number,
                                     .size = 1 + 5 * number,
                                     .prefer = number == 3 ? "rain" : ""});
  }
  const Generator generator(settings);
  const Spawn& spawn = generator.spawn();
  const System system =
      generator.SystemOf(generator.StarWithId(spawn.star).value(), SystemDepth::kEverything);
  const Body& body = *FindBody(system, SplitBodyId(spawn.planet).suffix);
  SurfaceBasis basis = SurfaceBasisOf(body).value();
  basis.causes = CausesOf(system, body);
  const auto planet = MakeSurface(basis, {{.earth_width = 2048, .max_width = 2048}, 2, {}},
                                  generator.NamingOn(spawn.planet));
  const GroundSites sites(generator, spawn.planet, basis, planet->terrain().character());
  for (int x = 0; x < planet->width(); x += GroundSites::kPlot) {
    for (const GroundSite& site : sites.In(*planet, {x, planet->LandingPlace().y}))
      digest.Add(site.Suffix(), site.Name(), std::get<int64_t>(ore[0].Draw(site.seed)));
  }
}

}  // namespace

std::vector<Sample> NatureSamples() {
  return {{"v2.nature.real_bodies", AddRealBodies},
          {"v2.nature.wonders", AddWonders},
          {"v2.nature.own_kinds", AddOwnKinds},
          {"v2.nature.sites", AddSitesAtTheSpawn}};
}

}  // namespace farfield
