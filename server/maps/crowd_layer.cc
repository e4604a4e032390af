#include "maps/crowd_layer.h"

#include <cmath>
#include <map>

#include "draw/canvas/blots.h"

namespace farfield {
namespace {

// By column and row, which may be outside the picture.
std::map<std::pair<int, int>, int> CountByPixel(const Slab& slab,
                                                std::span<const Position> places) {
  std::map<std::pair<int, int>, int> counts;
  for (const Position& place : places) {
    const auto [x, y, depth] = slab.Project(place);
    if (std::abs(depth) <= slab.thickness_ly / 2 && std::abs(x) + std::abs(y) < 1e6)
      ++counts[{static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y))}];
  }
  return counts;
}

}  // namespace

Image PaintCrowd(const Slab& slab, std::span<const Position> places) {
  std::vector<Blot> blots;
  for (const auto& [pixel, count] : CountByPixel(slab, places)) {
    const float radius = 3 + 0.7F * std::log2(static_cast<float>(count));
    blots.push_back(
        {{static_cast<float>(pixel.first) + 0.5F, static_cast<float>(pixel.second) + 0.5F},
         {radius, radius}});
  }
  return PaintDots(blots, Colour::Hex(0x5cf2c8), slab.width, slab.height);
}

v1::MapValues MeasureCrowd(const Slab& slab, std::span<const Position> places) {
  v1::MapValues values = ValuesOver(slab);
  values.set_unit("entities");
  values.mutable_values()->Resize(slab.width * slab.height, 0);
  for (const auto& [pixel, count] : CountByPixel(slab, places)) {
    const auto [x, y] = pixel;
    if (x >= 0 && y >= 0 && x < slab.width && y < slab.height)
      values.set_values(y * slab.width + x, static_cast<float>(count));
  }
  return values;
}

}  // namespace farfield
