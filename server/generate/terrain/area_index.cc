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
    for (int column = first; column <= last; ++column)
      visit(row * columns + (column >= 0 && column < columns ? column : Wrap(column, columns)));
  }
}

void AreaIndex::Add(const Rect& bounds) {
  ForEachBucket(bounds,
                [&](int bucket) { buckets_[bucket].push_back(static_cast<int>(bounds_.size())); });
  bounds_.push_back(bounds);
}

void AreaIndex::Find(const Rect& area, std::vector<Hit>& hits) const {
  hits.clear();
  if (bounds_.empty()) return;
  int buckets = 0;
  ForEachBucket(area, [&](int bucket) {
    ++buckets;
    for (const int id : buckets_[bucket]) {
      const Rect& bounds = bounds_[id];
      if (bounds.bottom() <= area.y || bounds.y >= area.bottom()) continue;
      const int past = area.x - bounds.right();
      const int turns =
          past >= -width_ && past < width_ ? past >= 0 : FloorDivide(past, width_) + 1;
      for (int east = turns * width_; bounds.x + east < area.right(); east += width_)
        hits.push_back({id, east});
    }
  });
  if (buckets == 1) return;
  std::sort(hits.begin(), hits.end());
  hits.erase(std::unique(hits.begin(), hits.end()), hits.end());
}

size_t AreaIndex::Bytes() const {
  size_t bytes = HeapBytes(bounds_) + HeapBytes(buckets_);
  for (const std::vector<int>& bucket : buckets_) bytes += HeapBytes(bucket);
  return bytes;
}

}  // namespace farfield::surface
