#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/coordinates.h"

namespace farfield {

// Half-open, in pixels.
struct PixelRect {
  int left, top, right, bottom;

  bool Empty() const { return left >= right || top >= bottom; }
};

// A slice of space that a map looks through, cut into pixels.
struct Slab {
  Position centre;
  // Right, up, and towards the viewer.
  std::array<Vec3, 3> axes{};
  double pixel_ly = 1;
  double thickness_ly = 1;
  int width = 1;
  int height = 1;

  // Column and row, counted from the top left corner, and light years towards the viewer.
  Vec3 Project(const Position& position) const {
    const Vec3 offset = position - centre;
    return {Dot(offset, axes[0]) / pixel_ly + width / 2.0,
            height / 2.0 - Dot(offset, axes[1]) / pixel_ly, Dot(offset, axes[2])};
  }

  // The pixels within `radius` of a projected point.
  PixelRect Around(const Vec3& at, double radius) const {
    const auto pixel = [](double value, int size) {
      return static_cast<int>(std::clamp<double>(value, 0, size));
    };
    return {pixel(at[0] - radius, width), pixel(at[1] - radius, height),
            pixel(at[0] + radius + 1, width), pixel(at[1] + radius + 1, height)};
  }

  // Holds the slab, and `margin` pixels more on each side.
  Box Bounds(double margin) const {
    const Vec3 size = {(width + 2 * margin) * pixel_ly, (height + 2 * margin) * pixel_ly,
                       thickness_ly};
    Vec3 half;
    for (int i = 0; i < 3; ++i) {
      half[i] = Dot(size, {std::abs(axes[0][i]), std::abs(axes[1][i]), std::abs(axes[2][i])}) / 2;
    }
    return {centre + Scaled(half, -1), centre + half};
  }
};

// A number for each pixel of a slab. Rows are padded to whole vectors.
class Plane {
 public:
  explicit Plane(const Slab& slab)
      : stride_((slab.width + 15) / 16 * 16), values_(static_cast<size_t>(stride_) * slab.height) {}

  float* Row(int y) { return &values_[static_cast<size_t>(y) * stride_]; }
  float& At(int x, int y) { return Row(y)[x]; }
  float At(int x, int y) const { return values_[static_cast<size_t>(y) * stride_ + x]; }

 private:
  int stride_;
  std::vector<float> values_;
};

}  // namespace farfield
