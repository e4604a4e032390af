#pragma once

// A planet's broad shapes and its climate, worked out once on grids: one for the tile map, and one
// for each polar cap. Water has carved them, and wind has carried rain over them.

#include <mutex>
#include <vector>

#include "generate/terrain/geology.h"
#include "generate/terrain/rules.h"
#include "generate/terrain/settings.h"

namespace farfield::surface {

struct alignas(16) Post {
  float height;
  // From 0 on a plain to about 1.
  float roughness;
  // The rise in height for each step east and south.
  float east, south;
  // At height 0.
  float celsius;
  float rain, mineral, daylight;
  float volcanic, ejecta;
  // The steps to the nearest crack of each of two families, negative on one side of it.
  float strain, shear;
};

struct Chart {
  int columns = 0, rows = 0;
  // Of the first post, in steps.
  int left = 0, top = 0;
  std::vector<Post> posts;
};

class Atlas {
 public:
  Atlas(const Body& body, const Settings& settings, const TerrainRules& rules,
        const Character& character);

  // To a turn of the planet.
  int steps() const { return steps_; }
  // Its last column repeats its first.
  const Chart& map() const { return map_; }
  // It is made when it is first needed.
  const Chart& Cap(bool south) const;
  const Geology& geology() const { return geology_; }
  // In degrees for each unit of height.
  float lapse() const { return lapse_; }
  size_t Bytes() const;

 private:
  void Fill(const Crust& crust, Chart& chart) const;
  void Erode(Chart& chart) const;
  void BlowRain(const Crust& crust);
  float CelsiusAt(float x, float z) const;

  const TerrainRules& rules_;
  Geology geology_;
  int steps_;
  bool has_sea_;
  bool has_day_side_;
  float kelvin_;
  // How much the poles, or the night side, differ from the rest.
  float contrast_;
  float lapse_;
  float rain_;
  float snow_celsius_;
  float sea_level_ = 0;
  Chart map_;
  mutable std::array<std::once_flag, 2> caps_made_;
  mutable std::array<Chart, 2> caps_;
};

}  // namespace farfield::surface
