#pragma once

#include <string>
#include <vector>

#include "surface/sites.h"
#include "surface/terrain.h"

namespace farfield::surface {

struct Building {
  // Such as "b7". Its settlement's id goes before it.
  std::string id;
  // "house", "hall", "inn", "shop" or "barn".
  std::string_view kind;
  // With x inside the map.
  std::vector<Point> tiles;
};

// A settlement, laid out whole. Chunks clip it.
struct Layout {
  // May reach past the east or west edge of the map.
  Rect area;
  // For each tile of the area: what is built on it, and whether it is kept free of forest.
  std::vector<Cover> cover;
  std::vector<bool> cleared;
  std::vector<Building> buildings;
};

// A layout must keep inside this area, put a street on the site's centre, and leave a way out from
// there between its buildings, which the roads will take.
Rect AreaOf(const Site& site);
// At least the memory that the site's layout takes.
size_t LayoutBytes(const Site& site);
Layout LayOut(const Site& site, const Terrain& terrain, const Settings& settings);

}  // namespace farfield::surface
