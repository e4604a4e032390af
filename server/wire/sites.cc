#include "wire/sites.h"

#include <algorithm>
#include <cmath>

#include "core/hash.h"

namespace farfield {

ChunkKey ContentsChunk(std::string_view container) {
  // Each fits a double, as JavaScript would have it.
  const auto part = [&](std::string_view axis) {
    return static_cast<int64_t>(Hash(Hash(0, axis), container) >> 12);
  };
  return {kContentsTier, {part("x"), part("y"), 0}};
}

v1::Area AreaOf(const v1::Object& object) {
  if (!object.has_site()) return object.place().area();
  const v1::Site& site = object.site();
  return MakeArea(site.x(), site.y(), static_cast<int>(site.width()),
                  static_cast<int>(site.height()));
}

v1::Area BoundsOf(const v1::Settlement& settlement, const v1::SettlementPart& part,
                  int surface_width) {
  const auto east = [&](const v1::Tile& at) {
    return EastOf(settlement.area(), at.x(), surface_width);
  };
  const auto [left, right] = std::ranges::minmax_element(part.tiles(), {}, east);
  const auto [top, bottom] = std::ranges::minmax_element(part.tiles(), {}, &v1::Tile::y);
  return MakeArea(left->x(), top->y(), east(*right) - east(*left) + 1, bottom->y() - top->y() + 1);
}

int EastOf(const v1::Area& area, int64_t x, int surface_width) {
  return static_cast<int>(((x - area.x()) % surface_width + surface_width) % surface_width);
}

bool Covers(const v1::Area& area, int64_t x, int64_t y, int surface_width) {
  return y >= area.y() && y - area.y() < area.height() &&
         EastOf(area, x, surface_width) < int64_t{area.width()};
}

bool Overlap(const v1::Area& a, const v1::Area& b, int surface_width) {
  const int row = std::max(a.y(), b.y());
  return (Covers(a, b.x(), row, surface_width) && Covers(b, b.x(), row, surface_width)) ||
         (Covers(b, a.x(), row, surface_width) && Covers(a, a.x(), row, surface_width));
}

TileDistances DistancesTo(const v1::Area& area, const v1::Tile& from, int surface_width) {
  const auto across = [&](int64_t x) -> double {
    const int64_t east = EastOf(area, x, surface_width);
    return east < area.width() ? 0 : std::min(east - area.width() + 1, surface_width - east);
  };
  const double below = static_cast<double>(from.y()) - area.y();
  const double above = area.height() - 1.0 - below;
  // The farthest column is the nearest to the far side of the planet.
  const int half = surface_width / 2;
  return {std::hypot(across(from.x()), std::max({-below, -above, 0.0})),
          std::hypot(half - across(int64_t{from.x()} + half), std::max(below, above))};
}

}  // namespace farfield
