#pragma once

#include "draw/canvas/image.h"
#include "generate/planet/overview.h"

namespace farfield {

// A map with shaded relief, lit from the north-west. Maps of neighbouring windows join. For more
// than a pixel to a tile, use TileSet::Draw.
Image DrawReliefMap(const surface::Overview& overview);

}  // namespace farfield
