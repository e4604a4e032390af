#include "generate/settlements/works.h"

#include "generate/settlements/road.h"

namespace farfield::surface {

Works::Works(uint64_t seed, const Terrain& terrain, const Settings& settings,
             const SettlementRules& rules, const SettlementNaming& naming)
    : terrain_(terrain),
      settings_(settings),
      rules_(rules),
      site_index_(terrain.width()),
      leg_index_(terrain.width()) {
  if (!terrain.biome().living()) return;
  const Survey survey(terrain);
  sites_ = ChooseSites(seed, terrain, survey, settings,
                       rules.follows_naming ? naming : SettlementNaming());
  network_ = PlanRoads(survey, sites_, rules);
  for (const Site& site : sites_) site_index_.Add(AreaOf(site));
  for (const Leg& leg : network_.legs) leg_index_.Add(leg.corridor.Grown(1));
  layouts_ = decltype(layouts_)(sites_.size());
  roads_ = decltype(roads_)(network_.legs.size());
}

const Layout& Works::LayoutOf(size_t site) const {
  Lazy<Layout>& layout = layouts_.at(site);
  std::call_once(layout.once, [&] {
    layout.value = LayOut(sites_[site], network_.gates[site], terrain_, settings_, rules_);
  });
  return layout.value;
}

const std::vector<Point>& Works::RoadOf(size_t leg) const {
  Lazy<std::vector<Point>>& road = roads_.at(leg);
  std::call_once(road.once, [&] {
    const Rect& corridor = network_.legs[leg].corridor;
    std::vector<Cover> built(corridor.size());
    std::vector<uint8_t> cleared(corridor.size());
    BuildSettlements(corridor, built, cleared);
    road.value = TraceRoad(network_.legs[leg], terrain_, built);
  });
  return road.value;
}

void Works::BuildSettlements(const Rect& area, std::vector<Cover>& cover,
                             std::vector<uint8_t>& cleared) const {
  for (const AreaIndex::Hit& hit : site_index_.Find(area)) {
    const Layout& layout = LayoutOf(hit.id);
    const Rect placed = layout.area.Moved(hit.east);
    placed.Intersect(area).ForEach([&](int x, int y) {
      if (!layout.cleared[placed.Index(x, y)]) return;
      cleared[area.Index(x, y)] = true;
      cover[area.Index(x, y)] = layout.cover[placed.Index(x, y)];
    });
  }
}

void Works::Build(Tiles& tiles, std::vector<uint8_t>& cleared) const {
  const Rect& area = tiles.area;
  BuildSettlements(area, tiles.cover, cleared);
  for (const auto [leg, east] : leg_index_.Find(area)) {
    for (const Point& tile : RoadOf(leg)) {
      Rect::Around(tile, 1).Moved(east).Intersect(area).ForEach(
          [&](int x, int y) { cleared[area.Index(x, y)] = true; });
      if (!area.Contains(tile.x + east, tile.y)) continue;
      const size_t i = area.Index(tile.x + east, tile.y);
      if (tiles.cover[i] != Cover::kNone) continue;
      tiles.cover[i] = tiles.ground[i] == Ground::kWater ? Cover::kBridge : Cover::kRoad;
    }
  }
}

size_t Works::Bytes() const {
  size_t bytes = HeapBytes(sites_) + HeapBytes(network_.roads) + HeapBytes(network_.legs) +
                 HeapBytes(network_.gates) + site_index_.Bytes() + leg_index_.Bytes() +
                 HeapBytes(layouts_) + HeapBytes(roads_);
  for (const Site& site : sites_) bytes += LayoutBytes(site);
  for (const Leg& leg : network_.legs) {
    bytes += (leg.corridor.width + leg.corridor.height) * sizeof(Point);
  }
  return bytes;
}

}  // namespace farfield::surface
