#include "generate/settlements/road.h"

#include <algorithm>
#include <queue>
#include <utility>

namespace farfield::surface {
namespace {

constexpr int kStreet = 6;
constexpr int kOpen = 10;
constexpr int kBank = 8;
constexpr int kWild = 5;
constexpr int kBridge = 70;
constexpr int kBlocked = 100000;
constexpr int kMostStraying = 9;
constexpr int kClimb = 5;
constexpr int kTurn = 7;
// Bridges are straight.
constexpr int kTurnOnBridge = 400;

// On a grid, a dog-leg is as short as a straight line, so straying from that line has a cost.
int Straying(const Leg& leg, int x, int y) {
  const int dx = leg.to.x - leg.from.x;
  const int dy = leg.to.y - leg.from.y;
  const int off = std::abs((x - leg.from.x) * dy - (y - leg.from.y) * dx);
  return std::min(off / (std::abs(dx) + std::abs(dy) + 1), kMostStraying);
}

std::vector<int> CostsOf(const Leg& leg, const Land& land, const Biome& biome,
                         const std::vector<Cover>& built) {
  const Rect& area = leg.corridor;
  std::vector<int> costs(area.size());
  const auto paved = [&](size_t i) {
    return built[i] == Cover::kRoad || built[i] == Cover::kBridge;
  };
  area.ForEach([&](int x, int y) {
    const size_t i = area.Index(x, y);
    if (built[i] != Cover::kNone) {
      costs[i] = paved(i) ? kStreet : kBlocked;
    } else if (!land.Firm(i)) {
      costs[i] = kBridge;
    } else {
      // The grain makes a road wind a little even on a plain.
      costs[i] = kOpen + static_cast<int>(std::clamp(land.at.grain[i] * 14 + 3, 0.F, 9.F));
      costs[i] += Straying(leg, x, y);
      if (biome.CoverAt(land.at, i, land.ground[i]) != Cover::kNone) costs[i] += kWild;
      if (land.wet[i].river_gap < 2 || land.height[i] == 0) costs[i] += kBank;
    }
  });
  return costs;
}

}  // namespace

std::vector<Point> TraceRoad(const Leg& leg, const Terrain& terrain,
                             const std::vector<Cover>& built) {
  const Rect& area = leg.corridor;
  const Land land = terrain.Read(Window::Of(area));
  const std::vector<int> costs = CostsOf(leg, land, terrain.biome(), built);

  // A state is a tile and the axis along which the road entered it.
  std::vector<int> best(2 * area.size(), INT32_MAX);
  std::vector<int> back(2 * area.size(), -1);
  std::vector<uint8_t> done(2 * area.size());
  std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> open;
  const auto tile_of = [&](int state) {
    return Point{area.x + state / 2 % area.width, area.y + state / 2 / area.width};
  };
  const auto guess_from = [&](Point tile) {
    // It overestimates on the easiest ground, which gives up a little for a far shorter search.
    return (kOpen + 6) * (std::abs(tile.x - leg.to.x) + std::abs(tile.y - leg.to.y));
  };
  const auto reach = [&](Point tile, int axis, int cost, int from) {
    const int state = static_cast<int>(area.Index(tile.x, tile.y)) * 2 + axis;
    if (cost >= best[state] || done[state]) return;
    best[state] = cost;
    back[state] = from;
    open.push(static_cast<uint64_t>(cost + guess_from(tile)) << 32 | state);
  };
  reach(leg.from, 0, 0, -1);
  reach(leg.from, 1, 0, -1);
  // Every tile can be entered at some cost, so the search always arrives.
  while (tile_of(static_cast<int>(open.top())) != leg.to) {
    const auto state = static_cast<int>(open.top());
    open.pop();
    if (std::exchange(done[state], true)) continue;
    const Point tile = tile_of(state);
    for (const auto& [dx, dy] : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      const Point next{tile.x + dx, tile.y + dy};
      if (!area.Contains(next.x, next.y)) continue;
      const size_t i = area.Index(next.x, next.y);
      const int axis = dy != 0;
      const int turn = axis == state % 2 ? 0 : land.Firm(state / 2) ? kTurn : kTurnOnBridge;
      const int climb = std::abs(land.height[i] - land.height[state / 2]) * kClimb;
      reach(next, axis, best[state] + costs[i] + turn + climb, state);
    }
  }
  std::vector<Point> tiles;
  for (auto state = static_cast<int>(open.top()); state >= 0; state = back[state]) {
    tiles.push_back(tile_of(state));
  }
  return {tiles.rbegin(), tiles.rend()};
}

}  // namespace farfield::surface
