#pragma once

// A k-d tree, for the nearest of points at any scale: ships a metre apart, in a system that is
// 10^13 across, or all at one spot.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/coordinates.h"

namespace farfield::presence {

class PointTree {
 public:
  // A point's number is its place in the list.
  void Build(const std::vector<Vec3>& points);

  // Calls `visit(number)` for each point whose squared distance is under `bound()`, which may fall
  // meanwhile. Near points tend to come first.
  void Search(const Vec3& centre, const auto& bound, const auto& visit) const {
    if (!nodes_.empty() && nodes_[0].SquaredDistance(centre) < bound())
      Descend(nodes_[0], centre, bound, visit);
  }

 private:
  struct Point {
    Vec3 at;
    uint32_t number;
  };

  struct Node {
    double SquaredDistance(const Vec3& centre) const {
      double sum = 0;
      for (int axis = 0; axis < 3; ++axis) {
        const double gap = std::max({low[axis] - centre[axis], centre[axis] - high[axis], 0.0});
        sum += gap * gap;
      }
      return sum;
    }

    Vec3 low;
    Vec3 high;
    uint32_t begin = 0;
    uint32_t end = 0;
    // The first of two; 0 for a leaf.
    uint32_t children = 0;
  };

  void Split(uint32_t index, uint32_t begin, uint32_t end);

  void Descend(const Node& node, const Vec3& centre, const auto& bound, const auto& visit) const {
    if (node.children == 0) {
      for (uint32_t i = node.begin; i < node.end; ++i) {
        const auto [x, y, z] = points_[i].at;
        const Vec3 offset = {x - centre[0], y - centre[1], z - centre[2]};
        if (Dot(offset, offset) < bound()) visit(points_[i].number);
      }
      return;
    }
    const Node* pair = &nodes_[node.children];
    const std::array gaps = {pair[0].SquaredDistance(centre), pair[1].SquaredDistance(centre)};
    const int nearer = gaps[1] < gaps[0] ? 1 : 0;
    for (const int child : {nearer, 1 - nearer}) {
      if (gaps[child] < bound()) Descend(pair[child], centre, bound, visit);
    }
  }

  std::vector<Point> points_;
  std::vector<Node> nodes_;
};

}  // namespace farfield::presence
