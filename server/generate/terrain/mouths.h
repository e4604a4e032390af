#pragma once

// Where large rivers meet the sea: a delta of silt with arms through it, or a drowned valley.

#include <vector>

#include "generate/terrain/area_index.h"
#include "generate/terrain/drainage.h"

namespace farfield::surface {

class Mouths {
 public:
  struct Mouth {
    // Where the river meets the coast that the fields give.
    Point coast;
    // From there, up the river, for an estuary. (0, 0) for a delta.
    Point inland;
    float radius;

    bool IsDelta() const { return inland == Point{}; }
    // The height of the tile that is so far from `coast`.
    float Shaped(int dx, int dy, float height, float grain) const;
  };

  explicit Mouths(int width) : index_(width) {}
  // Adds the deltas' arms to the `reaches`.
  void Make(uint64_t seed, const Fields& fields, std::vector<Reach>& reaches);

  const std::vector<Mouth>& all() const { return mouths_; }
  const AreaIndex& index() const { return index_; }
  size_t Bytes() const { return HeapBytes(mouths_) + index_.Bytes(); }

 private:
  std::vector<Mouth> mouths_;
  AreaIndex index_;
};

}  // namespace farfield::surface
