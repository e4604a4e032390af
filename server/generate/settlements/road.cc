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

int CostOf(const Leg& leg, const Land& land, const Biome& biome, const std::vector<Cover>& built,
           Point tile, bool keeps_clear) {
  const Rect& area = leg.corridor;
  const size_t i = area.Index(tile.x, tile.y);
  if (built[i] != Cover::kNone)
    return built[i] == Cover::kRoad || built[i] == Cover::kBridge ? kStreet : kBlocked;
  if (!land.Firm(i)) {
    bool crowds = false;
    Rect::Around(tile, 1).Intersect(area).ForEach(
        [&](int x, int y) { crowds |= built[area.Index(x, y)] == Cover::kBridge; });
    return keeps_clear && crowds ? kBlocked / 8 : kBridge;
  }
  // The grain makes a road wind a little even on a plain.
  int cost = kOpen + static_cast<int>(std::clamp(land.at.grain[i] * 14 + 3, 0.F, 9.F)) +
             Straying(leg, tile.x, tile.y);
  if (biome.CoverAt(land.at, i, land.ground[i]) != Cover::kNone) cost += kWild;
  if (land.wet[i].river_gap < 2 || land.height[i] == 0) cost += kBank;
  return cost;
}

}  // namespace

Road TraceRoad(const Leg& leg, const Terrain& terrain, const SettlementRules& rules,
               const std::vector<Cover>& built) {
  const Rect& area = leg.corridor;
  const Land land = terrain.Read(Window::Of(area));
  // 0 until the search comes there.
  std::vector<int> costs(area.size());

  const int turn_on_bridge = rules.squares_bridges ? kBlocked / 4 : kTurnOnBridge;

  // A state is a tile and the axis along which the road entered it.
  std::vector<int> best(2 * area.size(), INT32_MAX);
  std::vector<int> back(2 * area.size(), -1);
  std::vector<uint8_t> done(2 * area.size());
  std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> open;
  const auto tile_of = [&](int state) {
    return Point{area.x + state / 2 % area.width, area.y + state / 2 / area.width};
  };
  const auto guess_from = [&](Point tile) {
    return rules.road_guess * (std::abs(tile.x - leg.to.x) + std::abs(tile.y - leg.to.y));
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
      if (costs[i] == 0)
        costs[i] = CostOf(leg, land, terrain.biome(), built, next, rules.squares_bridges);
      const int axis = dy != 0;
      const int turn = axis == state % 2 ? 0 : land.Firm(state / 2) ? kTurn : turn_on_bridge;
      const int climb = std::abs(land.height[i] - land.height[state / 2]) * kClimb;
      reach(next, axis, best[state] + costs[i] + turn + climb, state);
    }
  }
  Road road;
  for (auto state = static_cast<int>(open.top()); state >= 0; state = back[state]) {
    road.tiles.push_back(tile_of(state));
    if (land.ground[state / 2] == Ground::kWater) road.bridge.push_back(tile_of(state));
  }
  road.tiles = {road.tiles.rbegin(), road.tiles.rend()};
  return road;
}

}  // namespace farfield::surface
