#pragma once

// Shared by the files that draw the default sheet.

#include "draw/surface/tile_sheet.h"

namespace farfield::art {

inline constexpr int kSize = kDefaultTilePixels;
inline constexpr int kLast = kSize - 1;

constexpr Rgba Colour(uint32_t rgb, uint8_t opacity = 255) {
  return {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8),
          static_cast<uint8_t>(rgb), opacity};
}
inline constexpr Rgba kShadow = Colour(0x102030, 64);

// One picture of a sheet. Whatever falls outside it is dropped.
class Canvas {
 public:
  // Columns past the last go on in the next row.
  Canvas(Image& sheet, int row, int column)
      : sheet_(sheet),
        left_(column % kSheetColumns * kSize),
        top_((row + column / kSheetColumns) * kSize) {}

  void Put(int x, int y, const Rgba& colour) const {
    if (kWhole.Contains(x, y)) Blend(sheet_.At(left_ + x, top_ + y), colour);
  }
  void Fill(const surface::Rect& rect, const Rgba& colour) const {
    rect.ForEach([&](int x, int y) { Put(x, y, colour); });
  }

  static constexpr surface::Rect kWhole{0, 0, kSize, kSize};

 private:
  Image& sheet_;
  int left_;
  int top_;
};

void DrawGrounds(Image& sheet);
void DrawNature(Image& sheet);
void DrawWorks(Image& sheet);
void DrawCity(Image& sheet);

}  // namespace farfield::art
