#pragma once

// The layers `realms` and `sites`. Their pictures are clear where there is nothing.

#include "maps/maps.h"

namespace farfield {

inline bool IsOfGame(MapLayer layer) {
  return layer == MapLayer::kRealms || layer == MapLayer::kSites;
}

Image PaintGameLayer(const World& world, MapLayer layer, const Slab& slab);
// Fills in the values, their unit and the names.
void MeasureGameLayer(const World& world, MapLayer layer, const Slab& slab, v1::MapValues& values);

}  // namespace farfield
