#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace farfield {

// Red, green and blue in sRGB, and opacity.
using Rgba = std::array<uint8_t, 4>;

struct Image {
  Image(int columns, int rows, Rgba fill = {0, 0, 0, 255})
      : width(columns), height(rows), pixels(static_cast<size_t>(columns) * rows, fill) {}

  // Row 0 is the top one.
  Rgba& At(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
  const Rgba& At(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }

  int width;
  int height;
  std::vector<Rgba> pixels;
};

// A tile that is served once should be quick to encode, and a file that is kept should be small.
enum class PngEffort { kQuick, kSmall };
std::string EncodePng(const Image& image, PngEffort effort = PngEffort::kSmall);

// One channel of 16 bits, row by row.
std::string EncodeGreyPng(const std::vector<uint16_t>& values, int width);

// Either may be partly clear.
inline void PaintOver(const Rgba& over, Rgba& pixel) {
  if (over[3] == 0) return;
  const int under = pixel[3] * (255 - over[3]);
  const int both = 255 * over[3] + under;
  for (int c = 0; c < 3; ++c)
    pixel[c] = static_cast<uint8_t>((255 * over[3] * over[c] + under * pixel[c] + both / 2) / both);
  pixel[3] = static_cast<uint8_t>((both + 127) / 255);
}

}  // namespace farfield
