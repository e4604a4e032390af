#include "generate/planet/overview.h"

#include <algorithm>
#include <cmath>

namespace farfield::surface {
namespace {

// Up to this step, streets and roads are the real ones.
constexpr int kDetailedStep = 4;
// In pixels.
constexpr int kMarkerReach = 5;

class Sketcher {
 public:
  Sketcher(const Window& window, const Terrain& terrain, const Works& works)
      : terrain_(terrain),
        works_(works),
        step_(window.step),
        frame_(Rect{0, 0, window.columns, window.rows}.Grown(1)),
        area_(window.Area().Grown(2 * step_)),
        overview_{window.corner,          step_,
                  window.columns,         window.rows,
                  Colouring::Of(terrain), std::vector<OverviewPixel>(frame_.size())} {}

  Overview Draw() && {
    DrawLand();
    if (step_ > 1 && !terrain_.biome().dried_up()) DrawRivers();
    if (step_ <= kDetailedStep) {
      DrawWorks();
    } else {
      DrawRoutes();
    }
    return std::move(overview_);
  }

 private:
  void DrawLand() {
    constexpr int kBand = 32;
    for (int top = frame_.y; top < frame_.bottom(); top += kBand) {
      const Rect band = frame_.Intersect({frame_.x, top, frame_.width, kBand});
      const Point first{overview_.corner.x + band.x * step_ + step_ / 2,
                        overview_.corner.y + band.y * step_ + step_ / 2};
      const Land land = terrain_.Read({first, band.width, band.height, step_});
      band.ForEach([&](int x, int y) {
        const size_t i = band.Index(x, y);
        // A river that is thinner than a pixel would show as dots.
        const bool thin = step_ > 2 && land.wet[i].river_gap <= 0 && !land.wet[i].in_lake;
        const Ground ground = thin ? terrain_.biome().GroundAt(land.at, i) : land.ground[i];
        overview_.At(x, y) =
            LookOf(land.at, i, ground, terrain_.biome().CoverAt(land.at, i, ground),
                   thin ? terrain_.biome().BiomeAt(land.at, i) : land.biome[i]);
      });
    }
  }

  // Shares an area among the four pixels round a place, which is in tiles from the corner.
  void Spread(float OverviewPixel::*share, double x, double y, double area) {
    const double u = x / step_ - 0.5;
    const double v = y / step_ - 0.5;
    const Rect near{static_cast<int>(std::floor(u)), static_cast<int>(std::floor(v)), 2, 2};
    near.Intersect(frame_).ForEach([&](int column, int row) {
      float& value = overview_.At(column, row).*share;
      const double weight = (1 - std::abs(u - column)) * (1 - std::abs(v - row));
      value = std::min(1.F, value + static_cast<float>(weight * area / step_ / step_));
    });
  }

  void DrawRivers() {
    constexpr double kSteps = RiverPoint::kSteps;
    for (const auto [id, east] : terrain_.waters().river_index().Find(area_)) {
      const River& river = terrain_.waters().rivers()[id];
      for (size_t i = 1; i < river.points.size(); ++i) {
        const RiverPoint& point = river.points[i];
        const int dx = point.x - river.points[i - 1].x;
        const int dy = point.y - river.points[i - 1].y;
        Spread(&OverviewPixel::river, river.origin.x + east - overview_.corner.x + point.x / kSteps,
               river.origin.y - overview_.corner.y + point.y / kSteps,
               std::sqrt(dx * dx + dy * dy) * 2 * point.radius / kSteps / kSteps);
      }
    }
  }

  Point PixelOf(int x, int y) const {
    return {FloorDivide(x - overview_.corner.x, step_), FloorDivide(y - overview_.corner.y, step_)};
  }

  void DrawWorks() {
    for (const auto [leg, east] : works_.leg_index().Find(area_)) {
      for (const Point& tile : works_.RoadOf(leg)) {
        Spread(&OverviewPixel::road, tile.x + east - overview_.corner.x + 0.5,
               tile.y - overview_.corner.y + 0.5, 1);
      }
    }
    for (const AreaIndex::Hit& hit : works_.site_index().Find(area_)) {
      const Layout& layout = works_.LayoutOf(hit.id);
      const Rect placed = layout.area.Moved(hit.east);
      placed.ForEach([&](int x, int y) {
        const auto [column, row] = PixelOf(x, y);
        if (!layout.cleared[placed.Index(x, y)] || !frame_.Contains(column, row)) return;
        if (Wrap(x - overview_.corner.x, step_) != step_ / 2) return;
        if (Wrap(y - overview_.corner.y, step_) != step_ / 2) return;
        overview_.At(column, row).cover = layout.cover[placed.Index(x, y)];
      });
    }
  }

  void DrawRoutes() {
    for (const auto [id, east] : works_.leg_index().Find(area_)) {
      const Leg& leg = works_.network().legs[id];
      const double dx = leg.to.x - leg.from.x;
      const double dy = leg.to.y - leg.from.y;
      const double length = std::sqrt(dx * dx + dy * dy);
      const int count = static_cast<int>(length / 2) + 1;
      for (int i = 0; i < count; ++i) {
        Spread(&OverviewPixel::road, leg.from.x + east - overview_.corner.x + dx * i / count,
               leg.from.y - overview_.corner.y + dy * i / count, length / count);
      }
    }
    for (const auto [id, east] : works_.site_index().Find(area_.Grown(kMarkerReach * step_))) {
      const Site& site = works_.sites()[id];
      overview_.markers.push_back(
          {PixelOf(site.centre.x + east, site.centre.y), site.kind, site.large});
    }
  }

  const Terrain& terrain_;
  const Works& works_;
  int step_;
  // In pixels, and in tiles.
  Rect frame_;
  Rect area_;
  Overview overview_;
};

}  // namespace

Overview Sketch(const Window& window, const Terrain& terrain, const Works& works) {
  return Sketcher(window, terrain, works).Draw();
}

}  // namespace farfield::surface
