// Side streets cut the land between the avenues in two, again and again, until it is in blocks.

#include <algorithm>

#include "generate/settlements/city_plan.h"

namespace farfield::surface {
namespace {

constexpr int kLongestCrossing = 24;
constexpr int kLongestLane = 40;

class Divider {
 public:
  explicit Divider(CityPlan& plan)
      : plan_(plan), random_(plan.RandomFor("streets")), pending_(plan.size()) {
    pitch_.x = 17 + random_.Below(8);
    pitch_.y = 11 + random_.Below(2);
    for (std::vector<uint8_t>& lines : lines_) lines.resize(plan.side + 4);
    for (const CityPlan::Seat& seat : plan.seats) {
      if (seat.kind == ZoneKind::kIndustry) continue;
      if (parks_.empty() || random_.Chance(0.35)) parks_.push_back(seat.at);
    }
  }

  void Run() {
    ForEachPatch(plan_.Mask([&](int i) { return plan_.use[i] == Use::kOpen; }), plan_.side,
                 [&](const std::vector<int>& tiles) { Divide(tiles); });
  }

 private:
  // From one street to the next.
  Point PitchAt(Point tile) const {
    const auto seat = std::ranges::min_element(
        plan_.seats, {}, [&](const CityPlan::Seat& s) { return SquaredDistance(s.at, tile); });
    if (seat->kind == ZoneKind::kIndustry) return {pitch_.x + 8, pitch_.y + 5};
    const float remoteness = std::min(plan_.remoteness[plan_.At(tile)], 1.F);
    if (seat->kind != ZoneKind::kHomes || remoteness < 0.4F) return {pitch_.x, pitch_.y + 1};
    return {pitch_.x + static_cast<int>(remoteness * 9), pitch_.y};
  }

  // Where to cut a span that starts at `first`; 0 for nowhere.
  int LineAcross(int first, int length, int pitch, int axis) {
    const int parts = (length + 1 + pitch * 2 / 5) / pitch;
    if (parts < 2) return 0;
    const auto clear = [&](int line) { return line >= first + 5 && line < first + length - 5; };
    int line = first + (parts + random_.Below(2)) / 2 * (length + 1) / parts - 1;
    if (plan_.city.plan == StreetPlan::kGrid) {
      const int spacing = axis == 0 ? pitch_.x : pitch_.y + 1;
      const int ruled = line - Wrap(line - plan_.centre.x + spacing / 2, spacing) + spacing / 2;
      if (clear(ruled)) return ruled;
    } else if (axis == 0) {
      line += random_.Below(5) - 2;
    }
    // A street that nearly continues another does so exactly.
    for (const int shift : {0, 1, -1, 2, -2}) {
      if (clear(line + shift) && lines_[axis][line + shift]) return line + shift;
    }
    return clear(line) ? line : 0;
  }

  bool MakePark(const std::vector<int>& tiles, const Rect& bounds) {
    if (tiles.size() < 220 || tiles.size() > 760 || tiles.size() * 5 < bounds.size() * 3)
      return false;
    if (std::ranges::any_of(tiles, [&](int i) { return plan_.remoteness[i] > 0.85F; }))
      return false;
    const auto park = std::ranges::find_if(
        parks_, [&](Point at) { return bounds.Grown(14).Contains(at.x, at.y); });
    if (park == parks_.end() || std::min(bounds.width, bounds.height) < 13) return false;
    parks_.erase(park);
    for (const int i : tiles) plan_.use[i] = Use::kPark;
    return true;
  }

  void Divide(const std::vector<int>& tiles) {
    if (tiles.size() < 110) return;
    const std::vector<Point> points = plan_.PointsOf(tiles);
    const Rect bounds = BoundsOf(points);
    if (MakePark(tiles, bounds)) return;
    const Point pitch = PitchAt({bounds.x + bounds.width / 2, bounds.y + bounds.height / 2});
    const int column = LineAcross(bounds.x, bounds.width, pitch.x, 0);
    const int row = LineAcross(bounds.y, bounds.height, pitch.y, 1);
    if (column == 0 && row == 0) return;
    const bool upright = row == 0 || (column != 0 && bounds.width * 4 > bounds.height * 5);
    const int line = upright ? column : row;
    lines_[upright ? 0 : 1][line] = true;

    const bool major = tiles.size() > 1300;
    const bool winding = major && plan_.city.plan == StreetPlan::kOrganic;
    std::vector<int> course(plan_.side, line);
    for (int along = 0; winding && along < plan_.side; ++along) {
      course[along] += static_cast<int>(plan_.Swell({along, line}, 26, 5) * 4.9F);
    }
    for (size_t n = 0; n < tiles.size(); ++n) {
      const auto [across, along] = upright ? points[n] : Point{points[n].y, points[n].x};
      const auto [low, high] = std::minmax(course[along], course[along + 1]);
      const int wide = major && plan_.remoteness[tiles[n]] < 0.85F;
      if (across >= low && across <= high + wide) {
        plan_.Pave(tiles[n]);
      } else {
        pending_[tiles[n]] = true;
      }
    }
    std::vector<std::vector<int>> parts;
    const auto claim = [&](int i, int) { return std::exchange(pending_[i], false); };
    for (const int i : tiles) {
      if (!claim(i, i)) continue;
      std::vector<int> part = {i};
      part.reserve(tiles.size());
      parts.push_back(Spread(std::move(part), plan_.side, claim));
    }
    if (parts.size() == 1 && parts[0].size() == tiles.size()) return;
    for (const std::vector<int>& part : parts) Divide(part);
  }

  CityPlan& plan_;
  Random random_;
  Point pitch_;
  // The columns and the rows that have a street.
  std::array<std::vector<uint8_t>, 2> lines_;
  // Near where parks are still wanted.
  std::vector<Point> parks_;
  std::vector<uint8_t> pending_;
};

// The steps from a street straight over a river to another street, or 0.
int CrossingFrom(const CityPlan& plan, int from, int step, int aside) {
  int wet = 0;
  int last_wet = 0;
  for (int length = 1; length <= kLongestCrossing; ++length) {
    const int i = from + length * step;
    if (!plan.inside[i]) return 0;
    if (plan.use[i] == Use::kStreet) {
      if (wet == 0 || length - wet > 9 || !plan.land.Firm(i)) return 0;
      // A cove or a bend has land beside the crossing.
      const int middle = last_wet - wet / 2 * step;
      const auto flows = [&](int at) { return plan.shore[at] <= 2 * kDistanceStep; };
      return flows(middle + 5 * aside) && flows(middle - 5 * aside) ? length : 0;
    }
    if (plan.use[i] == Use::kWater) {
      ++wet;
      last_wet = i;
    } else if (plan.cover[i] != Cover::kNone || plan.use[i] == Use::kPark) {
      return 0;
    }
  }
  return 0;
}

void BuildBridges(CityPlan& plan) {
  std::vector<Point> bridges;
  std::vector<int> ends;
  plan.ForEachIn(plan.limits, [&](int i) {
    if (plan.cover[i] == Cover::kBridge) bridges.push_back(plan.PointOf(i));
    if (plan.cover[i] == Cover::kRoad && plan.shore[i] < 5 * kDistanceStep) ends.push_back(i);
  });
  // Streets that run down to the water have the first choice.
  for (const int approach : {6, 0}) {
    const int spacing = approach > 0 ? 17 : 28;
    for (const int from : ends) {
      for (const int step : {1, -1, plan.side, -plan.side}) {
        bool straight = true;
        for (int n = 1; n <= approach; ++n) straight &= plan.use[from - n * step] == Use::kStreet;
        const int length =
            straight ? CrossingFrom(plan, from, step, std::abs(step) == 1 ? plan.side : 1) : 0;
        if (length == 0) continue;
        const Point middle = plan.PointOf(from + length / 2 * step);
        const auto is_near = [&](Point at) {
          return SquaredDistance(at, middle) < spacing * spacing;
        };
        if (std::ranges::any_of(bridges, is_near)) continue;
        for (int n = 1; n < length; ++n) plan.Pave(from + n * step);
        bridges.push_back(middle);
      }
    }
  }
}

// The steps from a street straight over empty land to a linked street, or 0.
int LaneFrom(const CityPlan& plan, int from, int step) {
  for (int length = 1; length <= kLongestLane; ++length) {
    const int i = from + length * step;
    if (plan.linked[i]) return length;
    const Use use = plan.use[i];
    const bool empty = use == Use::kWood || use == Use::kOpen || use == Use::kVerge;
    if (!plan.inside[i] || !empty || plan.cover[i] != Cover::kNone) return 0;
  }
  return 0;
}

// Streets that a wood cuts off would be taken up, and leave their district bare. This joins the
// nearest such quarter to the rest, and returns whether there was one.
bool CutLane(CityPlan& plan) {
  constexpr size_t kWorthALane = 25;
  struct {
    int from = 0, step = 0, length = kLongestLane + 1;
  } best;
  const auto stranded = [&](int i) {
    return plan.use[i] == Use::kStreet && plan.inside[i] && !plan.linked[i];
  };
  ForEachPatch(plan.Mask(stranded), plan.side, [&](const std::vector<int>& streets) {
    if (streets.size() < kWorthALane) return;
    for (const int from : streets) {
      for (const int step : {1, -1, plan.side, -plan.side}) {
        const int length = LaneFrom(plan, from, step);
        if (length > 0 && length < best.length) best = {from, step, length};
      }
    }
  });
  if (best.step == 0) return false;
  for (int n = 1; n < best.length; ++n) plan.Pave(best.from + n * best.step);
  return true;
}

}  // namespace

void LinkStreets(CityPlan& plan) {
  plan.linked.assign(plan.size(), false);
  plan.linked[plan.At(plan.centre)] = true;
  Spread({plan.At(plan.centre)}, plan.side, [&](int next, int) {
    return plan.use[next] == Use::kStreet && plan.inside[next] &&
           !std::exchange(plan.linked[next], true);
  });
}

void LayStreets(CityPlan& plan) {
  Divider(plan).Run();
  BuildBridges(plan);
  do {
    LinkStreets(plan);
  } while (CutLane(plan));
  plan.ForEachIn(plan.limits, [&](int i) {
    if (plan.use[i] != Use::kStreet || plan.linked[i] || plan.trunk[i]) return;
    plan.use[i] = plan.land.Firm(i) ? Use::kVerge : Use::kWater;
    plan.cover[i] = Cover::kNone;
  });
}

}  // namespace farfield::surface
