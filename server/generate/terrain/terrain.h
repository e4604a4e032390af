#pragma once

#include <vector>

#include "generate/terrain/biome.h"
#include "generate/terrain/fields.h"
#include "generate/terrain/waters.h"

namespace farfield::surface {

// The bare land in a window, in rows.
struct Land {
  // As rivers and lakes have changed them.
  Samples at;
  std::vector<Wetness> wet;
  std::vector<int16_t> height;
  std::vector<Ground> ground;

  // Fit to build on: not water, lava or ice.
  bool Firm(size_t i) const {
    return ground[i] != Ground::kWater && ground[i] != Ground::kLava && ground[i] != Ground::kIce;
  }
};

// Heights, waters and grounds, before anything is built or grows. A tile needs no margin.
class Terrain {
 public:
  Terrain(const Body& body, const Settings& settings, const TerrainRules& rules);

  Land Read(const Window& window) const;

  int width() const { return fields_.width(); }
  int height() const { return fields_.width() / 2; }
  size_t Bytes() const { return fields_.Bytes() + waters_.Bytes(); }
  const Biome& biome() const { return biome_; }
  const Waters& waters() const { return waters_; }

 private:
  Fields fields_;
  Biome biome_;
  Waters waters_;
};

}  // namespace farfield::surface
