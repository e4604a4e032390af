#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace farfield {

// A painted grid of values from 0 to 1. It is centred on the origin with y up, its longer side runs
// from -1 to 1, and it is 0 all around.
class Heatmap {
 public:
  // `pixels` runs row by row from the top.
  Heatmap(int width, int height, const std::vector<uint16_t>& pixels);

  // Blends the four nearest pixels.
  float At(float x, float y) const;
  // At least the greatest value in a rectangle.
  float Peak(float left, float right, float bottom, float top) const;

  // The middle of a pixel that has the greatest value.
  std::array<float, 2> Hottest() const;

  int width() const { return levels_[0].width; }
  int height() const { return levels_[0].height; }
  const std::vector<uint16_t>& pixels() const { return levels_[0].pixels; }
  float half_width() const { return half_width_; }
  float half_height() const { return half_height_; }

 private:
  struct Level {
    int width, height;
    std::vector<uint16_t> pixels;

    float At(int column, int row) const;
  };

  // In pixels, from the centre of the top left one, and not far outside the picture.
  float Column(float x) const;
  float Row(float y) const;

  // Each pixel of a level is the greatest of four in the one before.
  std::vector<Level> levels_;
  float pixels_per_unit_;
  float half_width_;
  float half_height_;
};

}  // namespace farfield
