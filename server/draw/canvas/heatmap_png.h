#pragma once

#include <cstddef>
#include <string_view>

#include "generate/scatter/heatmap.h"

namespace farfield {

inline constexpr int kMaxHeatmapSide = 8192;
inline constexpr size_t kMaxHeatmapBytes = size_t{64} << 20;

// Heat is a pixel's brightness as its numbers stand, with no gamma, times its opacity. Throws
// kInvalidArgument for anything but a PNG with some heat, or kTooLarge.
Heatmap DecodeHeatmap(std::string_view png);

}  // namespace farfield
