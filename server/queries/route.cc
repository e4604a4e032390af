// Routes, with edits applied.

#include "search/route.h"

#include <cmath>

#include "edits/limits.h"
#include "queries/matcher.h"
#include "queries/overlay.h"
#include "queries/searches.h"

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
  Stops(const World& world, const v1::RouteQuery& query, const Scope& scope)
      : world_(world),
        scope_(scope),
        budget_(scope.max_stars,
                "too many edits or stars that will not do lie along the way, so loosen the filter "
                "or plan the route in stages"),
        overlay_(world, budget_),
        avoided_owners_(query.avoid_owners().begin(), query.avoid_owners().end()) {
    if (std::max(query.avoid_realms_size(), query.avoid_owners_size()) > kMostAvoided)
      throw Error(ErrorCode::kTooLarge, "a route may avoid {} realms and as many owners",
                  kMostAvoided);
    avoided_owners_.erase("");
    const Vocabulary vocabulary =
        Vocabulary::OfSearch(world.generator().game().tables(), scope.sees_hidden);
    for (const std::string& realm : query.avoid_realms())
      avoided_realms_.insert(vocabulary.RealmNamed(realm));
    if (query.filter().ByteSizeLong() > 0) matcher_.emplace(world, query.filter(), scope, budget_);
  }

  bool picky() const { return matcher_ || !avoided_realms_.empty() || !avoided_owners_.empty(); }

  void Add(const Box& box, int min_step, std::vector<Position>& positions) {
    const Box inside = box.Intersect(world_.generator().stars().bounds().Grown(1));
    FindClaims(inside);
    for (const Overlay::Placed* placed : overlay_.In(kStarsContent, inside)) {
      const v1::Object& star = placed->object;
      if (star.kind() != kStarKind || avoided_owners_.contains(star.owner()) ||
          !IsOpen(placed->position) || (matcher_ && !matcher_->MatchesSystem(star)))
        continue;
      positions.push_back(placed->position);
      edited_.emplace(placed->position, &star);
    }
    if (matcher_) return AddMatching(box, min_step, positions);
    world_.generator().stars().Generate(box, {.low = min_step}, batch_);
    for (size_t row = 0; row < batch_.count; ++row) {
      if (const Star star = batch_[row]; !overlay_.Replaces(star) && IsOpen(star.position))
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
  static constexpr int kMostAvoided = 100;

  void FindClaims(const Box& box) {
    claims_.clear();
    if (avoided_owners_.empty()) return;
    const Box around =
        box.Grown(kMaxClaimLy).Intersect(world_.generator().stars().bounds().Grown(1));
    for (const Overlay::Placed* placed : overlay_.In(kStarsContent, around)) {
      if (avoided_owners_.contains(placed->object.owner()) &&
          box.DistanceLy(placed->position) < placed->object.radius_ly())
        claims_.push_back(placed);
    }
  }

  bool IsOpen(const Position& position) {
    if (!claims_.empty()) budget_.Spend(0.1 * static_cast<double>(claims_.size()));
    const auto holds = [&](const Overlay::Placed* claim) {
      return Length(position - claim->position) < claim->object.radius_ly();
    };
    return scope_.Holds(position) && std::ranges::none_of(claims_, holds) &&
           (avoided_realms_.empty() ||
            !avoided_realms_.contains(world_.generator().game().realms().At(position)));
  }

  // Where the bright stars that would do for any route have too few that match, it goes on to
  // dimmer.
  void AddMatching(const Box& box, int min_step, std::vector<Position>& positions) {
    constexpr size_t kEnough = 400;
    constexpr size_t kMostLookedAt = 100'000;
    const LuminosityRange wanted = matcher_->light().luminosities();
    if (wanted.low >= wanted.high || !matcher_->MayMatchStarsIn(box)) return;
    if (matcher_->minds_members()) overlay_.ReadSystems(box);
    LuminosityRange range{std::max(min_step, wanted.low), wanted.high};
    for (size_t looked_at = 0;;
         range = {std::max(range.low - kLuminosityStepsPerDecade, wanted.low),
                  std::min(range.low, wanted.high)}) {
      GenerateWithin(world_.generator().stars(), box, range, budget_, batch_);
      for (size_t row = 0; row < batch_.count; ++row) {
        const Star star = batch_[row];
        if (matcher_->light().Matches(batch_, row) && !overlay_.Replaces(star) &&
            IsOpen(star.position) && Matches(star))
          positions.push_back(star.position);
      }
      if (range.low == wanted.low || positions.size() >= kEnough ||
          (looked_at += batch_.count) >= kMostLookedAt)
        return;
    }
  }

  bool Matches(const Star& star) {
    return overlay_.ChangesSystemOf(star)
               ? matcher_->MatchesSystem(world_.generated().Describe(star))
               : matcher_->MatchesGenerated(star);
  }

  const World& world_;
  const Scope& scope_;
  Budget budget_;
  Overlay overlay_;
  std::optional<Matcher> matcher_;
  std::set<int> avoided_realms_;
  std::set<std::string> avoided_owners_;
  // Of those owners, in the box in hand.
  std::vector<const Overlay::Placed*> claims_;
  StarBatch batch_;
  std::map<Position, const v1::Object*> edited_;
};

std::string CutOff(const v1::Object& end, size_t reachable, double jump_ly, bool picky) {
  const std::string_view which = picky ? " that the route may use" : "";
  if (reachable == 0)
    return fmt::format("no star{} is within {} light years of {}", which, jump_ly,
                       Quoted(end.name()));
  return fmt::format("jumps of {} light years join {} to only {} other {}{}", jump_ly,
                     Quoted(end.name()), reachable, reachable == 1 ? "star" : "stars", which);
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
  Stops stops(world, query, scope);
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
                            found.reachable, jump_ly, stops.picky()));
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
