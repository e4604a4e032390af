// Fills the blocks with buildings, and then what is left with paving, trees, piers and fields.

#include <algorithm>

#include "generate/settlements/city_plan.h"

namespace farfield::surface {
namespace {

constexpr int kSmallest = 3;

const BlockStyle& StyleAt(const CityPlan& plan, int i) {
  const CityPlan::Block& block = plan.blocks[plan.block_at[i]];
  const float remoteness = plan.remoteness[plan.At(block.middle)];
  switch (plan.seats[block.district].kind) {
    case ZoneKind::kIndustry:
      return plan.rules.works;
    case ZoneKind::kCivic:
      return remoteness < 0.25F ? plan.rules.offices : plan.rules.halls;
    case ZoneKind::kTrade:
      return remoteness < 0.36F   ? plan.rules.offices
             : remoteness < 0.62F ? plan.rules.shops
                                  : plan.rules.houses;
    default:
      return remoteness < 0.42F   ? plan.rules.flats
             : remoteness < 0.75F ? plan.rules.houses
                                  : plan.rules.cottages;
  }
}

uint32_t Roll(const CityPlan& plan, int i) {
  return Mix(i, static_cast<uint32_t>(plan.site.seed >> 32));
}

class Builder {
 public:
  explicit Builder(CityPlan& plan)
      : plan_(plan), random_(plan.RandomFor("buildings")), free_(plan.Mask([&](int i) {
          return plan.use[i] == Use::kOpen && plan.block_at[i] >= 0;
        })) {}

  // Builds along every street that lies in this direction from a free tile.
  void Line(Point to_street) {
    const int step = plan_.At(to_street);
    plan_.ForEachIn(plan_.limits, [&](int i) {
      if (free_[i] && plan_.linked[i + step]) Develop(i, to_street);
    });
  }

 private:
  bool Fits(const Rect& plot) const {
    const int block = plan_.block_at[plan_.At({plot.x, plot.y})];
    for (int y = plot.y; y < plot.bottom(); ++y) {
      for (int i = plan_.At({plot.x, y}), end = i + plot.width; i < end; ++i) {
        if (!free_[i] || plan_.block_at[i] != block) return false;
      }
    }
    // Pictures tell a building's style by the ground beside its front wall.
    const int west = plan_.At({plot.x - 1, plot.bottom() - 1});
    return plan_.use[west] == Use::kOpen || plan_.use[west + plot.width + 1] == Use::kOpen;
  }

  void Develop(int i, Point to_street) {
    const BlockStyle& style = StyleAt(plan_, i);
    const Point at = plan_.PointOf(i);
    const auto plot_of = [&](int width, int depth, bool back) {
      // It lies east and south of the tile if it can, as the search goes that way.
      const bool west = to_street.x > 0 || (back && to_street.x == 0);
      const bool north = to_street.y > 0 || (back && to_street.y == 0);
      return Rect{west ? at.x - width + 1 : at.x, north ? at.y - depth + 1 : at.y, width, depth};
    };
    const bool back = !Fits(plot_of(kSmallest, kSmallest, false));
    if (back && !Fits(plot_of(kSmallest, kSmallest, true))) return;
    const int width = style.least.x + random_.Below(style.most.x - style.least.x + 1);
    const int depth = style.least.y + random_.Below(style.most.y - style.least.y + 1);
    Point size{kSmallest, kSmallest};
    while (size.x < width && Fits(plot_of(size.x + 1, size.y, back))) ++size.x;
    while (size.y < depth && Fits(plot_of(size.x, size.y + 1, back))) ++size.y;
    if (&style == &plan_.rules.works && size.x * size.y < 16) return;
    const Rect plot = plot_of(size.x, size.y, back);
    plan_.ForEachIn(plot.Grown(1), [&](int near) { free_[near] = false; });
    // Ever more plots stand empty towards the edge.
    if (random_.Chance((plan_.remoteness[i] - 0.7) * 1.4)) return;
    Erect(plot, style);
  }

  void Erect(const Rect& plot, const BlockStyle& style) {
    Building building{"b" + std::to_string(plan_.buildings.size()),
                      style.kinds[random_.Chance(0.25)]};
    building.tiles.reserve(plot.size());
    plot.Grown(1).ForEach([&](int x, int y) {
      const int i = plan_.At({x, y});
      if (plot.Contains(x, y)) {
        plan_.use[i] = Use::kBuilding;
        plan_.cover[i] = Cover::kBuilding;
        building.tiles.push_back(plan_.OnPlanet({x, y}));
      } else if (plan_.use[i] == Use::kOpen && plan_.cover[i] == Cover::kNone) {
        plan_.cover[i] = style.ground;
      }
    });
    plan_.buildings.push_back(std::move(building));
  }

  CityPlan& plan_;
  Random random_;
  std::vector<uint8_t> free_;
};

int CountBeside(const CityPlan& plan, int i, Use use) {
  return (plan.use[i - 1] == use) + (plan.use[i + 1] == use) + (plan.use[i - plan.side] == use) +
         (plan.use[i + plan.side] == use);
}

// A street ends at its last door.
void TrimDeadEnds(CityPlan& plan) {
  plan.ForEachIn(plan.limits, [&](int i) {
    while (plan.cover[i] == Cover::kRoad && !plan.trunk[i] &&
           CountBeside(plan, i, Use::kStreet) == 1 &&
           CountBeside(plan, i, Use::kBuilding) + CountBeside(plan, i, Use::kLandmark) == 0) {
      plan.use[i] = Use::kOpen;
      plan.cover[i] = Cover::kNone;
      plan.linked[i] = false;
      for (const int next : {i - 1, i + 1, i - plan.side, i + plan.side}) {
        if (plan.use[next] == Use::kStreet) i = next;
      }
    }
  });
}

// Piers stand where the centre and the works meet open water. They belong to that water's zone.
void BuildPiers(CityPlan& plan) {
  std::vector<Point> piers;
  plan.ForEachIn(plan.limits.Grown(-16), [&](int from) {
    if (!plan.linked[from] || plan.cover[from] != Cover::kRoad ||
        plan.shore[from] > 3 * kDistanceStep)
      return;
    const Point at = plan.PointOf(from);
    if (StyleAt(plan, from).ground == Cover::kNone || plan.Swell(at, 24, 9) < -0.05F) return;
    if (std::ranges::any_of(piers, [&](Point other) { return SquaredDistance(at, other) < 36; }))
      return;
    for (const int step : {1, -1, plan.side, -plan.side}) {
      const int aside = std::abs(step) == 1 ? plan.side : 1;
      bool clear = plan.use[from + step] == Use::kVerge &&
                   plan.cover[from + step] == Cover::kNone &&
                   plan.cover[from + 2 * step] == Cover::kNone;
      for (int n = 3; clear && n <= 16; ++n) {
        for (int side = n < 6 ? 0 : -3; side <= (n < 6 ? 0 : 3); ++side) {
          clear &= plan.use[from + n * step + side * aside] == Use::kWater &&
                   plan.land.ground[from + n * step] == Ground::kWater;
        }
      }
      if (!clear) continue;
      for (int n = 7 + static_cast<int>(Roll(plan, from) % 4); n > 0; --n)
        plan.Pave(from + n * step);
      piers.push_back(at);
      return;
    }
  });
}

bool BearsTrees(const CityPlan& plan, int i) {
  return plan.land.ground[i] == Ground::kGrass || plan.land.ground[i] == Ground::kDirt;
}

// Paths cross at a fountain, between groves.
void LayOutPark(CityPlan& plan, const std::vector<int>& tiles) {
  const Point middle = VisualCentre(plan.PointsOf(tiles));
  const int ring = 2 + static_cast<int>(Roll(plan, tiles[0]) % 3);
  for (const int i : tiles) {
    const Point at = plan.PointOf(i);
    const int out = SquaredDistance(at, middle);
    if (out == 0) {
      plan.cover[i] = Cover::kFountain;
    } else if (at.x == middle.x || at.y == middle.y || out <= 2 || (ring == 2 && out <= 6)) {
      plan.cover[i] = Cover::kPaving;
    } else if (out <= ring * (ring + 1)) {
      if (plan.land.ground[i] == Ground::kGrass) plan.cover[i] = Cover::kFlowers;
    } else if (CountBeside(plan, i, Use::kPark) < 4
                   ? (at.x + at.y) % 2 == 0
                   : plan.Swell(at, 4, 6) > 0.15F && Roll(plan, i) % 4 != 0) {
      plan.cover[i] = Cover::kTree;
    }
  }
}

void FillGaps(CityPlan& plan) {
  const std::vector<uint16_t> to_street = Distances(plan.linked, plan.side);
  plan.ForEachIn(plan.limits, [&](int i) {
    if (plan.cover[i] != Cover::kNone || plan.block_at[i] < 0) return;
    if (plan.use[i] != Use::kOpen && plan.use[i] != Use::kVerge) return;
    const Cover ground = to_street[i] < 9 * kDistanceStep ? StyleAt(plan, i).ground : Cover::kNone;
    const auto [x, y] = plan.PointOf(i);
    const uint32_t roll = Roll(plan, i) % 100;
    const bool by_street = CountBeside(plan, i, Use::kStreet) > 0;
    if (plan.use[i] == Use::kVerge && plan.shore[i] < 3 * kDistanceStep) {
      if (by_street && (x + y) % 3 == 0 && plan.land.ground[i] == Ground::kGrass)
        plan.cover[i] = Cover::kTree;
    } else if (ground == Cover::kYard && plan.remoteness[i] < 0.85F) {
      const bool tanks = plan.block_at[i] % 3 == 0;
      plan.cover[i] = by_street || plan.use[i] == Use::kVerge || x % 4 == 0 || y % 3 == 0 ||
                              plan.Swell({x / 4, y / 3}, 1, 8) < 0
                          ? ground
                      : tanks ? Cover::kTank
                              : Cover::kCrates;
    } else if (ground == Cover::kPaving && (by_street || plan.use[i] == Use::kVerge)) {
      plan.cover[i] = ground;
    } else if (BearsTrees(plan, i) && plan.use[i - plan.side] != Use::kBuilding &&
               roll < (ground == Cover::kPaving ? 35U
                       : by_street              ? 4U
                                                : 13U)) {
      plan.cover[i] = Cover::kTree;
    }
  });
}

// Farms gather just beyond the last houses.
void SowFields(CityPlan& plan) {
  Random random = plan.RandomFor("fields");
  for (int y = plan.limits.y; y < plan.limits.bottom(); y += 7) {
    for (int x = plan.limits.x + random.Below(8); x < plan.limits.right();) {
      const Rect field{x, y, 6 + random.Below(8), 6};
      x += field.width + 1;
      if (field.Intersect(plan.limits) != field) continue;
      const float remoteness = plan.remoteness[plan.At({field.x + 3, y + 3})];
      if (remoteness < 0.9F || remoteness > 1.1F + 0.35F * plan.Swell({field.x, y}, 40, 7))
        continue;
      bool fit = true;
      field.Grown(1).ForEach([&](int at_x, int at_y) {
        const int i = plan.At({at_x, at_y});
        fit &= (plan.use[i] == Use::kCountry || plan.use[i] == Use::kOpen) &&
               plan.land.ground[i] == Ground::kGrass && plan.cover[i] != Cover::kYard;
      });
      // The roads outside start from the gates.
      const auto is_near = [&](Point gate) { return field.Grown(8).Contains(gate.x, gate.y); };
      if (!fit || std::ranges::any_of(plan.gates, is_near)) continue;
      plan.ForEachIn(field, [&](int i) { plan.cover[i] = Cover::kField; });
    }
  }
}

}  // namespace

void ErectBuildings(CityPlan& plan) {
  Builder builder(plan);
  // Doors face south, so that side of a block is the best.
  for (const Point to_street : {Point{0, 1}, {0, -1}, {-1, 0}, {1, 0}}) builder.Line(to_street);
}

void Landscape(CityPlan& plan) {
  TrimDeadEnds(plan);
  BuildPiers(plan);
  SowFields(plan);
  ForEachPatch(plan.Mask([&](int i) { return plan.use[i] == Use::kPark; }), plan.side,
               [&](const std::vector<int>& tiles) { LayOutPark(plan, tiles); });
  FillGaps(plan);
}

}  // namespace farfield::surface
