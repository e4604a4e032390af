#include "generate/scatter/heatmap.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace farfield {

Heatmap::Heatmap(int width, int height, const std::vector<uint16_t>& pixels)
    : levels_{{width, height, pixels}},
      pixels_per_unit_(static_cast<float>(std::max(width, height)) / 2),
      half_width_(static_cast<float>(width) / 2 / pixels_per_unit_),
      half_height_(static_cast<float>(height) / 2 / pixels_per_unit_) {
  while (levels_.back().pixels.size() > 1) {
    const Level& fine = levels_.back();
    Level coarse{(fine.width + 1) / 2, (fine.height + 1) / 2};
    coarse.pixels.resize(static_cast<size_t>(coarse.width) * coarse.height);
    for (int row = 0; row < fine.height; ++row) {
      for (int column = 0; column < fine.width; ++column) {
        uint16_t& peak = coarse.pixels[row / 2 * coarse.width + column / 2];
        peak = std::max(peak, fine.pixels[row * fine.width + column]);
      }
    }
    levels_.push_back(std::move(coarse));
  }
}

float Heatmap::Level::At(int column, int row) const {
  if (column < 0 || column >= width || row < 0 || row >= height) return 0;
  return static_cast<float>(pixels[row * width + column]) / 65535;
}

float Heatmap::Column(float x) const {
  return std::clamp((x + half_width_) * pixels_per_unit_ - 0.5F, -2.F, 2 * pixels_per_unit_ + 1);
}

float Heatmap::Row(float y) const {
  return std::clamp((half_height_ - y) * pixels_per_unit_ - 0.5F, -2.F, 2 * pixels_per_unit_ + 1);
}

float Heatmap::At(float x, float y) const {
  const float left = std::floor(Column(x));
  const float top = std::floor(Row(y));
  const auto along = [&](int row) {
    const float from = levels_[0].At(static_cast<int>(left), row);
    return from + (levels_[0].At(static_cast<int>(left) + 1, row) - from) * (Column(x) - left);
  };
  const float upper = along(static_cast<int>(top));
  return upper + (along(static_cast<int>(top) + 1) - upper) * (Row(y) - top);
}

float Heatmap::Peak(float left, float right, float bottom, float top) const {
  const auto pixel = [](float coordinate) { return static_cast<int>(std::floor(coordinate)); };
  const int first_column = pixel(Column(left));
  const int last_column = pixel(Column(right)) + 1;
  const int first_row = pixel(Row(top));
  const int last_row = pixel(Row(bottom)) + 1;
  const int span = std::max(last_column - first_column, last_row - first_row);
  size_t level = 0;
  while (span >> level > 3 && level + 1 < levels_.size()) ++level;
  float peak = 0;
  for (int row = first_row >> level; row <= last_row >> level; ++row) {
    for (int column = first_column >> level; column <= last_column >> level; ++column) {
      peak = std::max(peak, levels_[level].At(column, row));
    }
  }
  return peak;
}

std::array<float, 2> Heatmap::Hottest() const {
  const Level& level = levels_[0];
  const std::div_t pixel = std::div(
      static_cast<int>(std::ranges::max_element(level.pixels) - level.pixels.begin()), level.width);
  return {(static_cast<float>(pixel.rem) + 0.5F) / pixels_per_unit_ - half_width_,
          half_height_ - (static_cast<float>(pixel.quot) + 0.5F) / pixels_per_unit_};
}

}  // namespace farfield
