#include "generate/terrain/fields.h"

#include <algorithm>

namespace farfield::surface {

Spots Spots::Of(std::span<const Point> tiles, int width) {
  Spots spots{tiles.size()};
  float* east = spots.x.Reserve(spots.count);
  float* south = spots.y.Reserve(spots.count);
  for (const auto [x, y] : tiles) {
    *east++ = static_cast<float>(x >= 0 && x < width ? x : Wrap(x, width));
    *south++ = static_cast<float>(std::clamp(y, 0, width / 2 - 1));
  }
  return spots;
}

Spots Spots::Of(const Window& window, int width) {
  Spots spots{window.size()};
  float* east = spots.x.Reserve(spots.count);
  float* south = spots.y.Reserve(spots.count);
  for (int column = 0; column < window.columns; ++column)
    east[column] = static_cast<float>(Wrap(window.corner.x + column * window.step, width));
  for (int row = 0; row < window.rows; ++row, south += window.columns) {
    if (row > 0)
      std::copy_n(east, window.columns, east + static_cast<size_t>(row) * window.columns);
    const int y = std::clamp(window.corner.y + row * window.step, 0, width / 2 - 1);
    std::fill_n(south, window.columns, static_cast<float>(y));
  }
  return spots;
}

}  // namespace farfield::surface
