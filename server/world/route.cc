// Routes, with edits applied.

#include "search/route.h"

#include <cmath>

#include "world/overlay.h"
#include "world/searches.h"

namespace farfield {
namespace {

// So that the answer fits in one message, whatever players have stored on its stars.
constexpr size_t kMaxRouteBytes = size_t{6} << 20;

v1::Object FindEnd(const World& world, std::string_view end, const std::string& key) {
  if (key.empty())
    throw Error(ErrorCode::kInvalidArgument, "a route needs the id or name of its {}", end);
  v1::Object star = world.Resolve(key);
  if (star.gone()) throw Error(ErrorCode::kNotFound, "{} has been destroyed", Quoted(key));
  if (star.kind() != kStarKind) {
    throw Error(ErrorCode::kInvalidArgument, "{} is of the kind {}, and a route joins stars",
                Quoted(key), Quoted(star.kind()));
  }
  return star;
}

// The stars that a route may use, and what each turns out to be.
class Stops {
 public:
  Stops(const World& world, const Scope& scope)
      : world_(world),
        scope_(scope),
        budget_(scope.max_stars, "too many edits lie along the way, so plan the route in stages"),
        overlay_(world, budget_) {}

  void Add(const Box& box, int min_step, std::vector<Position>& positions) {
    const Box inside = box.Intersect(world_.generator().stars().bounds().Grown(1));
    for (const Overlay::Placed* placed : overlay_.In(kStarsContent, inside)) {
      if (placed->object.kind() != kStarKind || !scope_.Holds(placed->position)) continue;
      positions.push_back(placed->position);
      edited_.emplace(placed->position, &placed->object);
    }
    world_.generator().stars().Generate(box, {.low = min_step}, batch_);
    for (size_t row = 0; row < batch_.count; ++row) {
      if (const Star star = batch_[row]; !overlay_.Replaces(star) && scope_.Holds(star.position))
        positions.push_back(star.position);
    }
  }

  // A search keeps places as offsets, which may have lost the last digits of an edited one.
  v1::Object At(const Position& position) const {
    const Box near = Box::Around(position, kRoundingLy);
    for (auto entry = edited_.lower_bound(near.low);
         entry != edited_.end() && entry->first < near.high; ++entry) {
      if (near.Contains(entry->first)) return *entry->second;
    }
    StarBatch found;
    world_.generator().stars().Generate(near, {}, found);
    if (found.count == 0) throw Error(ErrorCode::kInternal, "a route's stop has no star");
    return world_.generated().Describe(found[0]);
  }

 private:
  static constexpr double kRoundingLy = 1e-6;

  const World& world_;
  const Scope& scope_;
  Budget budget_;
  Overlay overlay_;
  StarBatch batch_;
  std::map<Position, const v1::Object*> edited_;
};

std::string CutOff(const v1::Object& end, size_t reachable, double jump_ly) {
  if (reachable == 0)
    return fmt::format("no star is within {} light years of {}", jump_ly, Quoted(end.name()));
  return fmt::format("jumps of {} light years join {} to only {} other {}", jump_ly,
                     Quoted(end.name()), reachable, reachable == 1 ? "star" : "stars");
}

}  // namespace

v1::Route PlanRoute(const World& world, const v1::RouteQuery& query, const Scope& scope) {
  const double max_stars = scope.max_stars;
  const double jump_ly = query.jump_ly();
  if (!(std::isfinite(jump_ly) && jump_ly > 0)) {
    throw Error(ErrorCode::kInvalidArgument, "the jump is {}, but must be a finite number above 0",
                jump_ly);
  }
  const v1::Object start = FindEnd(world, "start", scope.KeyOf(world, query.from()));
  const v1::Object goal = FindEnd(world, "goal", scope.KeyOf(world, query.to()));
  Stops stops(world, scope);
  const FoundRoute found =
      FindRoute(world.generator().stars(), std::bind_front(&Stops::Add, &stops), PositionOf(start),
                PositionOf(goal), jump_ly, max_stars);

  v1::Route route;
  if (found.outcome == FoundRoute::Outcome::kGaveUp) {
    route.set_outcome(v1::ROUTE_OUTCOME_GAVE_UP);
    route.set_reason(fmt::format(
        "the search found no route within its limit, which is the work of {:.3g} stars: allow a "
        "longer jump, or plan the route in stages",
        max_stars));
    return route;
  }
  if (found.outcome != FoundRoute::Outcome::kFound) {
    route.set_outcome(v1::ROUTE_OUTCOME_NONE);
    route.set_reason(CutOff(found.outcome == FoundRoute::Outcome::kStartCutOff ? start : goal,
                            found.reachable, jump_ly));
    return route;
  }

  route.set_outcome(v1::ROUTE_OUTCOME_FOUND);
  Position here = PositionOf(start);
  size_t bytes = 0;
  const auto add = [&](v1::Object star) {
    const Position next = PositionOf(star);
    star.set_distance_ly(Length(next - std::exchange(here, next)));
    route.set_length_ly(route.length_ly() + star.distance_ly());
    if ((bytes += star.ByteSizeLong()) > kMaxRouteBytes) {
      throw Error(ErrorCode::kTooLarge,
                  "the route's stars take over {} bytes, which is the limit: plan it in stages",
                  kMaxRouteBytes);
    }
    *route.add_stars() = std::move(star);
  };
  add(start);
  for (size_t i = 1; i + 1 < found.stops.size(); ++i) add(stops.At(found.stops[i]));
  if (goal.id() != start.id()) add(goal);
  return route;
}

}  // namespace farfield
