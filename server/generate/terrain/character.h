#pragma once

// What sets one planet apart: its landforms, seas, biomes and colours. generate/nature draws it
// from the planet's causes and the tables of kinds and biomes. Colours are 0xRRGGBB.

#include <string>
#include <vector>

#include "generate/terrain/tile_filter.h"
#include "generate/terrain/tiles.h"

namespace farfield::surface {

// docs/own-planets.md describes each. 0 is none, and 1 is plenty.
struct Landforms {
  float mountains = 0, continents = 0, plates = 0, volcanoes = 0, craters = 0, basins = 0;
  float canyons = 0, mesas = 0, dunes = 0, dry_rivers = 0, glaciers = 0, cracks = 0;
  float erosion = 0, mottling = 0, streaks = 0;
};

enum class Sea : uint8_t { kNone, kWater, kIce, kMethane, kLava };
inline constexpr auto kSeaNames =
    std::to_array<std::string_view>({"none", "water", "ice", "methane", "lava"});

enum class Wonder : uint8_t { kNone, kEye, kVolcano, kCanyon, kRidge, kTwoFaces, kChain };
inline constexpr auto kWonderNames =
    std::to_array<std::string_view>({"", "great_eye", "giant_volcano", "world_canyon",
                                     "girdling_ridge", "two_faces", "crater_chain"});

struct PlanetBiome {
  std::string name;
  Ground ground = Ground::kRock;
  uint32_t colour = 0;
  // What stands on it in clumps, and on about what share.
  Cover cover = Cover::kNone;
  float cover_share = 0;
  uint32_t cover_colour = 0;
  // In place of flowers, bushes and boulders.
  std::array<Cover, 3> strewn{};
  TileFilter where;
};

inline constexpr auto kWaterBiomeNames =
    std::to_array<std::string_view>({"sea", "sea_ice", "fresh_water"});

struct Character {
  // The first biomes of every planet. Those of the land follow, and the first that matches a tile
  // has it.
  enum Waters : uint8_t { kSea, kSeaIce, kFreshWater, kFirstOfLand };

  // Of a tile, whose ground edits may have changed.
  uint32_t ColourOf(uint8_t biome, Ground ground) const {
    if (biome < biomes.size() && biomes[biome].ground == ground) return biomes[biome].colour;
    return ground_colours[static_cast<size_t>(ground > Ground::kLava ? Ground::kDirt : ground)];
  }

  std::string kind;
  Landforms forms;
  Sea sea = Sea::kNone;
  double sea_share = 0;
  // It keeps longitude 0 towards its star.
  bool has_day_side = false;
  Wonder wonder = Wonder::kNone;
  std::vector<PlanetBiome> biomes;
  std::array<uint32_t, kGroundNames.size()> ground_colours{};
  uint32_t leaf_colour = 0;
  uint32_t sky_colour = 0;
};

// Those of the built-in tile sheet, by Ground; and that of its trees.
inline constexpr std::array<uint32_t, kGroundNames.size()> kUsualGroundColours = {
    0x4890e0, 0xecd898, 0x78c860, 0xc89860, 0xa49890,
    0xf0f6fc, 0xb0e0f0, 0xb0acac, 0x585460, 0xe05420};
inline constexpr uint32_t kUsualLeafColour = 0x409440;

}  // namespace farfield::surface
