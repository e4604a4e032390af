#pragma once

// The built-in tile sheet in a planet's own colours.

#include "draw/canvas/image.h"
#include "generate/terrain/character.h"

namespace farfield {

// Its grounds, leaves and rocks. Buildings and roads stay as they are.
Image TintedSheet(Image sheet, const surface::Character& character);

// What to add to the red, green and blue of that sheet's pictures, for a tile's own biome.
using Shift = std::array<int, 3>;
Shift GroundShift(const surface::Character& character, uint8_t biome, surface::Ground ground);
Shift CoverShift(const surface::Character& character, uint8_t biome, surface::Ground ground,
                 surface::Cover cover);

}  // namespace farfield
