#pragma once

#include <cstdint>
#include <vector>

#include "generate/terrain/tiles.h"

namespace farfield::surface {

// Tiles as lists of small numbers, nearly all of which take one byte in a packed protobuf field.
struct PackedTiles {
  // For `sint32`. Each tile's height less that of the tile to its west, or in the first column to
  // its north. The first tile's is its height.
  std::vector<int32_t> height_steps;
  // For `uint32`. Pairs of a value and how many tiles in a row have it. Runs go on across rows.
  std::vector<uint32_t> ground_runs;
  std::vector<uint32_t> cover_runs;
  // Empty if all are 0.
  std::vector<uint32_t> biome_runs;
};

PackedTiles Pack(const Tiles& tiles);
// Throws kMalformed unless the lists fill `area` exactly with values that a tile can hold.
Tiles Unpack(const PackedTiles& packed, const Rect& area);

}  // namespace farfield::surface
