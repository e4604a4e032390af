#pragma once

#include <cstdint>
#include <vector>

#include "generate/scatter/heatmap.h"

namespace farfield {

// In a Heatmap's frame.
struct PlacedPoint {
  double x = 0;
  double y = 0;
  float heat = 0;
};

// Each point is the best of `tries` drawn evenly over the map, and the same whatever the count. A
// point never lands where there is no heat: its draws go on until one has some. Throws kTooLarge if
// nearly all the map is cold.
std::vector<PlacedPoint> PlaceOnHeatmap(const Heatmap& heatmap, uint64_t seed, int count,
                                        int tries);

// A square of fractal noise with about `hills` hills across it.
Heatmap NoiseHeatmap(uint64_t seed, double hills);

}  // namespace farfield
