#pragma once

#include "draw/canvas/image.h"
#include "generate/planet/overview.h"

namespace farfield {

// With no shading. From afar, woods and glades are only a shade apart.
Rgba ColourOf(const surface::Colouring& colouring, const surface::OverviewPixel& at,
              bool from_afar);

// A map with shaded relief, lit from the north-west. Maps of neighbouring windows join. For more
// than a pixel to a tile, use TileSet::Draw.
Image DrawReliefMap(const surface::Overview& overview);

}  // namespace farfield
