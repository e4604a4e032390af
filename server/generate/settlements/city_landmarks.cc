#include <algorithm>
#include <optional>

#include "generate/settlements/city_plan.h"

namespace farfield::surface {
namespace {

// Most draws do not fit. A landmark gets this many for each of its tries, and if none has fitted
// by then, up to kMostDraws.
constexpr int kDrawsForEachTry = 12;
constexpr int kMostDraws = 6000;
// A larger one has a lane round it.
constexpr size_t kLeastWithLane = 90;
constexpr int kWaterfront = 12 * kDistanceStep;

// A tile beside a street, and the step from it to the street.
struct Frontage {
  Point tile;
  Point to_street;
};

struct Plot {
  const Shape* shape;
  Rect bounds;
  float heat;
};

class Placer {
 public:
  explicit Placer(CityPlan& plan) : plan_(plan) {
    free_ = plan.Mask([&](int i) {
      return plan.use[i] == Use::kOpen || plan.use[i] == Use::kWood ||
             (plan.use[i] == Use::kCountry && plan.shore[i] > 2 * kDistanceStep);
    });
    plan.ForEachIn(plan.limits, [&](int i) {
      if (!free_[i]) return;
      for (const Point way : {Point{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
        if (!plan.linked[i + plan.At(way)]) continue;
        fronts_.push_back({plan.PointOf(i), way});
        if (plan.shore[i] < kWaterfront) waterfronts_.push_back(fronts_.back());
      }
    });
  }

  bool has_waterfront() const { return !waterfronts_.empty(); }

  // `shapes` has the turns of each footprint.
  bool Place(const LandmarkType& type, const std::vector<std::vector<Shape>>& shapes,
             Random& random) {
    if (fronts_.empty()) return false;
    const int tries = plan_.settings.landmark_tries;
    int footprint = random.Below(static_cast<int>(shapes.size()));
    std::optional<Plot> best;
    for (int draw = 0, fitted = 0;
         fitted < tries && draw < (best ? tries * kDrawsForEachTry : kMostDraws); ++draw) {
      // Any footprint and any street are better than none.
      const bool pressed = draw > kMostDraws / 3;
      if (pressed) footprint = random.Below(static_cast<int>(shapes.size()));
      const Shape& shape =
          shapes[footprint][random.Below(static_cast<int>(shapes[footprint].size()))];
      const auto& fronts = type.prefer == Preference::kWaterfront && has_waterfront() && !pressed
                               ? waterfronts_
                               : fronts_;
      const Frontage& front = fronts[random.Below(static_cast<int>(fronts.size()))];
      const std::optional<Rect> bounds = Fit(shape, front, random);
      if (!bounds) continue;
      ++fitted;
      const float heat = Heat(type, *bounds) + (front.to_street.y > 0 ? 0.04F : 0);
      if (!best || heat > best->heat) best = Plot{&shape, *bounds, heat};
    }
    if (best) Build(type, *best);
    return best.has_value();
  }

 private:
  // Puts one of the shape's outermost tiles on the frontage.
  std::optional<Rect> Fit(const Shape& shape, const Frontage& front, Random& random) const {
    if (!free_[plan_.At(front.tile)]) return std::nullopt;
    const auto outward = [&](Point tile) {
      return tile.x * front.to_street.x + tile.y * front.to_street.y;
    };
    const int outermost = std::max(outward({shape.bounds.width - 1, shape.bounds.height - 1}), 0);
    size_t door = random.Below(static_cast<int>(shape.tiles.size()));
    while (outward(shape.tiles[door]) != outermost)
      door = door + 1 < shape.tiles.size() ? door + 1 : 0;
    const Rect bounds{front.tile.x - shape.tiles[door].x, front.tile.y - shape.tiles[door].y,
                      shape.bounds.width, shape.bounds.height};
    if (bounds.Intersect(plan_.limits) != bounds) return std::nullopt;
    const uint8_t* corner = &free_[plan_.At({bounds.x, bounds.y})];
    if (!std::ranges::all_of(shape.tiles, [&](Point tile) { return corner[plan_.At(tile)]; })) {
      return std::nullopt;
    }
    return bounds;
  }

  float Heat(const LandmarkType& type, const Rect& bounds) const {
    const Point middle{bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
    const float remoteness = plan_.remoteness[plan_.At(middle)];
    // Two of a type serve different parts of the city.
    int apart = 48 * 48;
    for (size_t n = 0; n < plan_.landmark_tiles.size(); ++n) {
      if (types_[n] != &type) continue;
      apart = std::min(apart, SquaredDistance(middle, plan_.PointOf(plan_.landmark_tiles[n])));
    }
    const float spacing = static_cast<float>(apart) / (48 * 48) * 0.3F;
    switch (type.prefer) {
      case Preference::kCentre:
        return spacing - remoteness;
      case Preference::kEdge:
        return spacing + remoteness;
      case Preference::kWaterfront:
        return spacing - static_cast<float>(plan_.shore[plan_.At(middle)]) / (4 * kWaterfront) +
               (plan_.use[plan_.At(middle)] == Use::kOpen ? 0.1F : 0);
      default:
        return spacing - std::max(remoteness, 0.75F);
    }
  }

  void Build(const LandmarkType& type, const Plot& plot) {
    const Rect& bounds = plot.bounds;
    Landmark landmark{"l" + std::to_string(types_.size()), type.name};
    const auto placed = [&](Point tile) { return Point{bounds.x + tile.x, bounds.y + tile.y}; };
    const Point marker = placed(VisualCentre(plot.shape->tiles));
    landmark.marker = plan_.OnPlanet(marker);
    landmark.tiles.reserve(plot.shape->tiles.size());
    const bool lane = plot.shape->tiles.size() >= kLeastWithLane;
    plan_.ForEachIn(bounds.Grown(lane ? 2 : 1), [&](int i) {
      if (!std::exchange(free_[i], false)) return;
      plan_.inside[i] = true;
      const auto [x, y] = plan_.PointOf(i);
      if (!bounds.Grown(1).Contains(x, y)) return plan_.Pave(i);
      plan_.use[i] = Use::kVerge;
      if (plan_.remoteness[plan_.At(marker)] < 0.45F) plan_.cover[i] = Cover::kPaving;
    });
    for (size_t n = 0; n < plot.shape->tiles.size(); ++n) {
      const Point tile = placed(plot.shape->tiles[n]);
      plan_.use[plan_.At(tile)] = Use::kLandmark;
      plan_.cover[plan_.At(tile)] = plot.shape->covers[n];
      landmark.tiles.push_back(plan_.OnPlanet(tile));
    }
    types_.push_back(&type);
    plan_.landmark_tiles.push_back(plan_.At(marker));
    plan_.city.landmarks.push_back(std::move(landmark));
  }

  CityPlan& plan_;
  std::vector<uint8_t> free_;
  std::vector<Frontage> fronts_;
  std::vector<Frontage> waterfronts_;
  // Of the landmarks so far.
  std::vector<const LandmarkType*> types_;
};

std::vector<std::vector<Shape>> ShapesOf(const LandmarkType& type) {
  std::vector<std::vector<Shape>> shapes;
  for (const Footprint& footprint : type.footprints) shapes.push_back({Shape::Of(footprint)});
  if (shapes.empty())
    shapes.push_back({Shape::Of({size_t(type.width), std::string(type.length, '#')})});
  for (std::vector<Shape>& turns : shapes) {
    while (type.rotate && turns.size() < 4) turns.push_back(turns.back().Turned());
  }
  return shapes;
}

}  // namespace

void PlaceLandmarks(CityPlan& plan) {
  struct Order {
    const LandmarkType& type;
    std::vector<std::vector<Shape>> shapes;
    Random random;
    int target = 0;
    int placed = 0;
    bool full = false;
  };
  LinkStreets(plan);
  Placer placer(plan);
  std::vector<Order> orders;
  for (const LandmarkType& type : plan.settings.landmarks) {
    // Each type has its own draws, so adding a type changes no other's target.
    Order order{type, ShapesOf(type), Random(Hash(Hash(plan.site.seed, "landmark"), type.name))};
    order.target = type.min + order.random.Below(type.max - type.min + 1);
    if (type.prefer == Preference::kWaterfront && !placer.has_waterfront()) order.target = type.min;
    orders.push_back(std::move(order));
  }
  for (const bool extras : {false, true}) {
    for (int round = 0; round < LandmarkType::kMostCount; ++round) {
      for (Order& order : orders) {
        if (order.full || order.placed >= (extras ? order.target : order.type.min)) continue;
        order.full = !placer.Place(order.type, order.shapes, order.random);
        order.placed += !order.full;
      }
    }
  }
  for (const Order& order : orders) {
    if (order.placed >= order.type.min) continue;
    plan.city.shortfalls.push_back({order.type.name, order.type.min, order.placed});
  }
}

}  // namespace farfield::surface
