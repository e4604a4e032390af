#pragma once

// Smooth shapes and text on an opaque Image.

#include <algorithm>
#include <cmath>
#include <string_view>

#include "draw/canvas/image.h"

namespace farfield {

// sRGB, with white as 1.
struct Colour {
  float r = 0, g = 0, b = 0;

  static constexpr Colour Hex(uint32_t rgb) {
    return {(rgb >> 16 & 255) / 255.0F, (rgb >> 8 & 255) / 255.0F, (rgb & 255) / 255.0F};
  }
  Colour operator*(float scale) const { return {r * scale, g * scale, b * scale}; }
  Colour operator+(const Colour& other) const { return {r + other.r, g + other.g, b + other.b}; }
};

inline float Saturate(float value) { return std::clamp(value, 0.0F, 1.0F); }
// Eases from 0 at `from` to 1 at `to`.
inline float Ease(float from, float to, float value) {
  const float t = Saturate((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}
inline Colour Blend(const Colour& under, const Colour& over, float opacity) {
  return under * (1 - Saturate(opacity)) + over * Saturate(opacity);
}

// In pixels from the top left corner.
struct CanvasPoint {
  float x, y;
};

struct TextStyle {
  float size;
  Colour colour;
  // Which part of the text is at the point: 0 for its start, 0.5 for its middle, 1 for its end.
  float anchor = 0.5F;
  // Longer text ends in an ellipsis.
  float max_width = 1e6F;
};

// In pixels.
float TextWidth(std::string_view utf8, float size);

class Canvas {
 public:
  Canvas(int width, int height)
      : width_(width), height_(height), pixels_(static_cast<size_t>(width) * height) {}

  // The image on black.
  explicit Canvas(const Image& image);

  int width() const { return width_; }
  int height() const { return height_; }

  // Calls `shader(dx, dy, Colour& pixel)` for each pixel within `reach` of `centre` on both axes.
  template <typename Shader>
  void Shade(CanvasPoint centre, CanvasPoint reach, Shader shader) {
    const auto limit = [](float value, int size) {
      return static_cast<int>(std::clamp(value, 0.0F, static_cast<float>(size)));
    };
    const int right = limit(centre.x + reach.x + 1, width_);
    const int bottom = limit(centre.y + reach.y + 1, height_);
    for (int y = limit(centre.y - reach.y, height_); y < bottom; ++y) {
      for (int x = limit(centre.x - reach.x, width_); x < right; ++x) {
        shader(x + 0.5F - centre.x, y + 0.5F - centre.y,
               pixels_[static_cast<size_t>(y) * width_ + x]);
      }
    }
  }

  void Dot(CanvasPoint centre, float radius, Colour colour, float opacity = 1);
  void Line(CanvasPoint from, CanvasPoint to, Colour colour, float opacity = 1);
  // `at` is on the baseline.
  void Text(CanvasPoint at, std::string_view utf8, const TextStyle& style);

  Image ToImage() const;

 private:
  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace farfield
