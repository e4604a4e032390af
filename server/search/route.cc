#include "search/route.h"

#include <limits>
#include <queue>

#include "search/budget.h"

namespace farfield {
namespace {

using Outcome = FoundRoute::Outcome;

// In stars, for each jump along a straight line.
constexpr double kJumpCost = 1000;
constexpr double kBlockStars = 8192;
// For a second try, if the bright stars alone do not join the ends.
constexpr double kFullerBlockStars = 65536;

// One search, which may go on until the graph's work reaches a share of the budget.
struct Pass {
  bool backwards;
  double share;
};
// An end that is cut off is found only by a search from that end.
constexpr auto kFirstPasses = std::to_array<Pass>({{true, 0.02}, {false, 0.45}, {true, 0.9}});

// A* that counts the distance left this many times over finds a route at most that many times as
// long as the shortest, and looks at far fewer stars.
constexpr double kHastyWeight = 2;
constexpr auto kCarefulWeights = std::to_array<double>({1.15, 1.05, 1});
constexpr double kCarefulWork = 2.5e6;

struct Path {
  // Empty if none was found.
  std::vector<uint32_t> stars;
  double length_ly = INFINITY;
  // Every star that can be reached was tried, and there were this many.
  bool exhausted = false;
  size_t tried = 0;
};

Path Search(JumpGraph& graph, bool backwards, double weight, double max_work) {
  const uint32_t first = backwards ? JumpGraph::kGoal : JumpGraph::kStart;
  const uint32_t last = backwards ? JumpGraph::kStart : JumpGraph::kGoal;
  const Vec3 target = graph.place(last);
  struct Visit {
    double length_ly = INFINITY;
    uint32_t previous = 0;
    bool done = false;
  };
  std::vector<Visit> visits(graph.size());
  using Entry = std::pair<double, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  visits[first].length_ly = 0;
  open.emplace(0, first);

  Path path;
  while (!open.empty() && open.top().second != last) {
    const uint32_t star = open.top().second;
    open.pop();
    if (std::exchange(visits[star].done, true)) continue;
    if (graph.work() > max_work) return path;
    // The graph may also hold an end as an ordinary star.
    if (star == first || graph.place(star) != graph.place(first)) ++path.tried;
    const double so_far = visits[star].length_ly;
    graph.ForEachNeighbour(star, [&](uint32_t other, double jump_ly) {
      if (other >= visits.size()) visits.resize(graph.size());
      Visit& visit = visits[other];
      if (so_far + jump_ly >= visit.length_ly || visit.done) return;
      visit = {so_far + jump_ly, star};
      const Vec3& at = graph.place(other);
      const Vec3 left{target[0] - at[0], target[1] - at[1], target[2] - at[2]};
      open.emplace(visit.length_ly + weight * std::sqrt(Dot(left, left)), other);
    });
  }
  path.exhausted = open.empty();
  if (path.exhausted) return path;
  path.length_ly = visits[last].length_ly;
  for (uint32_t star = last; star != first; star = visits[star].previous)
    path.stars.push_back(star);
  path.stars.push_back(first);
  if (!backwards) std::ranges::reverse(path.stars);
  return path;
}

FoundRoute RouteThrough(JumpGraph& graph, double max_work) {
  Path best;
  for (const Pass& pass : kFirstPasses) {
    best = Search(graph, pass.backwards, kHastyWeight, pass.share * max_work);
    if (best.exhausted) {
      return {.outcome = pass.backwards ? Outcome::kGoalCutOff : Outcome::kStartCutOff,
              .reachable = best.tried - 1};
    }
    if (!best.stars.empty()) break;
  }
  if (best.stars.empty()) return {};

  const double careful_work = std::min(graph.work() * 3 + kCarefulWork, max_work);
  for (const double weight : kCarefulWeights) {
    Path path = Search(graph, false, weight, careful_work);
    if (path.length_ly < best.length_ly) best = std::move(path);
  }
  FoundRoute route{.outcome = Outcome::kFound};
  for (const uint32_t star : best.stars) route.stops.push_back(graph.PositionOf(star));
  return route;
}

}  // namespace

FoundRoute FindRoute(const StarField& stars, const StarSource& source, const Position& start,
                     const Position& goal, double jump_ly, double max_stars) {
  const double distance_ly = Length(goal - start);
  if (distance_ly <= jump_ly) return {Outcome::kFound, {start, goal}};
  if (jump_ly > kMaxJumpLy) {
    throw Error(ErrorCode::kTooLarge,
                "a route of several jumps may have jumps of up to {} light years, and these stars "
                "are {:.6g} apart: ask for a shorter jump",
                kMaxJumpLy, distance_ly);
  }
  Budget(max_stars, "allow a longer jump, or plan the route in stages")
      .Expect(kJumpCost * distance_ly / std::max(jump_ly, 1.0));

  for (const double block_stars : {kBlockStars, kFullerBlockStars}) {
    JumpGraph graph(stars, source, start, goal, jump_ly, block_stars);
    FoundRoute route = RouteThrough(graph, max_stars);
    if (route.outcome == Outcome::kFound || route.outcome == Outcome::kGaveUp || !graph.thinned())
      return route;
    max_stars -= graph.work();
  }
  return {};
}

}  // namespace farfield
