#include "generate/settlements/layout.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"
#include "generate/settlements/bridges.h"
#include "generate/settlements/city_plan.h"

namespace farfield::surface {
namespace {

// From the radius to the edge of the area.
constexpr int kOutskirts = 20;
constexpr int kMostWander = 4;
constexpr int kLongestBridge = 7;
constexpr int kBlockHeight = 7;
constexpr int kNone = -1;

// Grows a grid of streets out from the centre, lines their north sides with buildings, so that
// every door faces the viewer, and keeps only the streets that lead to something.
class Village {
 public:
  Village(const Site& site, const Terrain& terrain, const Settings& settings,
          const SettlementRules& rules)
      : site_(site),
        garden_rows_(rules.garden_rows),
        squares_bridges_(rules.squares_bridges),
        planet_width_(terrain.width()),
        clearing_(settings.clearing),
        random_(Hash(site.seed, "layout")),
        avenue_(site.kind == SettlementKind::kTown ? 2 : 1),
        block_width_(10 + avenue_ + random_.Below(2)),
        area_(AreaOf(site)),
        land_(terrain.Read(Window::Of(area_))),
        layout_{area_, std::vector<Cover>(area_.size()), std::vector<bool>(area_.size())} {}

  Layout Build() && {
    GrowStreets();
    for (const Street& street : streets_) {
      if (street.area.width > street.area.height && Develop(street)) {
        Keep(street.from);
        Keep(street.to);
      }
    }
    if (layout_.buildings.empty()) Erect(FirstPlot(site_.centre), "house");
    Pave(Rect{site_.centre.x, site_.centre.y, 1, 1});
    for (const Street& street : streets_) {
      if (IsKept(street)) Pave(Trimmed(street));
    }
    layout_.buildings.shrink_to_fit();
    if (squares_bridges_) SquareBridges(land_, layout_);
    return std::move(layout_);
  }

 private:
  struct Crossing {
    // In blocks from the centre.
    Point place;
    int parent;
    bool kept = false;
  };
  struct Street {
    int from;
    int to;
    Rect area;
  };

  int WetTiles(const Rect& rect) const {
    int wet = 0;
    rect.ForEach([&](int x, int y) { wet += !land_.Firm(area_.Index(x, y)); });
    return wet;
  }

  // 0 at the centre and about 1 at the edge.
  double Remoteness(Point tile) const {
    const int dx = tile.x - site_.centre.x;
    const int dy = tile.y - site_.centre.y;
    return std::sqrt(dx * dx + 1.3 * dy * dy) / site_.radius;
  }

  // The north-west corners of the crossings lie on a grid whose blocks differ in size.
  Rect CrossingAt(Point place) const {
    const int shift = place.x == 0 ? 0 : static_cast<int>(Hash(site_.seed, place.x) % 4) - 2;
    const auto lane = [&](int line) { return line == 0 ? avenue_ : 1; };
    const auto past = [&](int line) { return line > 0 ? avenue_ - 1 : 0; };
    int south = place.y * kBlockHeight + past(place.y);
    for (int row = std::min(place.y, 0); row < std::max(place.y, 0); ++row) {
      const int gardens = garden_rows_[Hash(site_.seed, row, 1) % garden_rows_.size()];
      south += row < 0 ? -gardens : gardens;
    }
    return {site_.centre.x + place.x * block_width_ + shift + past(place.x), site_.centre.y + south,
            lane(place.x), lane(place.y)};
  }

  // A street may bridge a river, but not run along its bank in the water.
  bool IsPassable(const Rect& street) const {
    const int wet = WetTiles(street);
    if (wet == 0) return true;
    const Point aside = street.width > street.height ? Point{0, 2} : Point{2, 0};
    const auto wet_beside = [&](int side) {
      return WetTiles(
          {street.x + aside.x * side, street.y + aside.y * side, street.width, street.height});
    };
    return site_.kind != SettlementKind::kHamlet &&
           wet <= kLongestBridge * std::min(street.width, street.height) &&
           std::min(wet_beside(-1), wet_beside(1)) * 3 >= wet * 2;
  }

  void GrowStreets() {
    const Rect limits = Rect::Around(site_.centre, site_.radius + 5);
    crossings_.push_back({{}, kNone});
    for (int from = 0; from < std::ssize(crossings_); ++from) {
      for (const auto& [dx, dy] : {Point{1, 0}, {-1, 0}, {0, -1}, {0, 1}}) {
        const Point start = crossings_[from].place;
        const Point end{start.x + dx, start.y + dy};
        const Rect corner = CrossingAt(end);
        const double reach = 0.85 + 0.4 * UnitInterval(Hash(site_.seed, end.x, end.y));
        if (!limits.Contains(corner.x, corner.y)) continue;
        if (from > 0 && Remoteness({corner.x, corner.y}) > reach) continue;
        // Some side streets are missing, which makes longer blocks.
        if (dy != 0 && end.x != 0 && Hash(site_.seed, end.x, start.y + end.y, 0) % 3 == 0) continue;
        const Rect street = corner.Union(CrossingAt(start));
        if (WetTiles(corner) > 0 || !IsPassable(street)) continue;
        const auto to = static_cast<int>(std::ranges::find(crossings_, end, &Crossing::place) -
                                         crossings_.begin());
        if (to == std::ssize(crossings_)) crossings_.push_back({end, from});
        if (to > from) streets_.push_back({from, to, street});
      }
    }
  }

  void Keep(int crossing) {
    for (; crossing != kNone; crossing = crossings_[crossing].parent) {
      crossings_[crossing].kept = true;
    }
  }

  bool IsKept(const Street& street) const {
    return crossings_[street.from].kept && crossings_[street.to].kept;
  }

  // A street that leads to no other stops at the last thing that it serves.
  Rect Trimmed(const Street& street) const {
    Rect area = street.area;
    const auto goes_on = [&](const Street& other) {
      return &other != &street && IsKept(other) &&
             (other.from == street.to || other.to == street.to);
    };
    if (area.width <= area.height || std::ranges::any_of(streets_, goes_on)) return area;
    const bool eastward = crossings_[street.to].place.x > crossings_[street.from].place.x;
    for (; area.width > avenue_; --area.width) {
      const int end = eastward ? area.right() - 1 : area.x;
      if (layout_.cover[area_.Index(end, area.y - 1)] != Cover::kNone) break;
      area.x += eastward ? 0 : 1;
    }
    return area;
  }

  // Fills the block north of a street. False if it stays empty.
  bool Develop(const Street& street) {
    const int west = std::min(crossings_[street.from].place.x, crossings_[street.to].place.x);
    const int left = CrossingAt({west, 0}).right() + 1;
    const Rect lot{left, street.area.y - 5, CrossingAt({west + 1, 0}).x - 1 - left, 5};
    const double remoteness = Remoteness({lot.x + lot.width / 2, lot.y + 3});
    if (site_.kind != SettlementKind::kHamlet && !has_square_ &&
        layout_.buildings.size() >= 1 + site_.seed / 6 % 5 && WetTiles(lot.Grown(1)) == 0) {
      Pave({lot.x, lot.y + 1, lot.width, lot.height - 1});
      layout_.cover[area_.Index(lot.x + lot.width / 2, lot.y + 2)] = Cover::kWell;
      return has_square_ = true;
    }
    if (layout_.buildings.size() >= 3 && random_.Chance(std::min(remoteness - 0.5, 0.5))) {
      return Sow({lot.x, lot.y + 1, lot.width, lot.height - 1});
    }
    const size_t before = layout_.buildings.size();
    for (int x = lot.x; x + 3 <= lot.right();) {
      const bool hall = site_.kind != SettlementKind::kHamlet && !has_hall_ &&
                        layout_.buildings.size() >= site_.seed % 6;
      const int width = std::min(hall ? 7 : 3 + random_.Below(3), lot.right() - x);
      const int height = hall ? 5 : width > 3 && random_.Chance(0.7 - remoteness / 2) ? 4 : 3;
      const Rect plot{x, lot.bottom() - height, width, height};
      if (WetTiles(plot.Grown(1)) > 0) {
        ++x;
        continue;
      }
      has_hall_ |= hall;
      Erect(plot, hall ? "hall" : KindOf(plot, remoteness));
      x += width + 1 + random_.Chance(remoteness * 0.7);
    }
    return layout_.buildings.size() > before;
  }

  std::string_view KindOf(const Rect& plot, double remoteness) {
    if (plot.width == 5 && plot.height == 4) return "inn";
    if (plot.width == 5 && remoteness > 0.7) return "barn";
    return random_.Chance(0.5 - remoteness) ? "shop" : "house";
  }

  void Erect(const Rect& plot, std::string_view kind) {
    Building building{"b" + std::to_string(layout_.buildings.size()), kind, {}};
    building.tiles.reserve(plot.size());
    plot.ForEach([&](int x, int y) {
      layout_.cover[area_.Index(x, y)] = Cover::kBuilding;
      building.tiles.push_back({Wrap(x, planet_width_), y});
    });
    layout_.buildings.push_back(std::move(building));
    Clear(plot.Grown(clearing_));
  }

  bool Sow(const Rect& field) {
    const Ground soil = land_.ground[area_.Index(field.x, field.y)];
    if (WetTiles(field.Grown(1)) > 0 || soil != Ground::kGrass) return false;
    field.ForEach([&](int x, int y) { layout_.cover[area_.Index(x, y)] = Cover::kField; });
    Clear(field.Grown(2));
    return true;
  }

  void Pave(const Rect& rect) {
    rect.ForEach([&](int x, int y) {
      const size_t i = area_.Index(x, y);
      layout_.cover[i] = land_.ground[i] == Ground::kWater ? Cover::kBridge : Cover::kRoad;
    });
    Clear(rect.Grown(1));
  }

  void Clear(const Rect& rect) {
    // The edge of a clearing wanders, so that the forest round it has no straight sides.
    rect.Grown(kMostWander).Intersect(area_).ForEach([&](int x, int y) {
      const size_t i = area_.Index(x, y);
      const int dx = std::max({rect.x - x, x + 1 - rect.right(), 0});
      const int dy = std::max({rect.y - y, y + 1 - rect.bottom(), 0});
      const float wander = std::clamp(2 - land_.at.grain[i] * 7, 0.F, float{kMostWander});
      if (static_cast<float>(dx * dx + dy * dy) <= wander * wander) layout_.cleared[i] = true;
    });
  }

  const Site& site_;
  const std::vector<int>& garden_rows_;
  bool squares_bridges_;
  int planet_width_;
  int clearing_;
  Random random_;
  // The width of the two streets that cross at the centre.
  int avenue_;
  int block_width_;
  Rect area_;
  Land land_;
  Layout layout_;
  // Nearest the centre first.
  std::vector<Crossing> crossings_;
  std::vector<Street> streets_;
  bool has_hall_ = false;
  bool has_square_ = false;
};

}  // namespace

Rect AreaOf(const Site& site) {
  return Rect::Around(site.centre, site.radius + (site.large ? 0 : kOutskirts));
}

size_t LayoutBytes(const Site& site) {
  // Landmarks and buildings cover under half of a city, at up to 12 bytes a tile.
  if (site.large) return AreaOf(site).size() * 9;
  // Buildings cover under a third of the streets' square, at 16 bytes a tile with their records.
  return AreaOf(site).size() * 9 / 8 + Rect::Around(site.centre, site.radius + 4).size() * 5;
}

Layout LayOut(const Site& site, std::span<const Point> gates, const Terrain& terrain,
              const Settings& settings, const SettlementRules& rules) {
  if (site.large) return LayOutCity(site, gates, terrain, settings, rules);
  return Village(site, terrain, settings, rules).Build();
}

}  // namespace farfield::surface
