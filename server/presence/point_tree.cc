#include "presence/point_tree.h"

namespace farfield::presence {
namespace {

constexpr uint32_t kLeafPoints = 16;

}  // namespace

void PointTree::Build(const std::vector<Vec3>& points) {
  points_.clear();
  for (const Vec3& at : points) points_.push_back({at, static_cast<uint32_t>(points_.size())});
  nodes_.assign(points.empty() ? 0 : 1, {});
  if (!points.empty()) Split(0, 0, points_.size());
}

void PointTree::Split(uint32_t index, uint32_t begin, uint32_t end) {
  Node node{points_[begin].at, points_[begin].at, begin, end};
  for (uint32_t i = begin; i < end; ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      node.low[axis] = std::min(node.low[axis], points_[i].at[axis]);
      node.high[axis] = std::max(node.high[axis], points_[i].at[axis]);
    }
  }
  if (end - begin > kLeafPoints) node.children = nodes_.size();
  nodes_[index] = node;
  if (node.children == 0) return;
  Vec3 size;
  for (int axis = 0; axis < 3; ++axis) size[axis] = node.high[axis] - node.low[axis];
  const auto longest = std::ranges::max_element(size) - size.begin();
  const uint32_t middle = (begin + end) / 2;
  std::nth_element(points_.begin() + begin, points_.begin() + middle, points_.begin() + end,
                   [&](const Point& a, const Point& b) { return a.at[longest] < b.at[longest]; });
  nodes_.resize(nodes_.size() + 2);
  Split(node.children, begin, middle);
  Split(node.children + 1, middle, end);
}

}  // namespace farfield::presence
