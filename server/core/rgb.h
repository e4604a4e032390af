#pragma once

// Colours as 0xRRGGBB, with the same bits everywhere.

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/portable_math.h"

namespace farfield {

struct Rgb {
  static constexpr Rgb Of(uint32_t packed) {
    return {1.0 * (packed >> 16 & 255), 1.0 * (packed >> 8 & 255), 1.0 * (packed & 255)};
  }
  constexpr uint32_t Packed() const {
    const auto byte = [](double part) {
      return static_cast<uint32_t>(std::clamp(part + 0.5, 0.0, 255.0));
    };
    return byte(r) << 16 | byte(g) << 8 | byte(b);
  }

  constexpr double Light() const { return 0.3 * r + 0.59 * g + 0.11 * b; }
  constexpr Rgb operator*(double scale) const { return {r * scale, g * scale, b * scale}; }
  constexpr Rgb operator+(const Rgb& other) const {
    return {r + other.r, g + other.g, b + other.b};
  }
  constexpr Rgb Towards(const Rgb& other, double share) const {
    share = std::clamp(share, 0.0, 1.0);
    return *this * (1 - share) + other * share;
  }
  // Round the axis of the greys, by so many radians.
  Rgb Turned(double hue) const {
    const double grey = (r + g + b) / 3 * (1 - Cos(hue));
    return *this * Cos(hue) + Rgb{grey, grey, grey} +
           Rgb{b - g, r - b, g - r} * (Sin(hue) * 0.57735);
  }

  // Each is from 0 to 255.
  double r, g, b;
};

}  // namespace farfield
