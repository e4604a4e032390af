#pragma once

#include <vector>

#include "generate/settlements/network.h"
#include "generate/terrain/terrain.h"

namespace farfield::surface {

// The tiles of a leg, each beside the last, by A*. `built` is the settlements' cover in its
// corridor: a road follows their streets and goes round all else.
std::vector<Point> TraceRoad(const Leg& leg, const Terrain& terrain,
                             const std::vector<Cover>& built);

}  // namespace farfield::surface
