// A game's own realms, traits, sites and names.

#include "generate/generator.h"
#include "tests/golden/samples.h"

namespace farfield {
namespace {

GameTables EveryKindOfRule() {
  const std::vector<PropertyRule> properties = {
      {"whole", false, PropertyRule::Range<int64_t>{-5, 5000}},
      {"real", true, PropertyRule::Range<double>{0.5, 2}},
      {"word", false, PropertyRule::Choices{"a", "b", "c"}}};
  GameTables tables;
  tables.realms = {{.name = "Home", .from_spawn = true, .radius_ly = 40},
                   {.name = "Rim",
                    .centre_ly = {50, 0, 0},
                    .from_spawn = true,
                    .radius_ly = 60,
                    .raggedness = 1},
                   {.name = "Wide", .from_spawn = true, .radius_ly = 3000, .priority = -1}};
  tables.traits = {
      {.name = "far", .where = "spectral_type = M and realm = Rim", .chance = 0.3},
      {.name = "rich", .where = "metallicity > 0", .chance = 0.5, .properties = properties},
      {.name = "ore",
       .where = "kind = belt",
       .chance = 0.4,
       .properties = properties,
       .picks_bodies = true}};
  for (const char* follow : {"", "stars", "arms", "dust_cloud", "Wide"}) {
    tables.sites.push_back({.kind = "site" + std::to_string(tables.sites.size()),
                            .title = "Site",
                            .properties = properties,
                            .density = 4e-8,
                            .min_distance_ly = 30,
                            .follow = follow});
  }
  tables.sites.push_back({.kind = "dock",
                          .place = SitePlace::kOrbit,
                          .title = "Dock",
                          .where = "trait = ore or kind in (star, moon, gas_giant)",
                          .properties = properties,
                          .chance = 0.2,
                          .count = {1, 3}});
  return tables;
}

void AddProperties(const std::vector<PropertyRule>& rules, uint64_t seed, Digest& digest) {
  for (const PropertyRule& rule : rules)
    std::visit([&](const auto& value) { digest.Add(value); }, rule.Draw(seed));
}

void AddChunk(const Generator& generator, const GeneratedChunk& chunk, Digest& digest) {
  digest.Add(chunk.marks.traits);
  for (size_t row = 0; row < chunk.stars.count; ++row) {
    const GeneratedObject star = generator.Describe(chunk.stars[row]);
    digest.Add(star.name, star.realm);
  }
  for (const Structure& structure : chunk.structures)
    digest.Add(generator.Describe(structure).name);
  for (size_t i = 0; i < chunk.systems.size(); ++i) {
    for (const auto& [body, trait, seed] : chunk.extras[i].gifts) {
      digest.Add(body, trait->name);
      AddProperties(trait->properties, seed, digest);
    }
    for (const OrbitingSite& site : chunk.extras[i].sites) {
      const Orbit& orbit = site.orbit;
      digest.Add(site.Suffix(chunk.systems[i].system), site.Name("Vega"), site.parent,
                 orbit.semi_major_axis_au, orbit.inclination, orbit.ascending_node,
                 orbit.mean_anomaly, orbit.period_days);
      AddProperties(site.rule->properties, site.seed, digest);
    }
  }
}

Sample Tables(std::string name, int version, const NameSettings& names = {},
              const GameTables& tables = EveryKindOfRule(), const GalaxySettings& galaxy = {}) {
  return {std::move(name), [=](Digest& digest) {
            const Generator generator({.seed = "game",
                                       .galaxy_version = version,
                                       .galaxy = galaxy,
                                       .systems_version = version,
                                       .names = names,
                                       .tables = tables});
            const Position& spawn = generator.spawn().position;
            GeneratedChunk chunk;
            for (size_t tier = 0; tier < generator.tiers().size(); ++tier) {
              const int width_log2_ly = generator.tiers()[tier].chunk_log2_ly;
              generator.Chunk(tier, Cell::Of(spawn, width_log2_ly), chunk);
              digest.Add(width_log2_ly, chunk.sites.size());
              AddChunk(generator, chunk, digest);
            }
            for (const SiteField& field : generator.game().site_fields()) {
              for (const Position& position : field.In(Box::Around(spawn, 1500))) {
                const GeneratedObject site = generator.Describe(SpaceSite{&field, position});
                digest.Add(site.id, site.name, site.position, site.realm);
                AddProperties(field.rule().properties, site.site_seed, digest);
              }
            }
          }};
}

NameSettings OwnNames() {
  NameSettings names{.blocked = {"kaka", "rumo"}};
  names.texts.syllables = {"ka", "ru", "mo", "ten", "shi", "va", "lor", "e", "dun", "pi"};
  names.texts.words["place"] = {"Reach", "Deep", "Gap"};
  names.texts.patterns[static_cast<size_t>(NameUse::kStars)] = {"{word}",
                                                                "{letter}{digit}-{number}"};
  names.texts.patterns[static_cast<size_t>(NameUse::kFeatures)] = {"{word}'s {place}"};
  return names;
}

GameTables Secrets() {
  const Secret secret = Secret::Of("no player knows this");
  const std::vector<PropertyRule> properties = {
      {"whole", true, PropertyRule::Range<int64_t>{0, int64_t{1} << 40}, secret},
      {"real", true, PropertyRule::Range<double>{0, 1}, secret},
      {"word", true, PropertyRule::Choices{"a", "b", "c"}, secret}};
  return {.traits = {{.name = "vault",
                      .where = "kind = planet",
                      .chance = 0.5,
                      .hidden = true,
                      .properties = properties,
                      .picks_bodies = true,
                      .secret = secret},
                     {.name = "nest", .chance = 0.5, .hidden = true, .secret = secret}},
          .sites = {{.kind = "cache",
                     .title = "Cache",
                     .properties = properties,
                     .density = 1e-8,
                     .min_distance_ly = 30}}};
}

// The first revision's traits and sites go by its borders, and the second's by the new ones.
GameTables Revised() {
  std::vector<uint16_t> pixels;
  for (int i = 0; i < 16 * 16; ++i) pixels.push_back(static_cast<uint16_t>(Hash(7, i)));
  GameTables tables{.revision = 2};
  tables.realms = {
      {.name = "Old", .from_spawn = true, .radius_ly = 900},
      {.name = "Equal",
       .centre_ly = {900, 0, 0},
       .from_spawn = true,
       .radius_ly = 700,
       .revision = 2},
      {.name = "Over", .from_spawn = true, .radius_ly = 50, .priority = 1, .revision = 2}};
  for (const int revision : {1, 2}) {
    const std::string name = "of" + std::to_string(revision);
    tables.traits.push_back(
        {.name = name, .where = "realm = Old", .chance = 0.5, .revision = revision});
    tables.sites.push_back({.kind = name,
                            .title = "Site",
                            .where = "realm = Old and from_spawn_ly > 100",
                            .revision = revision,
                            .density = 4e-8,
                            .min_distance_ly = 30});
  }
  tables.sites.push_back({.kind = "painted",
                          .title = "Site",
                          .revision = 2,
                          .density = 4e-8,
                          .min_distance_ly = 30,
                          .follow = "painting.png",
                          .map = std::make_shared<Heatmap>(16, 16, pixels),
                          .height_ly = 600});
  return tables;
}

// A stored filter must keep its meaning: each field, and each named sort of body.
void AddFilters(Digest& digest) {
  GameTables tables;
  for (const char* where :
       {"from_spawn_ly < 15", "from_centre_ly > 26000", "spectral_type in (G, K2, MV, D)",
        "luminosity_solar > 0.01", "population = II", "star_count > 1", "temperature_k > 3500",
        "metallicity > 0", "age_gyr > 5", "has (kind = moon) and not has gas_giant"})
    tables.traits.push_back({.name = std::to_string(tables.traits.size()), .where = where});
  std::vector<std::string> of_bodies = {"kind = planet and temperature_k > 250",
                                        "kind = moon and star_temperature_k > 4000",
                                        "mass_earth > 1",
                                        "radius_earth > 1",
                                        "gravity_earth > 1",
                                        "flux_earth > 1",
                                        "pressure_bar > 1",
                                        "water_share > 0.3",
                                        "habitability > 0.1",
                                        "spin_hours > 24",
                                        "semi_major_axis_au > 1",
                                        "period_days > 100",
                                        "eccentricity > 0.1",
                                        "tidally_locked",
                                        "rings",
                                        "atmosphere = none",
                                        "life != none",
                                        "metals > 40",
                                        "rare_metals > 40",
                                        "radioactives > 40",
                                        "volatiles > 40",
                                        "fusion_fuel > 40",
                                        "organics > 40",
                                        "habitable_planet",
                                        "habitable_moon",
                                        "ocean_planet",
                                        "desert_planet",
                                        "ice_planet",
                                        "lava_planet",
                                        "gas_giant",
                                        "ringed_giant",
                                        "hot_jupiter",
                                        "asteroid_belt",
                                        "brown_dwarf",
                                        "white_dwarf"};
  for (std::string& where : of_bodies) {
    tables.traits.push_back({.name = std::to_string(tables.traits.size()),
                             .where = std::move(where),
                             .picks_bodies = true});
  }
  const Generator generator(
      {.seed = "filters", .galaxy_version = 2, .systems_version = 2, .tables = tables});
  StarBatch stars;
  generator.stars().Generate(Box::Around(generator.spawn().position, 30), {}, stars);
  for (size_t row = 0; row < stars.count; ++row) {
    const System system = generator.SystemOf(stars[row], SystemDepth::kEverything);
    for (const Gift& gift : generator.game().ExtrasOf(stars[row], system).gifts)
      digest.Add(gift.body, gift.trait->name);
  }
}

}  // namespace

std::vector<Sample> GameSamples() {
  return {Tables("v2.game.on_version_1", 1),
          Tables("v2.game.usual", 2),
          Tables("v2.game.names", 2, OwnNames()),
          Tables("v2.game.flat", 2, {}, Secrets(), {.dimensions = 2}),
          Tables("v2.game.secrets", 2, {}, Secrets()),
          Tables("v2.game.revised", 2, {}, Revised()),
          {"v2.game.filters", AddFilters}};
}

}  // namespace farfield
