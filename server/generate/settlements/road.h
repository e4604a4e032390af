#pragma once

#include <vector>

#include "generate/settlements/network.h"
#include "generate/terrain/terrain.h"

namespace farfield::surface {

struct Road {
  // Each is beside the last.
  std::vector<Point> tiles;
  // Those that are over water.
  std::vector<Point> bridge;
};

// By A*. `built` is the settlements' cover in its
// corridor: a road follows their streets and goes round all else.
Road TraceRoad(const Leg& leg, const Terrain& terrain, const SettlementRules& rules,
               const std::vector<Cover>& built);

}  // namespace farfield::surface
