#pragma once

namespace farfield {

// Draws `tries` points, at least one, and keeps the first of those that are highest on a heatmap.
// It needs no grid. One try ignores the heatmap, and more gather points ever closer to its peaks.
template <typename Draw, typename Heat>
auto BestOfN(int tries, Draw&& draw, Heat&& heat) {
  auto best = draw();
  auto best_heat = heat(best);
  for (int i = 1; i < tries; ++i) {
    auto point = draw();
    if (const auto point_heat = heat(point); point_heat > best_heat) {
      best = point;
      best_heat = point_heat;
    }
  }
  return best;
}

}  // namespace farfield
