#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/column.h"

namespace farfield::surface {

// What a filter can ask of a tile. docs/own-planets.md describes each.
enum class TileField : uint8_t {
  kHeight,
  kRelief,
  kCelsius,
  kRain,
  kPatch,
  kGrain,
  // The rest are 0 on a planet with no Character.
  kMineral,
  kVolcanic,
  kEjecta,
  kCrack,
  kDunes,
  kDaylight,
  kRiver,
  // These two are known only once the biomes are.
  kGround,
  kBiome
};
inline constexpr auto kTileFieldNames = std::to_array<std::string_view>(
    {"height", "relief", "celsius", "rain", "patch", "grain", "mineral", "volcanic", "ejecta",
     "crack", "dunes", "daylight", "river", "ground", "biome"});

// The fields at a list of tiles.
struct Samples {
  Column<float>& operator[](TileField field) { return this->*kColumns[static_cast<size_t>(field)]; }
  const Column<float>& operator[](TileField field) const {
    return this->*kColumns[static_cast<size_t>(field)];
  }
  // Makes room in the fields up to this one.
  void Reserve(size_t size, TileField last) {
    count = size;
    columns = static_cast<size_t>(last) + 1;
    for (size_t field = 0; field < columns; ++field) (this->*kColumns[field]).Reserve(size);
  }

  size_t count = 0;
  // How many of those below it has.
  size_t columns = 0;
  // Negative under the sea, or in the lowlands of a world that has none.
  Column<float> height;
  // 0 on a plain and about 1 on the highest peaks. Negative in a crater.
  Column<float> relief;
  Column<float> celsius;
  Column<float> rain;
  // Two noises of about -1 to 1: one in patches as large as a wood, and a finer one.
  Column<float> patch;
  Column<float> grain;
  Column<float> mineral, volcanic, ejecta, crack, dunes, daylight, river;
  Column<float> ground_number, biome_number;
  // Indexes Character::biomes, with no regard to rivers and lakes, and with all the sea as open.
  std::vector<uint8_t> biome;

 private:
  static constexpr std::array<Column<float> Samples::*, kTileFieldNames.size()> kColumns = {
      &Samples::height, &Samples::relief,        &Samples::celsius,     &Samples::rain,
      &Samples::patch,  &Samples::grain,         &Samples::mineral,     &Samples::volcanic,
      &Samples::ejecta, &Samples::crack,         &Samples::dunes,       &Samples::daylight,
      &Samples::river,  &Samples::ground_number, &Samples::biome_number};
};

}  // namespace farfield::surface
