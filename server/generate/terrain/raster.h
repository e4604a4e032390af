#pragma once

// Shapes on a grid of tiles, which is stored in rows.

#include <span>
#include <vector>

#include "generate/terrain/tiles.h"

namespace farfield::surface {

// A straight step, in the units of Distances.
inline constexpr int kDistanceStep = 5;

// From each tile to the nearest one that is set, within 8% of the straight line. The outermost
// tiles are 0 if they are set, and otherwise far.
std::vector<uint16_t> Distances(const std::vector<uint8_t>& set, int width);

// The tile that lies deepest inside a shape, and of several the nearest to its centre of mass.
// Unlike that centre, it is always one of the tiles, of which there must be some.
Point VisualCentre(std::span<const Point> tiles);

Rect BoundsOf(std::span<const Point> tiles);

// The closed lines round a shape, by the corners at which they turn. A tile has the number of its
// north-west corner. Those round its holes go anticlockwise, and the others clockwise.
std::vector<std::vector<Point>> OutlinesOf(std::span<const Point> tiles);

// The tiles that are joined by their sides to those given, nearest first. `claim(next, from)` must
// accept a tile only once, and never one on the edge of the grid.
template <typename Claim>
std::vector<int> Spread(std::vector<int> tiles, int width, const Claim& claim) {
  for (size_t n = 0; n < tiles.size(); ++n) {
    const int from = tiles[n];
    if (claim(from - 1, from)) tiles.push_back(from - 1);
    if (claim(from + 1, from)) tiles.push_back(from + 1);
    if (claim(from - width, from)) tiles.push_back(from - width);
    if (claim(from + width, from)) tiles.push_back(from + width);
  }
  return tiles;
}

// Calls `visit(tiles)` for each group of set tiles of one value that are joined by their sides.
// None on the edge of the grid may be set.
template <typename Visit>
void ForEachPatch(std::vector<uint8_t> values, int width, const Visit& visit) {
  for (int first = 0; first < std::ssize(values); ++first) {
    const uint8_t value = values[first];
    if (value == 0) continue;
    values[first] = 0;
    visit(Spread({first}, width, [&](int next, int) {
      if (values[next] != value) return false;
      values[next] = 0;
      return true;
    }));
  }
}

}  // namespace farfield::surface
