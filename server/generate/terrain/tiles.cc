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

void Tiles::Paste(const Tiles& from, const Rect& part) {
  for (int y = part.y; y < part.bottom(); ++y) {
    const size_t source = from.area.Index(part.x, y);
    const size_t target = area.Index(part.x, y);
    std::copy_n(&from.height[source], part.width, &height[target]);
    std::copy_n(&from.ground[source], part.width, &ground[target]);
    std::copy_n(&from.cover[source], part.width, &cover[target]);
  }
}

}  // namespace farfield::surface
