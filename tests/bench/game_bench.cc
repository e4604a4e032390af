// What a game's tables cost, and version 2 beside version 1: chunks a CPU second, made and encoded
// as the server does.

#include <benchmark/benchmark.h>

#include "core/kinds.h"
#include "settings/settings.h"
#include "tests/bench/ratios.h"
#include "wire/content/space_message.h"

namespace farfield {
namespace {

// 5 realms that meet near the spawn, 15 traits of stars and 15 of bodies, 8 kinds of site in orbit
// and 7 in space.
std::string FiftyRules() {
  constexpr auto kOfStars =
      std::to_array({"spectral_type = M", "spectral_type in (F, G, K) and star_count = 1",
                     "luminosity_solar > 2", "realm = r1 and population = I", "metallicity > 0.1"});
  constexpr auto kOfBodies = std::to_array(
      {"kind = asteroid_belt and metallicity > 0", "kind = moon and temperature_k < 150",
       "habitable_planet", "kind in (gas_giant, ice_giant)", "kind = planet and metals > 60"});
  std::string toml;
  for (int i = 0; i < 5; ++i)
    toml += fmt::format("[[realm]]\nname='r{}'\nfrom='spawn'\ncentre=[{},{},0]\nradius_ly=500\n", i,
                        (i - 2) * 300, i % 2 * 400 - 200);
  for (int i = 0; i < 30; ++i) {
    toml += fmt::format(
        "[[trait]]\nname='t{0}'\nwhere='{1}'\nchance=0.05\nproperties={{p{0}=[1,999]}}\n", i,
        (i < 15 ? kOfStars : kOfBodies)[i % 5]);
  }
  for (int i = 0; i < 15; ++i) {
    toml += fmt::format("[[site]]\nkind='k{}'\nproperties={{p=[1,999]}}\n", i);
    toml += i < 8 ? fmt::format("place='orbit'\nwhere='{}'\nchance=0.02\n", kOfBodies[i % 5])
                  : "density=1e-6\nfollow='stars'\n";
  }
  return toml;
}

// Of each tier with this content, round the spawn.
std::vector<ChunkKey> KeysNearSpawn(const Generator& generator, std::string_view content) {
  const int side = content == kSystemsContent ? 10 : 4;
  std::vector<ChunkKey> keys;
  for (uint32_t index = 0; index < generator.tiers().size(); ++index) {
    const Tier& tier = generator.tiers()[index];
    const Cell home = Cell::Of(generator.galaxy_field().spawn_site(), tier.chunk_log2_ly);
    for (int i = 0; tier.content == content && i < side * side * side / 2; ++i) {
      keys.push_back({index,
                      {home[0] + i % side - side / 2, home[1] + i / side % side - side / 2,
                       home[2] + i / side / side - side / 4}});
    }
  }
  return keys;
}

// Items are stars, or systems. There are several seeds, since each version has its spawn elsewhere.
void Chunks(benchmark::State& state, std::string_view content, int version, bool with_rules,
            bool with_names = false) {
  v1::GalaxyTables tables;
  tables.set_toml(with_rules ? FiftyRules() : "");
  std::deque<Generator> generators;
  for (int seed = 0; seed < 8; ++seed) {
    GeneratorSettings settings{
        .seed = std::to_string(seed), .galaxy_version = version, .systems_version = version};
    settings.tables = Revised(settings, {}, 1, tables).tables;
    const Generator& generator = generators.emplace_back(settings);
    // The first name takes a look at the spawn's sky.
    generator.Find(generator.spawn().star);
  }
  int64_t items = 0;
  for ([[maybe_unused]] auto round : state) {
    for (const Generator& generator : generators) {
      for (const ChunkKey& key : KeysNearSpawn(generator, content)) {
        const EncodedContent made =
            EncodeSpaceChunk(generator, key.tier, key.cell, with_names, Hidden::kLeftOut);
        items += static_cast<int64_t>(made.stars + made.systems);
      }
    }
  }
  state.SetItemsProcessed(items);
}
BENCHMARK_CAPTURE(Chunks, stars_version_1, kStarsContent, 1, false);
BENCHMARK_CAPTURE(Chunks, stars, kStarsContent, 2, false);
BENCHMARK_CAPTURE(Chunks, stars_fifty_rules, kStarsContent, 2, true);
BENCHMARK_CAPTURE(Chunks, named_stars_version_1, kStarsContent, 1, false, true);
BENCHMARK_CAPTURE(Chunks, named_stars, kStarsContent, 2, false, true);
BENCHMARK_CAPTURE(Chunks, systems_version_1, kSystemsContent, 1, false);
BENCHMARK_CAPTURE(Chunks, systems, kSystemsContent, 2, false);
BENCHMARK_CAPTURE(Chunks, systems_fifty_rules, kSystemsContent, 2, true);

const bool kChunkRatios = ReportRatio("Chunks/stars", "Chunks/stars_version_1") &&
                          ReportRatio("Chunks/named_stars", "Chunks/named_stars_version_1") &&
                          ReportRatio("Chunks/systems", "Chunks/systems_version_1") &&
                          ReportRatio("Chunks/stars", "Chunks/stars_fifty_rules") &&
                          ReportRatio("Chunks/systems", "Chunks/systems_fifty_rules");

}  // namespace
}  // namespace farfield
