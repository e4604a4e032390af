#pragma once

#include <bit>

#include "generate/planet/packing.h"

namespace farfield::surface {

// The size of the lists' varints, without the fields' tags and lengths.
inline size_t WireBytes(const PackedTiles& packed) {
  size_t bytes = 0;
  const auto add = [&](uint32_t value) { bytes += (std::bit_width(value | 1) + 6) / 7; };
  for (const int32_t step : packed.height_steps) add(step << 1 ^ step >> 31);
  for (const uint32_t value : packed.ground_runs) add(value);
  for (const uint32_t value : packed.cover_runs) add(value);
  for (const uint32_t value : packed.biome_runs) add(value);
  return bytes;
}

}  // namespace farfield::surface
