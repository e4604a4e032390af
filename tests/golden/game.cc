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

Sample Tables(std::string name, int version, const NameSettings& names = {}) {
  return {std::move(name), [=](Digest& digest) {
            const Generator generator({.seed = "game",
                                       .galaxy_version = version,
                                       .systems_version = version,
                                       .names = names,
                                       .tables = EveryKindOfRule()});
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

}  // namespace

std::vector<Sample> GameSamples() {
  return {Tables("v2.game.on_version_1", 1), Tables("v2.game.usual", 2),
          Tables("v2.game.names", 2, OwnNames())};
}

}  // namespace farfield
