#pragma once

// The fields of a planet that has a Character: its atlas, and on that the detail of each tile.

#include "generate/terrain/atlas.h"
#include "generate/terrain/fields.h"

namespace farfield::surface {

struct DetailPlan {
  uint32_t seed;
  int width;
  // As in Atlas.
  int steps;
  float lapse;
  bool has_sea;
  float crater_density;
  float mountain_height;
  Landforms forms;
};

class ShapedFields final : public Fields {
 public:
  ShapedFields(const Body& body, const Settings& settings, const TerrainRules& rules,
               const Character& character);

  Samples Sample(const Spots& spots) const override { return On(atlas_.map(), spots); }
  Samples PastEdge(Spots spots) const override { return Sample(spots); }
  Samples OnCap(bool south, const Spots& spots) const override {
    return On(atlas_.Cap(south), spots);
  }
  bool has_sea() const override { return plan_.has_sea; }
  size_t Bytes() const override { return atlas_.Bytes(); }
  const Atlas& atlas() const { return atlas_; }

 private:
  Samples On(const Chart& chart, const Spots& spots) const;

  Atlas atlas_;
  DetailPlan plan_;
};

}  // namespace farfield::surface
