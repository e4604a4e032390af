#pragma once

// The cloud tops of a planet that has no ground: its bands and its storms.

#include <cstdint>
#include <vector>

#include "core/coordinates.h"

namespace farfield::surface {

class Giant {
 public:
  // `bands` is from 0, for a deep haze, to 1.
  Giant(uint64_t seed, double temperature_k, double bands);

  // These are 0xRRGGBB.
  uint32_t ColourAt(const Vec3& direction) const;
  uint32_t haze_colour() const { return colours_[1]; }

 private:
  struct Storm {
    Vec3 centre;
    double radius;
    uint32_t colour;
  };

  uint32_t seed_;
  // From dark to light, and then that of the great storms.
  std::array<uint32_t, 4> colours_;
  double contrast_;
  double frequency_;
  double turbulence_;
  std::vector<Storm> storms_;
};

}  // namespace farfield::surface
