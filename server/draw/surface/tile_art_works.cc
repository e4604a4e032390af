#include <algorithm>

#include "core/hash.h"
#include "draw/surface/tile_art.h"

namespace farfield::art {
namespace {

// Pixels to the nearest side that joins nothing, with rounded corners; negative outside those.
int RoundedInset(int sides, int x, int y) {
  const int across = std::min(sides & kWest ? kSize : x, sides & kEast ? kSize : kLast - x);
  const int down = std::min(sides & kNorth ? kSize : y, sides & kSouth ? kSize : kLast - y);
  return std::min({across, down, across + down - 3});
}

void DrawRoad(const Canvas& canvas, int sides) {
  Canvas::kWhole.ForEach([&](int x, int y) {
    const int inset = RoundedInset(sides, x, y);
    if (inset < 0 || (inset == 0 && (x + y) % 4 < 2)) return;
    const uint32_t speck = Mix(y * kSize + x, sides) % 40;
    const bool edge = inset == 0 || (inset == 1 && (x + y) % 4 < 3);
    canvas.Put(x, y,
               Colour(edge         ? 0xa08c68
                      : speck == 0 ? 0xb8a484
                      : speck == 1 ? 0xe8dcc4
                                   : 0xd4c0a0));
  });
}

void DrawBridge(const Canvas& canvas, int sides) {
  const bool east_west = (sides & kEast) && (sides & kWest);
  Canvas::kWhole.ForEach([&](int x, int y) {
    const int along = east_west ? x : y;
    constexpr std::array<uint32_t, 4> kPlank = {0xd8a868, 0xc89858, 0xc08c50, 0x906038};
    const int across = std::min(sides & kWest ? kSize : x, sides & kEast ? kSize : kLast - x);
    const int down = std::min(sides & kNorth ? kSize : y, sides & kSouth ? kSize : kLast - y);
    const int inset = std::min(across, down);
    uint32_t colour = kPlank[along % 4];
    if (inset == 0 || inset == 2) colour = 0x583820;
    if (inset == 1) colour = along % 8 < 2 ? 0xf0d098 : 0xa06c3c;
    canvas.Put(x, y, Colour(colour));
  });
}

void DrawField(const Canvas& canvas, int sides) {
  Canvas::kWhole.ForEach([&](int x, int y) {
    const int inset = RoundedInset(sides, x, y);
    if (inset < 0) return;
    // Rows of wheat, in ear.
    constexpr std::array<uint32_t, 8> kStalk = {0xf8e898, 0xf4d870, 0xecc858, 0xe0b848,
                                                0xccac48, 0xb0a848, 0xa07c48, 0xb88c50};
    const int row = (y + (x % 4 == 1 ? 1 : 0)) % 8;
    const uint32_t crop =
        x % 2 == 0 && row < 6 ? (row == 0 ? kStalk[7] : kStalk[row / 2 + 2]) : kStalk[row];
    canvas.Put(x, y, Colour(inset == 0 ? 0x987040 : inset == 1 ? 0xb88c50 : crop));
  });
}

// From the outline to the highlight.
using Roof = std::array<uint32_t, 4>;
constexpr std::array<Roof, kRoofColours> kRoofs = {{{0x383c50, 0x586078, 0x788098, 0xa0a8c0},
                                                    {0x602428, 0xb04038, 0xd86048, 0xf09070},
                                                    {0x203868, 0x3860a8, 0x5084d0, 0x88b4f0},
                                                    {0x604020, 0xb87830, 0xd89c48, 0xf0c878}}};
constexpr Rgba kTimber = Colour(0x584038);

// `end` is 0 for the west end, 1 for the middle and 2 for the east end.
void DrawRoof(const Canvas& canvas, const Roof& roof, int part, int end) {
  Canvas::kWhole.ForEach([&](int x, int y) {
    const int side = end == 0 ? x : end == 2 ? kLast - x : kSize;
    const bool back = part == kRidge && y < 8;
    if (part == kRidge && (y < 1 || side + y < 3)) return;
    int shade = y % 4 == 3 || ((x + y / 4 * 2) % 4 == 0 && y % 4 == 2) ? 1 : 2;
    if (back || (part == kRidge && y == 8)) ++shade;
    if (part == kRidge && y == 9) shade = 0;
    if (side == 1 || side == 2) shade = end == 0 ? 3 : 1;
    if (part == kEaves && y >= 13) shade = y == 13 ? 3 : 1;
    if (side == 0 || (part == kEaves && y == kLast)) shade = 0;
    if (part == kRidge && (y == 1 || side + y == 3)) shade = 0;
    canvas.Put(x, y, Colour(roof[shade]));
  });
}

void DrawWall(const Canvas& canvas, int end) {
  const int left = end == 0 ? 2 : 0;
  const int width = end == 1 ? kSize : kSize - 2;
  if (end == 2) canvas.Fill({width, 0, 2, kSize}, kShadow);
  canvas.Fill({left, 0, width, kSize}, Colour(0xf4ecd4));
  canvas.Fill({left, 12, width, 3}, Colour(0xb0a8a0));
  for (int x = left + 1; x < left + width; x += 4) canvas.Fill({x, 13, 1, 2}, Colour(0x888080));
  if (end != 1) {
    canvas.Fill({end == 0 ? left : width - 3, 0, 3, kSize}, Colour(0xa87850));
    canvas.Fill({end == 0 ? left : width - 1, 0, 1, kSize}, kTimber);
  }
  canvas.Fill({left, 0, width, 2}, kShadow);
  canvas.Fill({left, kLast, width, 1}, kTimber);
}

void DrawWindow(const Canvas& canvas, int left) {
  canvas.Fill({left, 3, 7, 7}, kTimber);
  canvas.Fill({left + 1, 4, 5, 5}, Colour(0x68a8e0));
  canvas.Fill({left + 1, 4, 5, 2}, Colour(0xb8e0f8));
  canvas.Fill({left + 3, 4, 1, 5}, Colour(0xf8f8f8));
  canvas.Fill({left, 10, 7, 1}, Colour(0xd0c0a0));
}

void DrawDoor(const Canvas& canvas, int top) {
  canvas.Fill({3, top, 10, kSize}, kTimber);
  canvas.Fill({4, top + 1, 8, kSize}, Colour(0xb07038));
  for (const int x : {6, 9}) canvas.Fill({x, top + 1, 1, kSize}, Colour(0x905828));
  canvas.Fill({10, 10, 1, 2}, Colour(0xf8e070));
  canvas.Fill({3, kLast, 10, 1}, Colour(0xd0c8c0));
}

void DrawBuilding(Image& sheet, int row, const Roof& roof) {
  for (int end = 0; end < 3; ++end) {
    for (const int part : {kRidge, kRoof, kEaves}) {
      DrawRoof(Canvas(sheet, row, part + end), roof, part, end);
    }
    const Canvas wall(sheet, row, kWall + end);
    DrawWall(wall, end);
    DrawWindow(wall, end == 0 ? 7 : end == 1 ? 4 : 2);
  }
  const Canvas door(sheet, row, kDoor);
  DrawWall(door, 1);
  DrawDoor(door, 2);

  const Canvas chimney(sheet, row, kChimney);
  DrawRoof(chimney, roof, kRidge, 1);
  chimney.Fill({7, 4, 7, 10}, kShadow);
  chimney.Fill({5, 0, 7, 12}, kTimber);
  chimney.Fill({6, 1, 5, 4}, Colour(0xd0c8c0));
  chimney.Fill({7, 2, 3, 2}, Colour(0x383038));
  chimney.Fill({6, 6, 5, 5}, Colour(0xa09088));

  const Canvas hut(sheet, row, kHut);
  hut.Fill({1, 7, 14, 9}, kTimber);
  hut.Fill({2, 7, 12, 8}, Colour(0xf4ecd4));
  hut.Fill({6, 10, 4, 5}, Colour(0xb07038));
  hut.Fill({0, 0, kSize, 9}, Colour(roof[0]));
  for (int y = 1; y < 8; ++y) hut.Fill({1, y, 14, 1}, Colour(roof[y < 3 ? 3 : 1 + y % 2]));
}

}  // namespace

void DrawWorks(Image& sheet) {
  for (int sides = 0; sides < kSheetColumns; ++sides) {
    DrawRoad(Canvas(sheet, kRoadRow, sides), sides);
    DrawBridge(Canvas(sheet, kBridgeRow, sides), sides);
    DrawField(Canvas(sheet, kFieldRow, sides), sides);
  }
  DrawRoad(Canvas(sheet, kPropRow, kWellProp), kNorth | kEast | kSouth | kWest);
  for (int colour = 0; colour < kRoofColours; ++colour) {
    DrawBuilding(sheet, kBuildingRows + colour, kRoofs[colour]);
  }
}

}  // namespace farfield::art
