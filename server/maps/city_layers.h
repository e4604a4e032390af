#pragma once

#include <vector>

#include "tiled/export.h"
#include "world/surface.h"

namespace farfield {

// The districts, zones, streets and landmarks of the cities in an area, cut to it. Nothing if it
// has no city.
std::vector<tiled::ObjectLayer> CityLayersOf(const Surface& surface, const surface::Rect& area);

}  // namespace farfield
