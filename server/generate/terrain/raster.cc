#include "generate/terrain/raster.h"

#include <algorithm>

namespace farfield::surface {

std::vector<uint16_t> Distances(const std::vector<uint8_t>& set, int width) {
  constexpr int kFar = 60000;
  constexpr int kDiagonal = 7;
  std::vector<uint16_t> distances(set.size());
  for (size_t i = 0; i < set.size(); ++i) distances[i] = set[i] ? 0 : kFar;
  const int height = static_cast<int>(set.size()) / width;
  for (const int way : {1, -1}) {
    for (int row = 1; row + 1 < height; ++row) {
      const int first = row * width + 1;
      uint16_t* at = &distances[way > 0 ? first : set.size() - 1 - first];
      int last = at[-way];
      for (int count = width - 2; count > 0; --count, at += way) {
        const uint16_t* before = at - way * width;
        const int across =
            std::min(*before + kDistanceStep, std::min(before[-1], before[1]) + kDiagonal);
        last = std::min(std::min<int>(*at, across), last + kDistanceStep);
        *at = static_cast<uint16_t>(last);
      }
    }
  }
  return distances;
}

Rect BoundsOf(std::span<const Point> tiles) {
  Point least = tiles[0];
  Point most = tiles[0];
  for (const auto [x, y] : tiles) {
    least = {std::min(least.x, x), std::min(least.y, y)};
    most = {std::max(most.x, x), std::max(most.y, y)};
  }
  return {least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

std::vector<std::vector<Point>> OutlinesOf(std::span<const Point> tiles) {
  // Going east, south, west and north: the step, and the tile on the right from the corner.
  constexpr std::array<Point, 4> kSteps = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  constexpr std::array<Point, 4> kRight = {{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}};
  const Rect frame = BoundsOf(tiles).Grown(1);
  std::vector<uint8_t> set(frame.size());
  for (const auto [x, y] : tiles) set[frame.Index(x, y)] = true;
  const auto is_edge = [&](Point corner, int way) {
    const auto on_right = [&](int of) {
      return set[frame.Index(corner.x + kRight[of].x, corner.y + kRight[of].y)];
    };
    return on_right(way) && !on_right((way + 3) % 4);
  };
  // Each outline has a stretch that goes east.
  std::vector<uint8_t> traced(frame.size());
  std::vector<std::vector<Point>> outlines;
  for (const Point& start : tiles) {
    if (traced[frame.Index(start.x, start.y)] || !is_edge(start, 0)) continue;
    std::vector<Point>& corners = outlines.emplace_back();
    Point at = start;
    int way = 0;
    do {
      if (way == 0) traced[frame.Index(at.x, at.y)] = true;
      at = {at.x + kSteps[way].x, at.y + kSteps[way].y};
      if (is_edge(at, way)) continue;
      corners.push_back(at);
      way = (way + (is_edge(at, (way + 1) % 4) ? 1 : 3)) % 4;
    } while (at != start || way != 0);
  }
  return outlines;
}

Point VisualCentre(std::span<const Point> tiles) {
  const Rect frame = BoundsOf(tiles).Grown(1);
  std::vector<uint8_t> outside(frame.size(), true);
  int64_t sum_x = 0;
  int64_t sum_y = 0;
  for (const auto [x, y] : tiles) {
    outside[frame.Index(x, y)] = false;
    sum_x += x;
    sum_y += y;
  }
  const std::vector<uint16_t> depth = Distances(outside, frame.width);
  return std::ranges::min(tiles, {}, [&](Point tile) {
    const int64_t dx = tile.x * std::ssize(tiles) - sum_x;
    const int64_t dy = tile.y * std::ssize(tiles) - sum_y;
    return std::pair(-depth[frame.Index(tile.x, tile.y)], dx * dx + dy * dy);
  });
}

}  // namespace farfield::surface
