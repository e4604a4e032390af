#include "generate/settlements/city_plan.h"
#include "generate/settlements/bridges.h"

#include <algorithm>
#include <cmath>
#include <queue>

namespace farfield::surface {
namespace {

// The spread of a city is worked out on every so many tiles.
constexpr int kCell = 4;
constexpr int kBankWidth = 2;
constexpr size_t kLeastWood = 90;

// What it takes to settle a tile, about 1 on open land.
float Resistance(const CityPlan& plan, Point tile) {
  const int i = plan.At(tile);
  if (plan.use[i] == Use::kWater)
    return plan.land.height[i] < 0 || plan.land.wet[i].in_lake ? 5 : 2;
  if (plan.use[i] == Use::kMountain) return 4;
  float resistance =
      1 + 0.55F * plan.Swell(tile, 36, 1) + std::max(plan.land.at.relief[i], 0.F) * 3;
  if (plan.shore[i] < 14 * kDistanceStep) resistance *= 0.7F;
  // Houses string out along the roads.
  const Point out{tile.x - plan.centre.x, tile.y - plan.centre.y};
  const auto leads_to = [&](Point gate) {
    const Point way{gate.x - plan.centre.x, gate.y - plan.centre.y};
    const int64_t aside = out.x * way.y - out.y * way.x;
    return out.x * way.x + out.y * way.y > 0 && aside * aside < 64 * SquaredDistance(way, {});
  };
  return std::ranges::any_of(plan.gates, leads_to) ? resistance * 0.72F : resistance;
}

// The city takes the land that is easiest to get to, until it has enough.
std::vector<float> CellRemoteness(const CityPlan& plan, const Rect& cells) {
  Random random = plan.RandomFor("extent");
  int wanted = static_cast<int>(static_cast<double>(cells.size()) * random.Between(0.33, 0.55));
  std::vector<float> resistance(cells.size());
  cells.ForEach([&](int x, int y) {
    resistance[cells.Index(x, y)] = Resistance(plan, {x * kCell, y * kCell});
  });
  std::vector<int> effort(cells.size(), INT32_MAX);
  std::priority_queue<int64_t, std::vector<int64_t>, std::greater<>> open;
  open.push(static_cast<int64_t>(cells.size() / 2));
  effort[cells.size() / 2] = 0;
  const int most_effort = plan.site.radius * 80;
  int edge = 1;
  while (!open.empty()) {
    const auto cell = static_cast<int>(open.top());
    const auto so_far = static_cast<int>(open.top() >> 32);
    open.pop();
    if (so_far != effort[cell]) continue;
    const Point at{cell % cells.width, cell / cells.width};
    if (wanted > 0 && so_far < most_effort) {
      edge = std::max(so_far, 1);
      wanted -= plan.use[plan.At({at.x * kCell, at.y * kCell})] == Use::kCountry;
    }
    Rect::Around(at, 1).Intersect(cells).ForEach([&](int x, int y) {
      const size_t next = cells.Index(x, y);
      const float length = x != at.x && y != at.y ? 141 : 100;
      const int total = so_far + static_cast<int>((resistance[cell] + resistance[next]) * length);
      if (total >= effort[next]) return;
      effort[next] = total;
      open.push(int64_t{total} << 32 | static_cast<int64_t>(next));
    });
  }
  std::vector<float> remoteness(cells.size());
  cells.ForEach([&](int x, int y) {
    // It fades out short of its square's edge, and not in a circle either.
    const Point tile{x * kCell, y * kCell};
    const float reach = static_cast<float>(plan.site.radius - CityPlan::kMargin - 2) *
                        (0.97F + 0.13F * plan.Swell(tile, 28, 2));
    const float out = static_cast<float>(SquaredDistance(tile, plan.centre)) / (reach * reach);
    const float square = static_cast<float>(std::max(std::abs(tile.x - plan.centre.x),
                                                     std::abs(tile.y - plan.centre.y))) /
                         static_cast<float>(plan.site.radius - CityPlan::kMargin - 1);
    remoteness[cells.Index(x, y)] =
        std::max({static_cast<float>(effort[cells.Index(x, y)]) / static_cast<float>(edge), out,
                  square * square});
  });
  return remoteness;
}

void SpreadOut(CityPlan& plan) {
  const Rect cells{0, 0, plan.side / kCell + 1, plan.side / kCell + 1};
  const std::vector<float> coarse = CellRemoteness(plan, cells);
  plan.remoteness.assign(plan.size(), 2);
  plan.limits.ForEach([&](int x, int y) {
    const float* north = &coarse[cells.Index(x / kCell, y / kCell)];
    const auto along = [&](const float* row) {
      return row[0] + (row[1] - row[0]) * static_cast<float>(x % kCell) / kCell;
    };
    const float top = along(north);
    plan.remoteness[plan.At({x, y})] =
        top + (along(north + cells.width) - top) * static_cast<float>(y % kCell) / kCell;
  });
  const int centre = plan.At(plan.centre);
  plan.inside[centre] = true;
  Spread({centre}, plan.side, [&](int next, int) {
    return plan.remoteness[next] < 1 && !std::exchange(plan.inside[next], true);
  });
}

// The city clears its land, but for its banks and the thickest of the outer woods.
void ClearLand(CityPlan& plan) {
  const Samples& at = plan.land.at;
  const std::vector<uint8_t> woods = plan.Mask([&](int i) {
    if (!plan.inside[i] || plan.use[i] != Use::kCountry) return false;
    plan.use[i] = plan.shore[i] <= kBankWidth * kDistanceStep + 2 ? Use::kVerge : Use::kOpen;
    return plan.remoteness[i] > 0.4F &&
           at.patch[i] + at.grain[i] * 0.3F + plan.remoteness[i] * 0.4F > 0.66F &&
           plan.terrain.biome().CoverAt(at, i, plan.land.ground[i]) == Cover::kForest;
  });
  ForEachPatch(woods, plan.side, [&](const std::vector<int>& wood) {
    if (wood.size() < kLeastWood) return;
    for (const int i : wood) plan.use[i] = Use::kWood;
  });
}

std::vector<bool> Clearing(const CityPlan& plan) {
  std::vector<uint8_t> built(plan.size());
  for (int i = 0; i < plan.size(); ++i) {
    built[i] = plan.use[i] == Use::kBuilding || plan.use[i] == Use::kLandmark ||
               plan.cover[i] == Cover::kField;
  }
  const std::vector<uint16_t> away = Distances(built, plan.side);
  std::vector<bool> cleared(plan.size());
  for (int i = plan.side; i < plan.size() - plan.side; ++i) {
    // The edge wanders, so that the forest has no straight sides.
    const float wander = std::clamp(1 - plan.land.at.grain[i] * 6, 0.F, 3.F);
    const bool by_street = plan.use[i - 1] == Use::kStreet || plan.use[i + 1] == Use::kStreet ||
                           plan.use[i - plan.side] == Use::kStreet ||
                           plan.use[i + plan.side] == Use::kStreet;
    cleared[i] = plan.cover[i] != Cover::kNone || by_street ||
                 away[i] <= plan.settings.clearing * 7 + static_cast<int>(wander * kDistanceStep) ||
                 plan.use[i] >= Use::kOpen;
  }
  return cleared;
}

}  // namespace

CityPlan::CityPlan(const Site& city_site, std::span<const Point> city_gates,
                   const Terrain& city_terrain, const Settings& city_settings,
                   const SettlementRules& city_rules)
    : site(city_site),
      terrain(city_terrain),
      settings(city_settings),
      rules(city_rules),
      area(AreaOf(site)),
      side(area.width),
      limits(Rect{0, 0, side, side}.Grown(-kMargin)),
      centre{site.radius, site.radius},
      land(terrain.Read(Window::Of(area))),
      inside(size()),
      trunk(size()),
      use(size()),
      cover(size()),
      city{.plan = static_cast<StreetPlan>(RandomFor("plan").Below(kStreetPlanNames.size()))} {
  for (const Point& gate : city_gates) gates.push_back({centre.x + gate.x, centre.y + gate.y});
  std::vector<uint8_t> wet(size());
  const auto rugged = static_cast<float>(settings.rock_relief);
  for (int i = 0; i < size(); ++i) {
    wet[i] = !land.Firm(i);
    const bool mountain = land.ground[i] == Ground::kRock || land.at.relief[i] > rugged;
    use[i] = wet[i] ? Use::kWater : mountain ? Use::kMountain : Use::kCountry;
  }
  shore = Distances(wet, side);
  SpreadOut(*this);
  ClearLand(*this);
}

std::vector<Point> CityPlan::PointsOf(const std::vector<int>& tiles) const {
  std::vector<Point> points(tiles.size());
  std::ranges::transform(tiles, points.begin(), [&](int i) { return PointOf(i); });
  return points;
}

float CityPlan::Swell(Point tile, int spacing, uint32_t key) const {
  const auto post = [&](int dx, int dy) {
    const uint32_t place = key << 20 | (tile.y / spacing + dy) << 10 | (tile.x / spacing + dx);
    return static_cast<float>(Mix(place, static_cast<uint32_t>(site.seed)) >> 16) / 32768 - 1;
  };
  const auto between = [&](float from, float to, int along) {
    const float share = static_cast<float>(along % spacing) / static_cast<float>(spacing);
    return from + (to - from) * share * share * (3 - 2 * share);
  };
  return between(between(post(0, 0), post(1, 0), tile.x), between(post(0, 1), post(1, 1), tile.x),
                 tile.y);
}

Layout LayOutCity(const Site& site, std::span<const Point> gates, const Terrain& terrain,
                  const Settings& settings, const SettlementRules& rules) {
  CityPlan plan(site, gates, terrain, settings, rules);
  LayAvenues(plan);
  PlaceLandmarks(plan);
  ChooseSeats(plan);
  LayStreets(plan);
  DrawZones(plan);
  ErectBuildings(plan);
  Landscape(plan);
  DescribeZones(plan);
  std::vector<bool> cleared = Clearing(plan);
  plan.buildings.shrink_to_fit();
  Layout layout{plan.area, std::move(plan.cover), std::move(cleared), std::move(plan.buildings),
                std::make_shared<City>(std::move(plan.city))};
  if (rules.squares_bridges) SquareBridges(plan.land, layout);
  return layout;
}

}  // namespace farfield::surface
