#include "generate/settlements/network.h"

#include <algorithm>
#include <map>
#include <set>

#include "generate/settlements/layout.h"

namespace farfield::surface {
namespace {

constexpr int kNoIndex = -1;
constexpr int kCellsInLeg = 6;
constexpr int kMostCost = 255;
constexpr std::array<Point, 8> kSteps = {
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

// The cheapest way from a cell to any site.
struct Way {
  int cost = INT32_MAX;
  int site = kNoIndex;
  int back = kNoIndex;
};

// The cheapest place to pass from one site's region to another's.
struct Pass {
  int cost;
  std::array<int, 2> cells;
};
using Passes = std::map<std::pair<int, int>, Pass>;

// Calls `visit(neighbour, cost)`. A bridge may cross the shallows, but only close to land.
template <typename Visit>
void ForEachStep(const Survey& survey, const SettlementRules& rules, int cell, const Visit& visit) {
  const int column = cell % survey.columns();
  const int row = cell / survey.columns();
  const Survey::Cell here = survey[cell];
  const bool inside =
      column > 0 && column + 1 < survey.columns() && row > 0 && row + 1 < survey.rows();
  std::array<int, kSteps.size()> near;
  for (size_t i = 0; i < kSteps.size(); ++i) {
    const auto [dx, dy] = kSteps[i];
    near[i] = inside ? cell + dy * survey.columns() + dx
                     : survey.CellAt(column + dx, std::clamp(row + dy, 0, survey.rows() - 1));
  }
  const auto is_ashore = [&](int at) { return survey[at].kind > Survey::Kind::kShallows; };
  const bool ashore = is_ashore(cell) || std::ranges::any_of(near, is_ashore);
  if (!ashore) return;
  for (size_t i = 0; i < kSteps.size(); ++i) {
    const Survey::Cell there = survey[near[i]];
    if (there.kind == Survey::Kind::kSea) continue;
    const int flat = rules.road_costs[static_cast<int>(here.kind)] +
                     rules.road_costs[static_cast<int>(there.kind)];
    const int climb = std::abs(here.height - there.height);
    visit(near[i], std::min((i < 4 ? flat : flat * 3 / 2) + climb * 2, kMostCost));
  }
}

// Dijkstra's search from all sites at once, which divides each landmass among its sites.
Passes Spread(const Survey& survey, const SettlementRules& rules, std::span<const Site> sites,
              std::vector<Way>& ways) {
  std::array<std::vector<int>, kMostCost + 1> due;
  size_t waiting = sites.size();
  for (int site = 0; site < std::ssize(sites); ++site) {
    const int cell = survey.CellOf(sites[site].centre);
    ways[cell] = {0, site, kNoIndex};
    due[0].push_back(cell);
  }
  Passes passes;
  for (int cost = 0; waiting > 0; ++cost) {
    std::vector<int>& cells = due[cost % due.size()];
    for (size_t i = 0; i < cells.size(); ++i) {
      // The cells lie all over the planet, so the search waits mostly for memory.
      const int later = cells[std::min(i + 6, cells.size() - 1)];
      for (const int row : {-survey.columns(), 0, survey.columns()}) {
        const int ahead = std::clamp(later + row, 0, survey.size() - 1);
        __builtin_prefetch(&ways[ahead]);
        __builtin_prefetch(&survey[ahead]);
      }
      const int cell = cells[i];
      if (ways[cell].cost != cost) continue;
      const int site = ways[cell].site;
      ForEachStep(survey, rules, cell, [&](int next, int step) {
        Way& way = ways[next];
        if (cost + step < way.cost) {
          way = {cost + step, site, cell};
          due[way.cost % due.size()].push_back(next);
          ++waiting;
        } else if (way.site != site && way.cost <= cost) {
          const Pass pass{cost + step + way.cost, {cell, next}};
          Pass& best = passes.try_emplace(std::minmax(site, way.site), pass).first->second;
          if (pass.cost < best.cost) best = pass;
        }
      });
    }
    waiting -= cells.size();
    cells.clear();
  }
  return passes;
}

// The relative-neighbourhood graph: a road is dropped if a third site is nearer to both its ends
// than they are to each other. That never parts two sites.
bool IsBypassed(const Passes& passes, const std::vector<std::vector<int>>& neighbours,
                std::pair<int, int> ends, int cost) {
  const auto nearer = [&](int a, int b) {
    const auto pass = passes.find(std::minmax(a, b));
    return pass != passes.end() && pass->second.cost < cost;
  };
  return std::ranges::any_of(neighbours[ends.first], [&](int third) {
    return nearer(ends.first, third) && nearer(ends.second, third);
  });
}

// Takes from a route what lies in the city at the start of `near`, and returns where it then
// starts, from the city's centre.
Point StopAtGate(const Survey& survey, const Site& city, std::vector<int>& near,
                 std::vector<int>& far) {
  std::vector<int> cells = near;
  cells.insert(cells.end(), far.rbegin(), far.rend());
  size_t last = 0;
  Point gate;
  for (size_t i = 0; i < cells.size(); ++i) {
    const Point tile = survey.TileOf(cells[i]);
    const Point at{Eastward(city.centre.x, tile.x, survey.columns() * Survey::kStep),
                   tile.y - city.centre.y};
    if (!Rect::Around({}, city.radius - Survey::kStep).Contains(at.x, at.y)) break;
    if (!survey.IsLand(cells[i])) continue;
    last = i;
    gate = at;
  }
  if (last < near.size()) {
    near.erase(near.begin(), near.begin() + last);
  } else {
    near = {cells[last]};
    far.resize(cells.size() - last - 1);
  }
  return gate;
}

// Cuts routes into legs, at their forks and at intervals, but only on open land.
class Cutter {
 public:
  Cutter(const Survey& survey, std::span<const Site> sites, int corridor)
      : survey_(survey),
        corridor_(corridor),
        width_(survey.columns() * Survey::kStep),
        settled_(width_) {
    for (const Site& site : sites) settled_.Add(AreaOf(site).Grown(-8));
  }

  // Each half runs from a site out to the pass.
  void Cut(const std::array<std::vector<int>, 2>& halves, const std::map<int, int>& traffic) {
    std::array<std::vector<int>, 2> rest;
    for (int side = 0; side < 2; ++side) {
      const std::vector<int>& cells = halves[side];
      rest[side] = {cells[0]};
      for (size_t i = 1; i < cells.size(); ++i) {
        rest[side].push_back(cells[i]);
        const bool fork = i + 1 < cells.size() && traffic.at(cells[i + 1]) < traffic.at(cells[i]);
        if ((fork || rest[side].size() > kCellsInLeg) && IsOpen(cells[i])) {
          Add(rest[side]);
          rest[side] = {cells[i]};
        }
      }
    }
    rest[0].insert(rest[0].end(), rest[1].rbegin(), rest[1].rend());
    Add(rest[0]);
  }

  std::vector<Leg> legs() && { return std::move(legs_); }

 private:
  bool IsOpen(int cell) const {
    return survey_.IsLand(cell) && settled_.Find(Rect::Around(survey_.TileOf(cell), 0)).empty();
  }

  void Add(const std::vector<int>& cells) {
    if (!made_.emplace(cells.front(), cells.back()).second) return;
    Leg leg{survey_.TileOf(cells.front())};
    leg.to = leg.from;
    leg.corridor = Rect::Around(leg.from, corridor_);
    for (const int cell : cells) {
      const Point tile = survey_.TileOf(cell);
      leg.to = {leg.to.x + Eastward(leg.to.x, tile.x, width_), tile.y};
      leg.corridor = leg.corridor.Union(Rect::Around(leg.to, corridor_));
    }
    leg.corridor = leg.corridor.Intersect({leg.corridor.x, 0, leg.corridor.width, width_ / 2});
    legs_.push_back(leg);
  }

  const Survey& survey_;
  int corridor_;
  int width_;
  AreaIndex settled_;
  std::set<std::pair<int, int>> made_;
  std::vector<Leg> legs_;
};

}  // namespace

Network PlanRoads(const Survey& survey, std::span<const Site> sites, const SettlementRules& rules) {
  std::vector<Way> ways(survey.size());
  const Passes passes = Spread(survey, rules, sites, ways);
  std::vector<std::vector<int>> neighbours(sites.size());
  for (const auto& [ends, pass] : passes) {
    neighbours[ends.first].push_back(ends.second);
    neighbours[ends.second].push_back(ends.first);
  }

  Network network;
  network.gates.resize(sites.size());
  std::vector<std::array<std::vector<int>, 2>> routes;
  std::map<int, int> traffic;
  for (const auto& [ends, pass] : passes) {
    if (IsBypassed(passes, neighbours, ends, pass.cost)) continue;
    network.roads.push_back(ends);
    auto& halves = routes.emplace_back();
    for (int side = 0; side < 2; ++side) {
      for (int cell = pass.cells[side]; cell != kNoIndex; cell = ways[cell].back) {
        halves[side].push_back(cell);
        ++traffic[cell];
      }
      std::ranges::reverse(halves[side]);
    }
    for (int side = 0; side < 2; ++side) {
      const int site = ways[pass.cells[side]].site;
      if (!sites[site].large) continue;
      network.gates[site].push_back(
          StopAtGate(survey, sites[site], halves[side], halves[1 - side]));
    }
  }
  Cutter cutter(survey, sites, rules.corridor);
  for (const auto& halves : routes) cutter.Cut(halves, traffic);
  network.legs = std::move(cutter).legs();
  return network;
}

}  // namespace farfield::surface
