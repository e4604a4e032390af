#pragma once

// Kinds of planet and biomes: the built-in ones, and a game's own. docs/own-planets.md describes
// each value. Colours are 0xRRGGBB; of several, a planet takes the same one in each of its lists.

#include <optional>
#include <string>
#include <vector>

#include "generate/terrain/character.h"
#include "generate/terrain/settings.h"

namespace farfield::surface {

// Of each of a game's two tables.
inline constexpr size_t kMostNatureRules = 64;

// Each planet draws its own from between these.
struct Amount {
  double least = 0, most = 0;

  bool operator==(const Amount&) const = default;
};

struct LandformKey {
  std::string_view name;
  float Landforms::*field;
  Amount usual;
};
inline constexpr auto kLandformKeys = std::to_array<LandformKey>({
    {"mountains", &Landforms::mountains, {0.6, 1.1}},
    {"continents", &Landforms::continents, {0, 1}},
    {"plates", &Landforms::plates},
    {"volcanoes", &Landforms::volcanoes},
    {"craters", &Landforms::craters},
    {"basins", &Landforms::basins},
    {"canyons", &Landforms::canyons},
    {"mesas", &Landforms::mesas},
    {"dunes", &Landforms::dunes},
    {"dry_rivers", &Landforms::dry_rivers},
    {"glaciers", &Landforms::glaciers},
    {"cracks", &Landforms::cracks},
    {"erosion", &Landforms::erosion, {0.2, 0.5}},
    {"mottling", &Landforms::mottling, {0, 1}},
    {"streaks", &Landforms::streaks},
});

// What it leaves unset comes from the built-in kind that it is `like`.
struct PlanetKindRule {
  std::string name;
  std::string where;
  double chance = 1;
  std::string like;
  // By kLandformKeys.
  std::array<std::optional<Amount>, kLandformKeys.size()> landforms;
  std::optional<Sea> sea;
  // Otherwise the planet's own share of water.
  std::optional<Amount> sea_share;
  std::vector<uint32_t> sea_colours, sky_colours;
  std::optional<double> colour_spread, wonders;
};

struct BiomeRule {
  std::string name;
  // Empty for all.
  std::vector<std::string> planet_kinds;
  std::string where;
  Ground ground = Ground::kRock;
  std::vector<uint32_t> colours;
  Cover cover = Cover::kNone;
  double cover_share = 0;
  std::vector<uint32_t> cover_colours;
  // As in PlanetBiome.
  std::array<Cover, 3> strewn = {Cover::kNone, Cover::kNone, Cover::kBoulder};
  // How much of its colour is that of leaves, and so follows the star.
  double plants = 0;
};

// In each, the first that applies is taken.
struct NatureTables {
  std::vector<PlanetKindRule> kinds;
  std::vector<BiomeRule> biomes;
};

// Those of version 2. The settings give some of their thresholds. The last kind takes any planet.
NatureTables BuiltInNature(const Settings& settings);

}  // namespace farfield::surface
