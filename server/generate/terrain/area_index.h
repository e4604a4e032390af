#pragma once

#include <vector>

#include "generate/terrain/tiles.h"

namespace farfield::surface {

// Finds the things, such as rivers or roads, that touch an area of a planet.
class AreaIndex {
 public:
  struct Hit {
    int id;
    // Whole turns of the planet, in tiles, that bring the thing to the area.
    int east;

    auto operator<=>(const Hit&) const = default;
  };

  explicit AreaIndex(int planet_width);

  // Ids count from 0 in the order of adding. `bounds` may reach past any edge of the map.
  void Add(const Rect& bounds);
  // In the order of their ids.
  std::vector<Hit> Find(const Rect& area) const {
    std::vector<Hit> hits;
    Find(area, hits);
    return hits;
  }
  // The same, in place of what `hits` holds.
  void Find(const Rect& area, std::vector<Hit>& hits) const;
  const Rect& bounds(int id) const { return bounds_[id]; }
  size_t Bytes() const;

 private:
  template <typename Visit>
  void ForEachBucket(const Rect& area, const Visit& visit) const;

  int width_;
  std::vector<Rect> bounds_;
  std::vector<std::vector<int>> buckets_;
};

// The memory behind a vector, with the allocator's own share.
template <typename T>
size_t HeapBytes(const std::vector<T>& values) {
  return values.capacity() == 0 ? 0 : values.capacity() * sizeof(T) + 24;
}

}  // namespace farfield::surface
