#include "generate/settlements/works.h"

#include <algorithm>
#include <utility>

#include "generate/terrain/raster.h"

namespace farfield::surface {

Works::Works(uint64_t seed, const Terrain& terrain, const Settings& settings,
             const SettlementRules& rules, const SettlementNaming* naming)
    : terrain_(terrain),
      settings_(settings),
      rules_(rules),
      site_index_(terrain.width()),
      leg_index_(terrain.width()) {
  if (!naming || !terrain.biome().living()) return;
  const Survey survey(terrain);
  sites_ = ChooseSites(seed, terrain, survey, settings,
                       rules.follows_naming ? *naming : SettlementNaming());
  network_ = PlanRoads(survey, sites_, rules);
  for (const Site& site : sites_) site_index_.Add(AreaOf(site));
  for (const Leg& leg : network_.legs) leg_index_.Add(leg.corridor.Grown(1));
  layouts_ = decltype(layouts_)(sites_.size());
  drafts_ = decltype(drafts_)(network_.legs.size());
  roads_ = decltype(roads_)(network_.legs.size());
}

const Layout& Works::LayoutOf(size_t site) const {
  Lazy<Layout>& layout = layouts_.at(site);
  std::call_once(layout.once, [&] {
    layout.value = LayOut(sites_[site], network_.gates[site], terrain_, settings_, rules_);
  });
  return layout.value;
}

Road Works::Trace(size_t leg, std::span<const Point> other_bridges) const {
  const Rect& corridor = network_.legs[leg].corridor;
  std::vector<Cover> built(corridor.size());
  std::vector<uint8_t> cleared(corridor.size());
  BuildSettlements(corridor, built, cleared);
  for (const auto [x, y] : other_bridges) {
    if (corridor.Contains(x, y)) built[corridor.Index(x, y)] = Cover::kBridge;
  }
  return TraceRoad(network_.legs[leg], terrain_, rules_, built);
}

const Road& Works::DraftOf(size_t leg) const {
  Lazy<Road>& draft = drafts_.at(leg);
  std::call_once(draft.once, [&] { draft.value = Trace(leg, {}); });
  return draft.value;
}

// Two bridges side by side would look like one that is staggered, so the later road takes the
// earlier's. It goes by drafts, so that no road waits for a chain of others.
const std::vector<Point>& Works::RoadOf(size_t leg) const {
  const Road& draft = DraftOf(leg);
  if (!rules_.squares_bridges || draft.bridge.empty()) return draft.tiles;
  Lazy<std::vector<Point>>& road = roads_[leg];
  std::call_once(road.once, [&] {
    std::vector<Point> others;
    for (const auto [other, east] : leg_index_.Find(BoundsOf(draft.bridge).Grown(1))) {
      if (std::cmp_greater_equal(other, leg)) break;
      for (const Point& tile : DraftOf(other).bridge) others.push_back({tile.x + east, tile.y});
    }
    const auto crowds = [&](const Point& tile) {
      const auto is_near = [&](const Point& other) {
        return Rect::Around(tile, 1).Contains(other.x, other.y);
      };
      return std::ranges::count(others, tile) == 0 && std::ranges::any_of(others, is_near);
    };
    if (std::ranges::any_of(draft.bridge, crowds)) road.value = Trace(leg, others).tiles;
  });
  return road.value.empty() ? draft.tiles : road.value;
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

void Works::Dig(Tiles& tiles) const {
  if (!rules_.squares_bridges) return;
  for (const auto [site, east] : site_index_.Find(tiles.area)) {
    for (const auto& [tile, level] : LayoutOf(site).dug) {
      if (!tiles.area.Contains(tile.x + east, tile.y)) continue;
      const size_t i = tiles.area.Index(tile.x + east, tile.y);
      tiles.height[i] = level;
      tiles.ground[i] = Ground::kWater;
      tiles.biome[i] = level < 0 ? Character::kSea : Character::kFreshWater;
    }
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
                 HeapBytes(layouts_) + HeapBytes(drafts_) + HeapBytes(roads_);
  for (const Site& site : sites_) bytes += LayoutBytes(site);
  for (const Leg& leg : network_.legs) {
    bytes += (leg.corridor.width + leg.corridor.height) * sizeof(Point);
  }
  return bytes;
}

}  // namespace farfield::surface
