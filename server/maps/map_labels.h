#pragma once

#include "draw/canvas/image.h"
#include "draw/space/slab.h"
#include "world/world.h"

namespace farfield {

// A map of the slab on black, with a scale, the spawn, the realms' names, and those of the most
// prominent stars, features or galaxies, whichever suit its scale.
Image Labelled(const World& world, const Slab& slab, const Image& map);

}  // namespace farfield
