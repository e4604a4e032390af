#include "generate/terrain/area_index.h"

#include <algorithm>

namespace farfield::surface {
namespace {

constexpr int kBucket = 128;

}  // namespace

AreaIndex::AreaIndex(int planet_width)
    : width_(planet_width), buckets_(planet_width / kBucket * (planet_width / kBucket / 2)) {}

template <typename Visit>
void AreaIndex::ForEachBucket(const Rect& area, const Visit& visit) const {
  const int columns = width_ / kBucket;
  const auto row_of = [&](int y) { return std::clamp(y / kBucket, 0, columns / 2 - 1); };
  const int first = FloorDivide(area.x, kBucket);
  const int last = std::min(FloorDivide(area.right() - 1, kBucket), first + columns - 1);
  for (int row = row_of(area.y); row <= row_of(area.bottom() - 1); ++row) {
    for (int column = first; column <= last; ++column) visit(row * columns + Wrap(column, columns));
  }
}

void AreaIndex::Add(const Rect& bounds) {
  ForEachBucket(bounds,
                [&](int bucket) { buckets_[bucket].push_back(static_cast<int>(bounds_.size())); });
  bounds_.push_back(bounds);
}

std::vector<AreaIndex::Hit> AreaIndex::Find(const Rect& area) const {
  std::vector<int> ids;
  ForEachBucket(area, [&](int bucket) {
    ids.insert(ids.end(), buckets_[bucket].begin(), buckets_[bucket].end());
  });
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  std::vector<Hit> hits;
  for (const int id : ids) {
    const Rect& bounds = bounds_[id];
    if (bounds.bottom() <= area.y || bounds.y >= area.bottom()) continue;
    for (int east = (FloorDivide(area.x - bounds.right(), width_) + 1) * width_;
         bounds.x + east < area.right(); east += width_) {
      hits.push_back({id, east});
    }
  }
  return hits;
}

size_t AreaIndex::Bytes() const {
  size_t bytes = HeapBytes(bounds_) + HeapBytes(buckets_);
  for (const std::vector<int>& bucket : buckets_) bytes += HeapBytes(bucket);
  return bytes;
}

}  // namespace farfield::surface
