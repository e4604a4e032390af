#include "generate/terrain/terrain.h"

#include <algorithm>

namespace farfield::surface {
namespace {

// Slopes the land down to a river, and waters it.
void ShapeValley(const Wetness& wet, Samples& at, size_t i) {
  const float out = wet.river_gap / Wetness::kValley;
  const float near = 1 - out * out * (3 - 2 * out);
  const float bank = static_cast<float>(wet.river_level) + 1.5F;
  if (at.height[i] > bank) at.height[i] += (bank - at.height[i]) * near;
  at.relief[i] *= 1 - near * 0.7F;
  at.rain[i] += std::max(0.F, 0.5F - at.rain[i]) * near;
}

int16_t Floor(float height) {
  const auto whole = static_cast<int16_t>(height);
  return static_cast<int16_t>(whole - (height < whole));
}

}  // namespace

Terrain::Terrain(const Body& body, const Settings& settings, const TerrainRules& rules)
    : fields_(body, settings, rules),
      biome_(body, settings, fields_.has_sea()),
      waters_(body.seed, fields_, biome_, settings) {}

Land Terrain::Read(const Window& window) const {
  std::vector<Point> tiles(window.size());
  Point* next = tiles.data();
  const int west = Wrap(window.corner.x, width());
  Rect{0, 0, window.columns, window.rows}.ForEach([&](int column, int row) {
    *next++ = {west + column * window.step, window.corner.y + row * window.step};
  });
  Land land{fields_.At(tiles)};
  land.wet = waters_.In(window, land.at);
  land.height.resize(tiles.size());
  land.ground.resize(tiles.size());
  for (size_t i = 0; i < tiles.size(); ++i) {
    const Wetness& wet = land.wet[i];
    float& height = land.at.height[i];
    if (wet.in_lake || wet.river_gap <= 0) {
      if (height >= 0) height = wet.in_lake ? wet.lake_level : wet.river_level;
      land.ground[i] = biome_.liquid();
    } else {
      if (wet.lake_level != Wetness::kDry) height = std::max<float>(height, wet.lake_level);
      if (wet.river_level != Wetness::kDry && height >= 0) ShapeValley(wet, land.at, i);
      land.ground[i] = biome_.GroundAt(land.at, i);
    }
    land.height[i] = Floor(height);
  }
  return land;
}

}  // namespace farfield::surface
