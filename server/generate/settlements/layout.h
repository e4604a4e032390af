#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "generate/settlements/city.h"
#include "generate/settlements/rules.h"
#include "generate/settlements/sites.h"
#include "generate/terrain/terrain.h"

namespace farfield::surface {

struct Building {
  // Such as "b7". Its settlement's id goes before it.
  std::string id;
  // "house", "hall", "inn", "shop" or "barn"; in a city also "flats", "office", "factory" or
  // "warehouse".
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
  // Null for a smaller settlement.
  std::shared_ptr<const City> city;
  // Tiles of land that become water at this level, under a bridge.
  std::vector<std::pair<Point, int16_t>> dug;
};

// A layout must keep inside this area, put a street on the site's centre, and leave a way out from
// there between its buildings, which the roads will take.
Rect AreaOf(const Site& site);
// At least the memory that the site's layout takes.
size_t LayoutBytes(const Site& site);
// A city runs an avenue to each of its `gates`, which are as in Network.
Layout LayOut(const Site& site, std::span<const Point> gates, const Terrain& terrain,
              const Settings& settings, const SettlementRules& rules);

}  // namespace farfield::surface
