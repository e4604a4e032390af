#include "generate/terrain/tiles.h"

#include <algorithm>

namespace farfield::surface {

Rect Rect::Intersect(const Rect& other) const {
  const int left = std::max(x, other.x);
  const int top = std::max(y, other.y);
  return {left, top, std::max(0, std::min(right(), other.right()) - left),
          std::max(0, std::min(bottom(), other.bottom()) - top)};
}

Rect Rect::Union(const Rect& other) const {
  const int left = std::min(x, other.x);
  const int top = std::min(y, other.y);
  return {left, top, std::max(right(), other.right()) - left,
          std::max(bottom(), other.bottom()) - top};
}

Rect Window::Within(const Rect& area) const {
  const auto first = [&](int tiles, int most) {
    return tiles <= 0 ? 0 : std::min(step == 1 ? tiles : (tiles + step - 1) / step, most);
  };
  const int left = first(area.x - corner.x, columns);
  const int top = first(area.y - corner.y, rows);
  return {left, top, first(area.right() - corner.x, columns) - left,
          first(area.bottom() - corner.y, rows) - top};
}

void Tiles::Paste(const Tiles& from, const Rect& part) {
  for (int y = part.y; y < part.bottom(); ++y) {
    const size_t source = from.area.Index(part.x, y);
    const size_t target = area.Index(part.x, y);
    std::copy_n(&from.height[source], part.width, &height[target]);
    std::copy_n(&from.ground[source], part.width, &ground[target]);
    std::copy_n(&from.cover[source], part.width, &cover[target]);
    std::copy_n(&from.biome[source], part.width, &biome[target]);
  }
}

}  // namespace farfield::surface
