#pragma once

#include <vector>

#include "generate/settlements/works.h"

namespace farfield::surface {

// What a map shows of the square of tiles under one of its pixels.
struct OverviewPixel {
  float height;
  float celsius;
  float rain;
  float patch;
  Ground ground;
  Cover cover;
  // How much of the square they fill, from 0 to 1, when they are too thin to be its ground or
  // cover.
  float river = 0;
  float road = 0;
  // These are 0 on a planet with no Character.
  uint8_t biome = 0;
  float mineral = 0;
};

// What the colours of a planet's map depend on.
struct Colouring {
  static Colouring Of(const Terrain& terrain) {
    return {terrain.biome().liquid(), terrain.biome().living(), terrain.biome().stark(),
            terrain.character()};
  }

  // What the rivers hold.
  Ground liquid;
  // As in Biome.
  bool living;
  bool stark;
  // It lasts as long as the planet, and may be null.
  const Character* character;
};

inline OverviewPixel LookOf(const Samples& at, size_t i, Ground ground, Cover cover,
                            uint8_t biome) {
  return {at.height[i],
          at.celsius[i],
          at.rain[i],
          at.patch[i],
          ground,
          cover,
          0,
          0,
          biome,
          at.mineral.data() ? at.mineral[i] : 0};
}

struct Overview {
  struct Marker {
    // A pixel, which may lie just outside.
    Point at;
    SettlementKind kind;
    bool large;
  };

  // x and y may each be one pixel outside, so that slopes join from one overview to the next.
  OverviewPixel& At(int x, int y) { return pixels[Index(x, y)]; }
  const OverviewPixel& At(int x, int y) const { return pixels[Index(x, y)]; }
  size_t Index(int x, int y) const { return Rect{0, 0, columns, rows}.Grown(1).Index(x, y); }

  // The north-west tile of the first pixel, and the tiles along a pixel's side.
  Point corner;
  int step;
  int columns;
  int rows;
  Colouring colouring;
  std::vector<OverviewPixel> pixels;
  // The settlements, when they are too small to show their buildings.
  std::vector<Marker> markers;
};

// Its cost follows the pixels, not the tiles. Forests are not tidied, and nothing is decorated.
Overview Sketch(const Window& window, const Terrain& terrain, const Works& works);

}  // namespace farfield::surface
