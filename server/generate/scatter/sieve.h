#pragma once

// A sieve knows more of the density in a block than its one ceiling, and so spares Scatter the
// candidates that can neither survive under that density nor cull one that does.

#include <array>
#include <cstdint>
#include <vector>

#include "generate/scatter/scatter.h"

namespace farfield {

// Half-open, in steps from a block's origin.
struct Patch {
  std::array<int32_t, 3> low, high;

  bool operator==(const Patch&) const = default;
};

// No survivor with a level under `density` ranks as high as density * (slope + density * bend).
// That holds for densities up to `ceiling`.
struct RankLimit {
  float slope, bend, ceiling;
};

// A place is *near* another if it is no more than `reach` steps from it.
class Sieve {
 public:
  // Adds patches, which may overlap, that hold all that is near a place denser than `density`.
  virtual void Cover(float density, int32_t reach, std::vector<Patch>& patches) const = 0;
  // May drop any candidate that ranks past the limit of every place near it.
  virtual void Thin(const RankLimit& limit, int32_t reach, Points& candidates) const = 0;

 protected:
  ~Sieve() = default;
};

}  // namespace farfield
