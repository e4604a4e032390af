#include "generate/settlements/bridges.h"

#include <algorithm>

#include "generate/terrain/raster.h"

namespace farfield::surface {
namespace {

constexpr int kWidestBridge = 4;

// Returns whether it changed it.
bool SquareBridge(const std::vector<int>& tiles, const Land& land, Layout& layout) {
  const Rect& area = layout.area;
  std::vector<Point> points;
  int16_t level = INT16_MAX;
  for (const int i : tiles) {
    points.push_back({area.x + i % area.width, area.y + i / area.width});
    level = std::min(level, std::max<int16_t>(land.height[i], -1));
  }
  const Rect bounds = BoundsOf(points);
  bool paved = bounds.size() > tiles.size();
  bounds.ForEach([&](int x, int y) {
    const Cover cover = layout.cover[area.Index(x, y)];
    const bool open = (cover == Cover::kNone || land.ground[area.Index(x, y)] == Ground::kWater) &&
                      std::min(bounds.width, bounds.height) <= kWidestBridge;
    paved &= cover == Cover::kRoad || cover == Cover::kBridge || open;
  });
  if (!paved) return false;
  bounds.ForEach([&](int x, int y) {
    if (std::exchange(layout.cover[area.Index(x, y)], Cover::kBridge) == Cover::kBridge) return;
    layout.cleared[area.Index(x, y)] = true;
    if (land.ground[area.Index(x, y)] == Ground::kWater) return;
    int16_t own = level;
    Rect::Around({x, y}, 1).ForEach([&](int near_x, int near_y) {
      const size_t near = area.Index(near_x, near_y);
      if (land.Firm(near)) own = std::min(own, land.height[near]);
    });
    layout.dug.push_back({{x, y}, own});
  });
  return true;
}

}  // namespace

void SquareBridges(const Land& land, Layout& layout) {
  // Digging may join two.
  for (bool dug = true; dug;) {
    dug = false;
    std::vector<uint8_t> bridges(layout.cover.size());
    layout.area.Grown(-2).ForEach([&](int x, int y) {
      const size_t i = layout.area.Index(x, y);
      bridges[i] = layout.cover[i] == Cover::kBridge;
    });
    ForEachPatch(std::move(bridges), layout.area.width,
                 [&](const std::vector<int>& tiles) { dug |= SquareBridge(tiles, land, layout); });
  }
}

}  // namespace farfield::surface
