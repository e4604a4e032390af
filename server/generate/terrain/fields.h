#pragma once

// The first layer: height and climate as smooth functions of place, periodic from east to west.

#include <array>
#include <span>
#include <vector>

#include "core/column.h"
#include "generate/terrain/rules.h"
#include "generate/terrain/settings.h"
#include "generate/terrain/tiles.h"

namespace farfield::surface {

// The fields at a list of tiles.
struct Samples {
  // Negative under the sea, or in the lowlands of a world that has none.
  Column<float> height;
  // 0 on a plain and about 1 on the highest peaks. Negative in a crater.
  Column<float> relief;
  Column<float> celsius;
  Column<float> rain;
  // Two unrelated noises of about -1 to 1: one in patches as large as a wood, and a finer one.
  Column<float> patch;
  Column<float> grain;
};

// What the fields need to know of a planet.
struct FieldPlan {
  TerrainRules rules;
  uint32_t seed = 0;
  int width = 0;
  // Subtracted from the continents' noise.
  float sea_level = 0;
  bool has_sea = false;
  float mountain_height = 0;
  float celsius = 0;
  float rain = 0;
  float crater_density = 0;
  float dune_height = 0;
  // Noises so smooth that they are kept on a grid and interpolated, which halves a tile's cost:
  // continents, mountain belts, rain and warmth. The grid has a last row and column to close it.
  int broad_columns = 0;
  std::vector<std::array<float, 4>> broad;
};

class Fields {
 public:
  Fields(const Body& body, const Settings& settings, const TerrainRules& rules);

  // x may be anything, and y is held between the poles.
  Samples At(std::span<const Point> tiles) const;

  int width() const { return plan_.width; }
  bool has_sea() const { return plan_.has_sea; }
  size_t Bytes() const { return plan_.broad.size() * sizeof plan_.broad[0]; }

 private:
  FieldPlan plan_;
};

}  // namespace farfield::surface
