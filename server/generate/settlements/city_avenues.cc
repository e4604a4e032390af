// The main streets: from the centre to the gates and the outskirts, round it, and along the water.

#include <algorithm>
#include <cmath>
#include <queue>

#include "generate/settlements/city_plan.h"

namespace farfield::surface {
namespace {

constexpr int kStep = Survey::kStep;
// Clockwise from the east, so the odd ones are diagonal.
constexpr std::array<Point, 8> kWays = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
constexpr int kBarred = -1;

// The cheapest ways from the centre over a lattice, which together make a tree.
class Avenues {
 public:
  explicit Avenues(CityPlan& plan)
      : plan_(plan),
        nodes_{0, 0, plan.side / kStep + 1, plan.side / kStep + 1},
        cost_(nodes_.size() * kWays.size(), INT32_MAX),
        back_(cost_.size(), -1) {
    Search();
  }

  // To a tile of the lattice.
  void Lay(Point end) {
    const auto first = cost_.begin() + nodes_.Index(end.x / kStep, end.y / kStep) * kWays.size();
    auto state = static_cast<int>(std::min_element(first, first + kWays.size()) - cost_.begin());
    for (Point from = end; back_[state] >= 0; state = back_[state]) {
      const Point to = Bent(TileOf(back_[state]));
      Draw(from, to);
      from = to;
    }
  }

 private:
  Point TileOf(int state) const {
    const int node = state / static_cast<int>(kWays.size());
    return {node % nodes_.width * kStep, node / nodes_.width * kStep};
  }

  int CostOf(Point from, int way) const {
    const Point to{from.x + kWays[way].x * kStep, from.y + kWays[way].y * kStep};
    const bool diagonal = way % 2 == 1;
    if (!plan_.limits.Contains(to.x, to.y)) return kBarred;
    if (diagonal && plan_.city.plan == StreetPlan::kGrid) return kBarred;
    int cost = 0;
    for (int n = 1; n <= kStep; ++n) {
      const int i = plan_.At(from) + n * plan_.At(kWays[way]);
      if (diagonal && plan_.shore[i] < 2 * kDistanceStep) return kBarred;
      // The banks are left to the embankments.
      cost += plan_.use[i] == Use::kWater          ? (plan_.land.height[i] < 0 ? 120 : 45)
              : plan_.use[i] == Use::kMountain     ? 40
              : plan_.shore[i] < 9 * kDistanceStep ? 19
              : plan_.use[i] == Use::kWood         ? 14
                                                   : 10;
    }
    cost += 2 * std::abs(plan_.land.height[plan_.At(from)] - plan_.land.height[plan_.At(to)]);
    return diagonal ? cost * 7 / 5 : cost;
  }

  void Search() {
    constexpr int kCount = kWays.size();
    std::vector<int> steps(cost_.size());
    for (int state = 0; state < std::ssize(steps); ++state) {
      const Point tile = TileOf(state);
      steps[state] = plan_.limits.Contains(tile.x, tile.y) ? CostOf(tile, state % kCount) : kBarred;
    }
    std::priority_queue<int64_t, std::vector<int64_t>, std::greater<>> open;
    for (int way = 0; way < kCount; ++way) {
      const int state = static_cast<int>(nodes_.size() / 2) * kCount + way;
      cost_[state] = 0;
      open.push(state);
    }
    const int bend = plan_.city.plan == StreetPlan::kOrganic ? 12 : 45;
    while (!open.empty()) {
      const auto state = static_cast<int>(open.top());
      const auto so_far = static_cast<int>(open.top() >> 32);
      open.pop();
      if (so_far != cost_[state]) continue;
      const int node = state / kCount;
      // Bridges are straight.
      const int at = plan_.At(TileOf(state));
      const int turning = plan_.rules.squares_bridges && plan_.shore[at] < 2 * kDistanceStep ? 20000
                          : plan_.use[at] == Use::kWater                                     ? 600
                                                                                             : bend;
      for (int turn = -2; turn <= 2; ++turn) {
        const int way = (state + kCount + turn) % kCount;
        if (steps[node * kCount + way] == kBarred) continue;
        const int total = so_far + steps[node * kCount + way] + turn * turn * turning;
        const int next = (node + kWays[way].y * nodes_.width + kWays[way].x) * kCount + way;
        if (total >= cost_[next]) continue;
        cost_[next] = total;
        back_[next] = state;
        open.push(int64_t{total} << 32 | next);
      }
    }
  }

  // An unplanned city's avenues wind, where no bridge holds them.
  Point Bent(Point tile) const {
    if (plan_.city.plan != StreetPlan::kOrganic || tile == plan_.centre) return tile;
    const auto room = static_cast<float>(
        std::clamp(plan_.shore[plan_.At(tile)] / kDistanceStep - kStep, 0, 10) * 0.55);
    return {tile.x + static_cast<int>(plan_.Swell(tile, 30, 3) * room),
            tile.y + static_cast<int>(plan_.Swell(tile, 30, 4) * room)};
  }

  void Draw(Point from, Point to) {
    std::vector<int> line = {plan_.At(from)};
    const Point way{to.x > from.x ? 1 : -1, to.y > from.y ? 1 : -1};
    const Point length{std::abs(to.x - from.x), std::abs(to.y - from.y)};
    for (Point done; done != length;) {
      const bool across = (1 + 2 * done.x) * length.y < (1 + 2 * done.y) * length.x;
      ++(across ? done.x : done.y);
      line.push_back(plan_.At({from.x + done.x * way.x, from.y + done.y * way.y}));
    }
    const bool bridge = std::ranges::any_of(line, [&](int i) { return !plan_.land.Firm(i); });
    for (const int middle : line) {
      const float remoteness = plan_.remoteness[plan_.At(bridge ? from : plan_.PointOf(middle))];
      // A square brush paints a wider line on the slant.
      const bool slanted = 2 * std::min(length.x, length.y) > std::max(length.x, length.y);
      const int width = remoteness < 0.8F && !slanted           ? 3
                        : remoteness < (slanted ? 0.95F : 1.1F) ? 2
                                                                : 1;
      const Point at = plan_.PointOf(middle);
      Rect{at.x - width / 2, at.y - width / 2, width, width}.ForEach([&](int x, int y) {
        const int i = plan_.At({x, y});
        if (!bridge && !plan_.land.Firm(i)) return;
        plan_.Pave(i);
        plan_.trunk[i] = true;
        // A bridge may join two parts of the city.
        if (bridge && remoteness < 1 && plan_.limits.Contains(x, y)) plan_.inside[i] = true;
      });
    }
  }

  CityPlan& plan_;
  Rect nodes_;
  // A state is a node and the way by which it was reached.
  std::vector<int> cost_;
  std::vector<int> back_;
};

// The outermost open tile of the lattice in each direction that has no gate.
std::vector<Point> Outskirts(const CityPlan& plan) {
  std::vector<Point> ends;
  Random random = plan.RandomFor("avenues");
  for (size_t way = 0; way < kWays.size(); ++way) {
    const Point step = kWays[way];
    const bool unwanted = random.Chance(plan.city.plan == StreetPlan::kOrganic ? 0.35 : 0);
    if (unwanted || (way % 2 == 1 && plan.city.plan == StreetPlan::kGrid)) continue;
    const auto is_along = [&](Point gate) {
      const Point out{gate.x - plan.centre.x, gate.y - plan.centre.y};
      const int along = out.x * step.x + out.y * step.y;
      return along > 3 * std::abs(out.x * step.y - out.y * step.x);
    };
    if (std::ranges::any_of(plan.gates, is_along)) continue;
    Point end = plan.centre;
    for (Point at = end; plan.limits.Contains(at.x, at.y) && plan.inside[plan.At(at)];
         at = {at.x + step.x * kStep, at.y + step.y * kStep}) {
      if (plan.use[plan.At(at)] == Use::kOpen) end = at;
    }
    if (SquaredDistance(end, plan.centre) > 24 * 24) ends.push_back(end);
  }
  if (!ends.empty()) return ends;
  // A hemmed-in city still needs one avenue, to the furthest of its open land.
  Point end = plan.centre;
  for (Point at; at.y < plan.side; at.y += kStep) {
    for (at.x = 0; at.x < plan.side; at.x += kStep) {
      if (plan.use[plan.At(at)] != Use::kOpen) continue;
      if (SquaredDistance(at, plan.centre) > SquaredDistance(end, plan.centre)) end = at;
    }
  }
  return {end};
}

void PaveIfOpen(CityPlan& plan, int i) {
  if (plan.use[i] == Use::kOpen) plan.Pave(i);
}

void LayCircle(CityPlan& plan, int radius) {
  plan.ForEachIn(Rect::Around(plan.centre, radius + 2), [&](int i) {
    const int out = SquaredDistance(plan.PointOf(i), plan.centre);
    if (out > radius * (radius + 1) && out <= (radius + 2) * (radius + 3)) PaveIfOpen(plan, i);
  });
}

// Where a wall once stood, round the land that was then the easiest to get to.
void LayRampart(CityPlan& plan, float level) {
  plan.ForEachIn(plan.limits, [&](int i) {
    const auto within = [&](int at) { return plan.remoteness[at] < level; };
    if (within(i) == within(i + 1) && within(i) == within(i + plan.side)) return;
    if (plan.shore[i] < 5 * kDistanceStep) return;
    for (const int at : {i, i + 1, i + plan.side, i + plan.side + 1}) PaveIfOpen(plan, at);
  });
}

void LayRings(CityPlan& plan) {
  Random random = plan.RandomFor("rings");
  if (plan.city.plan == StreetPlan::kRadial) {
    const int inner = 30 + random.Below(12);
    LayCircle(plan, inner);
    if (random.Chance(0.7)) LayCircle(plan, inner + 32 + random.Below(10));
  } else if (plan.city.plan == StreetPlan::kOrganic) {
    LayRampart(plan, static_cast<float>(random.Between(0.36, 0.56)));
  } else {
    const Rect ring = Rect::Around(plan.centre, kStep * (5 + random.Below(3)) + 1);
    plan.ForEachIn(ring, [&](int i) {
      const auto [x, y] = plan.PointOf(i);
      if (!ring.Grown(-3).Contains(x, y)) PaveIfOpen(plan, i);
    });
  }
}

void LaySquare(CityPlan& plan) {
  const int radius = 6 + plan.RandomFor("square").Below(3);
  const bool round = plan.city.plan != StreetPlan::kGrid;
  if (round) LayCircle(plan, radius);
  // If the circle is whole, the avenues can end there.
  bool whole = round;
  plan.ForEachIn(Rect::Around(plan.centre, radius + 2), [&](int i) {
    whole &= plan.inside[i] && (plan.use[i] == Use::kOpen || plan.use[i] == Use::kStreet) &&
             plan.land.Firm(i);
  });
  plan.ForEachIn(Rect::Around(plan.centre, radius + 1), [&](int i) {
    const Point tile = plan.PointOf(i);
    const Point out{std::abs(tile.x - plan.centre.x), std::abs(tile.y - plan.centre.y)};
    if (plan.use[i] != Use::kOpen && !whole) return;
    if (round && SquaredDistance(out, {}) > radius * (radius + 1)) return;
    if (std::max(out.x, out.y) > radius || out.x * out.y == 0) return plan.Pave(i);
    plan.use[i] = Use::kVerge;
    plan.cover[i] = Cover::kPaving;
    if (out == Point{radius / 2, radius / 2}) plan.cover[i] = Cover::kFountain;
    if (std::max(out.x, out.y) == radius - 1 && (out.x + out.y - radius) % 2 != 0 &&
        std::min(out.x, out.y) > 1)
      plan.cover[i] = Cover::kTree;
  });
}

}  // namespace

void LayAvenues(CityPlan& plan) {
  std::vector<Point> ends = Outskirts(plan);
  ends.insert(ends.end(), plan.gates.begin(), plan.gates.end());
  Avenues avenues(plan);
  for (const Point& end : ends) avenues.Lay(end);
  plan.Pave(plan.At(plan.centre));
  plan.trunk[plan.At(plan.centre)] = true;
  LaySquare(plan);
  LayRings(plan);
  plan.ForEachIn(plan.limits, [&](int i) {
    if (plan.shore[i] <= 4 * kDistanceStep + 2 && plan.remoteness[i] < 0.88F) PaveIfOpen(plan, i);
  });
}

}  // namespace farfield::surface
