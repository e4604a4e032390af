#include <algorithm>

#include "core/hash.h"
#include "draw/surface/tile_art.h"

namespace farfield::art {
namespace {

constexpr int kAllSides = kNorth | kEast | kSouth | kWest;
constexpr Rgba kOutline = Colour(0x383848);

// Pixels to the nearest side that joins nothing.
int Inset(int sides, int x, int y) {
  return std::min({sides & kWest ? kSize : x, sides & kEast ? kSize : kLast - x,
                   sides & kNorth ? kSize : y, sides & kSouth ? kSize : kLast - y});
}

// `shade(x, y)` gives 0xRRGGBB.
template <typename Shade>
void Paint(const Canvas& canvas, const Shade& shade) {
  Canvas::kWhole.ForEach([&](int x, int y) { canvas.Put(x, y, Colour(shade(x, y))); });
}

// Round (7.5, `middle`), with the radius in half pixels.
void Disc(const Canvas& canvas, int middle, int radius, const Rgba& colour) {
  Canvas::kWhole.ForEach([&](int x, int y) {
    const int dx = 2 * x - kLast;
    const int dy = 2 * (y - middle) + 1;
    if (dx * dx + dy * dy <= radius * radius) canvas.Put(x, y, colour);
  });
}

void DrawPaving(const Canvas& canvas, int sides) {
  Paint(canvas, [&](int x, int y) {
    const int inset = Inset(sides, x, y);
    if (inset <= 1) return inset == 0 ? 0x787c8c : 0xd8dce0;
    return x % 8 == 7 || y % 8 == 7 ? 0xa4a8b4 : (x / 8 + y / 8) % 2 ? 0xb8bcc4 : 0xc0c4c8;
  });
}

void DrawYard(const Canvas& canvas, int sides) {
  Paint(canvas, [&](int x, int y) {
    const int inset = Inset(sides, x, y);
    if (inset == 0) return 0x686870;
    if (inset == 2 && (x + y) % 8 < 5) return 0xd8c060;
    const uint32_t speck = Mix(y * kSize + x, 7) % 14;
    return speck == 0 ? 0x84848c : speck == 1 ? 0x9c9ca0 : 0x909098;
  });
}

void DrawTurf(const Canvas& canvas, int sides) {
  Paint(canvas, [&](int x, int y) {
    return Inset(sides, x, y) == 2 ? 0xf0f8e8 : x < 8 ? 0x48a848 : 0x58b850;
  });
}

void DrawStands(const Canvas& canvas, int sides) {
  Paint(canvas, [&](int x, int y) {
    const int inset = Inset(sides, x, y);
    if (inset <= 2) return inset == 0 ? 0x484858U : inset == 1 ? 0xf0f0f0U : 0xc0c0c8U;
    if (y % 4 == 3 || x % 4 == 3) return y % 4 == 3 ? 0x606880U : 0x9098a8U;
    constexpr std::array<uint32_t, 5> kSeats = {0xd85048, 0xd85048, 0xd85048, 0xf0e8d8, 0x4878c8};
    return y % 4 == 0 ? 0xb0b8c4U : kSeats[Mix(y / 4 * 4 + x / 4, sides) % kSeats.size()];
  });
}

// A copper roof, and a colonnade wherever the south side is open.
void DrawLandmark(const Canvas& canvas, int sides) {
  const int eaves = sides & kSouth ? kSize : sides & kNorth ? 3 : 6;
  Paint(canvas, [&](int x, int y) {
    const int inset = Inset(sides, x, y);
    if (inset == 0 || y == eaves) return 0x284848;
    if (y > eaves) {
      constexpr std::array kBay = {0xfcf8ec, 0xfcf8ec, 0xd8d0c0, 0x485878,
                                   0x6890c0, 0x6890c0, 0x485878, 0xe8e0d0};
      return y <= eaves + 2 ? 0xf0e8d8 : y == 13 ? 0xe0d8c8 : y == 14 ? 0xb0a8a0 : kBay[x % 8];
    }
    if (inset <= 2 || (eaves < kSize && y >= eaves - 2)) return inset == 1 ? 0xf0e8d0 : 0xc8bc9c;
    if (inset <= 4) return 0x388478;
    return x % 4 == 0 ? 0x409484 : x % 4 == 1 ? 0x6cc4ac : 0x54ac98;
  });
}

struct Facade {
  uint32_t roof;
  uint32_t parapet;
  uint32_t wall;
  uint32_t trim;
  uint32_t awning;
};
constexpr std::array<Facade, kFlatColours> kFacades = {
    {{0x9c7468, 0xd0a890, 0xb86048, 0x884030, 0x389060},
     {0x8890a4, 0xd0d8e4, 0xe0e4e8, 0xa0a8b8, 0xd85048},
     {0xb8a484, 0xf0e0c0, 0xe8cc98, 0xb89868, 0x4878c8},
     {0x606c88, 0xa0b4d0, 0x5878a8, 0x385078, 0xe8b040}}};
constexpr std::array<Facade, kWorksColours> kSheds = {
    {{0x687888, 0x98acbc, 0xb8b8b0, 0x888880, 0x485868},
     {0x986850, 0xc49474, 0xa88870, 0x786050, 0x684030}}};

void Outline(const Canvas& canvas, int sides) {
  Canvas::kWhole.ForEach([&](int x, int y) {
    if (Inset(sides, x, y) == 0) canvas.Put(x, y, kOutline);
  });
}

void DrawGlass(const Canvas& canvas, const surface::Rect& pane) {
  canvas.Fill(pane, Colour(0x384868));
  canvas.Fill(pane.Grown(-1), Colour(0x78b4e4));
  canvas.Fill({pane.x + 1, pane.y + 1, pane.width - 2, 1}, Colour(0xc8e8f8));
}

void DrawFlatRoof(const Canvas& canvas, const Facade& facade, int sides) {
  Paint(canvas,
        [&](int x, int y) { return Inset(sides, x, y) <= 2 ? facade.parapet : facade.roof; });
  Canvas::kWhole.ForEach([&](int x, int y) {
    if (Inset(sides | kEast, x, y) == 3 && Inset(sides, x, y) == 3) canvas.Put(x, y, kShadow);
  });
}

void DrawShedRoof(const Canvas& canvas, const Facade& shed) {
  Paint(canvas, [&](int x, int y) {
    if (y < 4) return y == 0 || x % 4 == 0 ? shed.awning : 0xa8d0e8U;
    return y == 4 || (x % 2 == 0 && y < 9) ? shed.parapet
           : x % 2 == 0 || y < 13          ? shed.roof
                                           : shed.awning;
  });
}

void DrawPart(const Canvas& canvas, const Facade& facade, bool shed, int part) {
  if (part == kEaves && !shed) {
    canvas.Fill(Canvas::kWhole, Colour(facade.wall));
    canvas.Fill({0, 0, kSize, 3}, Colour(facade.parapet));
    canvas.Fill({0, 3, kSize, 1}, kOutline);
    for (const int x : {2, 9}) DrawGlass(canvas, {x, 6, 5, 7});
    canvas.Fill({0, kLast, kSize, 1}, Colour(facade.trim));
  } else if (part == kWall) {
    Paint(canvas,
          [&](int x, int y) { return y > 12 || (shed && x % 4 == 3) ? facade.trim : facade.wall; });
    if (shed) canvas.Fill({0, 0, kSize, 1}, kOutline);
    DrawGlass(canvas, {2, 4, 12, shed ? 4 : 8});
    for (int x = 1; !shed && x < kLast; ++x) {
      canvas.Fill({x, 2, 1, 4}, Colour(x % 4 < 2 ? facade.awning : 0xf8f4e8));
    }
  } else {
    DrawShedRoof(canvas, facade);
  }
}

void DrawBlock(Image& sheet, int row, const Facade& facade, bool shed) {
  const auto draw = [&](int column, int part, int sides) {
    const Canvas canvas(sheet, row, column);
    if (part == kRidge) sides &= ~kNorth;
    if (part == kWall) sides &= ~kSouth;
    if (!shed && part < kEaves) {
      DrawFlatRoof(canvas, facade, sides);
    } else {
      DrawPart(canvas, facade, shed, part);
    }
    Outline(canvas, sides);
    return canvas;
  };
  for (const int part : {kRidge, kRoof, kEaves, kWall}) {
    draw(part, part, kAllSides & ~kWest);
    draw(part + 1, part, kAllSides);
    draw(part + 2, part, kAllSides & ~kEast);
  }
  draw(kHut, kWall, 0);
  const Canvas door = draw(kDoor, kWall, kAllSides);
  door.Fill({1, 2, 14, 13}, Colour(facade.trim));
  if (shed) {
    for (int y = 3; y < kLast; ++y) door.Fill({2, y, 12, 1}, Colour(y % 2 ? 0xd8d8d0 : 0xa0a0a0));
  } else {
    for (const int x : {3, 8}) DrawGlass(door, {x, 5, 5, 11});
  }
  const Canvas top = draw(kChimney, kRidge, kAllSides);
  top.Fill({5, 7, 10, 8}, kShadow);
  if (shed) {
    top.Fill({4, 0, 7, 14}, kOutline);
    for (int y = 3; y < 13; ++y) top.Fill({5, y, 5, 1}, Colour(y / 3 % 2 ? 0xd85048 : 0xf0f0e8));
  } else {
    top.Fill({3, 5, 10, 9}, kOutline);
    top.Fill({4, 6, 8, 7}, Colour(0xd8dce0));
    Disc(top, 9, 5, Colour(0x707888));
  }
}

void DrawProps(Image& sheet, int variant) {
  const auto on = [&](int prop, auto draw_ground) {
    const Canvas canvas(sheet, kCityPropRow, prop + variant);
    draw_ground(canvas, kAllSides);
    return canvas;
  };
  const Canvas fountain = on(kFountainProp, DrawPaving);
  Disc(fountain, 8, 16, Colour(0x686878));
  Disc(fountain, 8, 14, Colour(0xf0ece4));
  Disc(fountain, 8, 11, Colour(0x4890e0));
  Disc(fountain, 8, 6 + variant, Colour(0x98d0f8));
  fountain.Fill({7, 3, 2, 6}, Colour(0xffffff));

  const Canvas stall = on(kStallProp, DrawPaving);
  stall.Fill({1, 1, 14, 14}, kOutline);
  stall.Fill({2, 12, 12, 2}, Colour(0xb07840));
  for (int x = 2; x < 14; ++x) {
    stall.Fill({x, 2, 1, 6 + x / 2 % 2},
               Colour(x / 2 % 2 ? (variant ? 0xd85048 : 0x4878c8) : 0xf8f4e8));
    stall.Fill({x, 10, 1, 2}, Colour(x < 6 ? 0xf0a030 : x < 10 ? 0x78c048 : 0xe05858));
  }

  const Canvas tank = on(kTankProp, DrawYard);
  Disc(tank, 9, 14, kOutline);
  Disc(tank, 9, 12, Colour(variant ? 0xa0a8b0 : 0xb0a890));
  Disc(tank, 7, 14, kOutline);
  Disc(tank, 7, 12, Colour(variant ? 0xe8ecf0 : 0xe8e0c8));
  Disc(tank, 7, 4, Colour(0x9098a0));

  const Canvas crates = on(kCratesProp, DrawYard);
  constexpr std::array<uint32_t, 4> kContainers = {0xc85040, 0x4078b8, 0xe0a038, 0x489868};
  for (int n = 0; n < 2; ++n) {
    crates.Fill({1, 1 + 7 * n, 14, 7}, kOutline);
    crates.Fill({2, 2 + 7 * n, 12, 5}, Colour(kContainers[2 * variant + n]));
    for (int x = 3; x < 14; x += 2) crates.Fill({x, 3 + 7 * n, 1, 4}, kShadow);
  }

  const Canvas rocket = on(kRocketProp, DrawPaving);
  const Rgba livery = Colour(variant ? 0xd84840 : 0x3868c0);
  Disc(rocket, 9, 15, Colour(0x585860));
  for (int y = 0; y < 14; ++y) {
    const int half = std::min(y / 2 + 1, 3);
    if (y >= 9) rocket.Fill({8 - (y - 5) + y / 12, y + 1, 2 * (y - 5 - y / 12), 1}, livery);
    rocket.Fill({7 - half, y, 2 * half + 2, 1}, kOutline);
    rocket.Fill({8 - half, y, 2 * half, 1}, y < 4 ? livery : Colour(0xf8f8f8));
    rocket.Put(7 + half, y, kShadow);
  }
  rocket.Fill({7, 6, 2, 2}, Colour(0x4890e0));
}

}  // namespace

void DrawCity(Image& sheet) {
  for (int sides = 0; sides < kSheetColumns; ++sides) {
    DrawLandmark(Canvas(sheet, kLandmarkRow, sides), sides);
    DrawPaving(Canvas(sheet, kPavingRow, sides), sides);
    DrawYard(Canvas(sheet, kYardRow, sides), sides);
    DrawTurf(Canvas(sheet, kTurfRow, sides), sides);
    DrawStands(Canvas(sheet, kStandsRow, sides), sides);
  }
  for (int n = 0; n < kFlatColours; ++n) DrawBlock(sheet, kFlatRows + n, kFacades[n], false);
  for (int n = 0; n < kWorksColours; ++n) DrawBlock(sheet, kWorksRows + n, kSheds[n], true);
  for (const int variant : {0, 1}) DrawProps(sheet, variant);
}

}  // namespace farfield::art
