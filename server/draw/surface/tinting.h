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

// From -1 in shade to 1 in light, which is from the north-west. It reads up to 2 tiles away.
float LightAt(const surface::Tiles& tiles, int x, int y);
// What to add to a colour, in that light.
Shift LightShift(uint32_t colour, float light);

}  // namespace farfield
