#include "draw/surface/tinting.h"

#include <algorithm>
#include <cmath>

#include "core/rgb.h"
#include "draw/surface/tile_sheet.h"

namespace farfield {
namespace {

uint32_t ColourOfGround(const surface::Character& character, surface::Ground ground) {
  return character.ColourOf(UINT8_MAX, ground);
}

Shift ShiftBetween(uint32_t from, uint32_t to) {
  const Rgb gap = Rgb::Of(to) + Rgb::Of(from) * -1;
  return {static_cast<int>(gap.r), static_cast<int>(gap.g), static_cast<int>(gap.b)};
}

// Keeps each pixel's light and shade, and how it differs in hue from `usual`.
void Tint(Image& sheet, int row, int first, int count, uint32_t usual, uint32_t wanted,
          bool only_green = false) {
  const int size = sheet.width / kSheetColumns;
  const Rgb from = Rgb::Of(usual);
  const Rgb to = Rgb::Of(wanted);
  const double own_hue = std::min(1.0, to.Light() / from.Light());
  for (int picture = first; picture < first + count; ++picture) {
    surface::Rect{picture % kSheetColumns * size, (row + picture / kSheetColumns) * size, size,
                  size}
        .ForEach([&](int x, int y) {
          Rgba& pixel = sheet.At(x, y);
          // Shadows stay.
          if (pixel[3] < 128 || (only_green && (pixel[1] <= pixel[0] || pixel[1] <= pixel[2])))
            return;
          const Rgb old{1.0 * pixel[0], 1.0 * pixel[1], 1.0 * pixel[2]};
          const double light = old.Light() / from.Light();
          const uint32_t now = (to * light + (old + from * -light) * own_hue).Packed();
          pixel = {static_cast<uint8_t>(now >> 16), static_cast<uint8_t>(now >> 8),
                   static_cast<uint8_t>(now), pixel[3]};
        });
  }
}

}  // namespace

Image TintedSheet(Image sheet, const surface::Character& character) {
  for (int ground = 0; ground < kGrounds; ++ground) {
    const uint32_t usual = surface::kUsualGroundColours[ground];
    Tint(sheet, kGroundRows + ground, 0, kSheetColumns, usual, character.ground_colours[ground]);
    Tint(sheet, kVariantRows, ground * kGroundVariants, kGroundVariants, usual,
         character.ground_colours[ground]);
  }
  const auto leaves = [&](int row, int first, int count) {
    Tint(sheet, row, first, count, surface::kUsualLeafColour, character.leaf_colour,
         /*only_green=*/true);
  };
  leaves(kBroadleafRow, 0, 2 * kSheetColumns);
  leaves(kPropRow, kFlowersProp, 4);
  leaves(kPropRow, kCactusProp, 2);
  leaves(kCityPropRow, kTreeProp, 2);
  const auto rocks = [&](int row, int first, int count) {
    Tint(sheet, row, first, count,
         surface::kUsualGroundColours[static_cast<size_t>(surface::Ground::kRock)],
         ColourOfGround(character, surface::Ground::kRock));
  };
  rocks(kCragRow, 0, kSheetColumns);
  rocks(kPropRow, kBoulderProp, 2);
  return sheet;
}

Shift GroundShift(const surface::Character& character, uint8_t biome, surface::Ground ground) {
  return ShiftBetween(ColourOfGround(character, ground), character.ColourOf(biome, ground));
}

Shift CoverShift(const surface::Character& character, uint8_t biome, surface::Ground ground,
                 surface::Cover cover) {
  const surface::PlanetBiome& own = character.biomes[biome];
  if (cover != own.cover || ground == surface::Ground::kSnow || ground == surface::Ground::kIce)
    return {};
  if (cover == surface::Cover::kForest)
    return ShiftBetween(
        character.leaf_colour,
        Rgb::Of(own.cover_colour).Towards(Rgb::Of(character.leaf_colour), 0.35).Packed());
  // A game's own cover is drawn as a boulder.
  if (cover != surface::Cover::kCrag && cover != surface::Cover::kBoulder &&
      cover <= surface::Cover::kRocket)
    return {};
  return ShiftBetween((Rgb::Of(ColourOfGround(character, surface::Ground::kRock)) * 0.88).Packed(),
                      own.cover_colour);
}

float LightAt(const surface::Tiles& tiles, int x, int y) {
  const surface::Rect& area = tiles.area;
  const auto height = [&](int dx, int dy) {
    return tiles.height[area.Index(std::clamp(x + dx, area.x, area.right() - 1),
                                   std::clamp(y + dy, area.y, area.bottom() - 1))];
  };
  // Heights are whole numbers, so fewer pairs would show each step of a gentle slope.
  constexpr std::array<surface::Point, 7> kAhead = {
      {{1, 0}, {0, 1}, {1, 1}, {2, 0}, {0, 2}, {2, 1}, {1, 2}}};
  int rise = 0;
  for (const auto [dx, dy] : kAhead) rise += height(dx, dy) - height(-dx, -dy);
  const float slope = static_cast<float>(rise) / 30;
  return slope / std::sqrt(1 + slope * slope);
}

Shift LightShift(uint32_t colour, float light) {
  const Rgb own = Rgb::Of(colour);
  const Rgb lit = light > 0 ? own.Towards(Rgb::Of(0xfffae8), light * 0.26)
                            : own.Towards(Rgb::Of(0x181c38), light * -0.42);
  return ShiftBetween(colour, lit.Packed());
}

}  // namespace farfield
