#include "draw/surface/tile_sheet.h"

#include "draw/surface/tile_art.h"

namespace farfield {

Image DrawDefaultSheet() {
  Image sheet(kSheetColumns * kDefaultTilePixels, kSheetRows * kDefaultTilePixels, {});
  art::DrawGrounds(sheet);
  art::DrawWorks(sheet);
  art::DrawCity(sheet);
  art::DrawNature(sheet);
  return sheet;
}

void Blend(Rgba& under, const Rgba& top) {
  if (top[3] == 0) return;
  if (top[3] == 255) {
    under = top;
    return;
  }
  const int over = top[3] * 255;
  const int through = under[3] * (255 - top[3]);
  const int total = over + through;
  for (int channel = 0; channel < 3; ++channel) {
    under[channel] =
        static_cast<uint8_t>((top[channel] * over + under[channel] * through + total / 2) / total);
  }
  under[3] = static_cast<uint8_t>((total + 127) / 255);
}

}  // namespace farfield
