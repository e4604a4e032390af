#pragma once

// The last layers. Each is right only so far in from the edge of the tiles that it is given.

#include <vector>

#include "generate/terrain/terrain.h"

namespace farfield::surface {

// Turns grass with three or more water tiles among its eight neighbours to sand.
inline constexpr int kBankMargin = 1;
void MakeBanks(Tiles& tiles);

// Leaves no forest tile without another beside it, and no one tile with forest on all four sides.
inline constexpr int kForestMargin = 3;
void TidyForests(Tiles& tiles, const std::vector<uint8_t>& cleared);

// Flowers, bushes and boulders, or what the planet has instead. It needs no margin.
void Decorate(uint64_t seed, const Terrain& terrain, const Settings& settings, const Land& land,
              const std::vector<uint8_t>& cleared, const Rect& wanted, Tiles& tiles);

// Rings the tiles with Cover::kBarrier, from the edge to between 1 and 5 tiles in, for a bounded
// level. A building that it would cut is left out. Throws kInvalidArgument if that could leave
// nothing inside.
void AddBorder(uint64_t seed, Tiles& tiles);

}  // namespace farfield::surface
