#pragma once

#include "farfield/v1/surface.pb.h"
#include "surface/layout.h"

namespace farfield {

// Adds a city's landmarks, districts, zones and factions to a settlement that has its id.
void DescribeCity(const surface::Layout& layout, int planet_width, v1::Settlement& settlement);

}  // namespace farfield
