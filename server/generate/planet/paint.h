#pragma once

// The colours of maps and globes.

#include <algorithm>
#include <array>

#include "generate/planet/overview.h"

namespace farfield::surface {

struct Paint {
  // From 0xRRGGBB.
  Paint(int rgb) : channels{float(rgb >> 16), float(rgb >> 8 & 255), float(rgb & 255)} {}

  Paint Towards(const Paint& other, float share) const {
    share = std::clamp(share, 0.F, 1.F);
    Paint mixed = *this;
    for (int i = 0; i < 3; ++i) mixed.channels[i] += (other.channels[i] - channels[i]) * share;
    return mixed;
  }
  Paint Lit(float light) const {
    Paint lit = *this;
    for (float& channel : lit.channels) channel = std::min(channel * light, 255.F);
    return lit;
  }
  // Red, green, blue, and 255.
  std::array<uint8_t, 4> Pixel() const {
    const auto byte = [&](int i) {
      return static_cast<uint8_t>(static_cast<int>(2 * channels[i] + 1) / 2);
    };
    return {byte(0), byte(1), byte(2), 255};
  }

  std::array<float, 3> channels;
};

inline Paint PaintOf(uint32_t rgb) { return static_cast<int>(rgb); }

// With no shading. From afar, woods and glades are only a shade apart.
Paint PaintOf(const Colouring& map, const OverviewPixel& at, bool from_afar);

}  // namespace farfield::surface
