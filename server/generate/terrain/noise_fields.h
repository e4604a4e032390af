#pragma once

// The fields of a planet that has no Character: continents, ranges and climate from noise alone.

#include <array>
#include <vector>

#include "generate/terrain/fields.h"
#include "generate/terrain/rules.h"
#include "generate/terrain/settings.h"

namespace farfield::surface {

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

class NoiseFields final : public Fields {
 public:
  NoiseFields(const Body& body, const Settings& settings, const TerrainRules& rules);

  Samples Sample(const Spots& spots) const override;
  Samples PastEdge(Spots spots) const override;
  Samples OnCap(bool south, const Spots& spots) const override;
  bool has_sea() const override { return plan_.has_sea; }
  size_t Bytes() const override { return plan_.broad.size() * sizeof plan_.broad[0]; }

 private:
  FieldPlan plan_;
};

}  // namespace farfield::surface
