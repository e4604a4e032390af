#pragma once

// A planet's history, on the whole sphere: its plates, and the scars of impacts and eruptions.
// Lengths are in radii, and heights in the units of a tile's.

#include <array>
#include <optional>
#include <vector>

#include "generate/terrain/character.h"

namespace farfield::surface {

using Direction = std::array<float, 3>;

struct Plate {
  Direction centre;
  Direction drift;
  // From -1 for an ocean's floor to 1 for a continent.
  float buoyancy;
};

struct Scar {
  enum Kind { kCrater, kBasin, kVolcano, kCanyon, kRidge, kStain };

  Kind kind;
  // At right angles. A canyon or a ridge runs `along`.
  Direction centre, along, across;
  // Of a canyon or a ridge, half its length.
  float radius;
  float strength;
  // From 0 to 1: how much of its rays, or its plume of ash, is left.
  float freshness;
  uint32_t seed;
  // The land under it is shaped so that no sea hides it.
  bool defies_sea = false;

  // Nothing farther from its centre is touched.
  float Reach() const { return radius * (freshness > 0 ? 7 : kind >= kCanyon ? 1.5F : 2.2F); }
};

struct Geology {
  Geology(uint64_t planet_seed, const Character& character, float highest);

  uint32_t seed;
  Landforms forms;
  float mountain_height;
  // Of the provinces of minerals: how much they differ, and what is added to all.
  float stain_strength, stain_level;
  // And what is added round the poles, along the equator, and on one side.
  float polar_stain, belt_stain, side_stain;
  Direction stained_side;
  // Of a locked planet's twilight: how far it wanders, and how fast the light fades across it.
  float dusk_wander, dusk_steepness;
  std::vector<Plate> plates;
  // The oldest first.
  std::vector<Scar> scars;
  std::optional<Direction> wonder;
};

// What a Geology makes of a list of directions.
struct Crust {
  size_t count = 0;
  // Given.
  Column<float> x, y, z;
  // The level of the plains, from about -1 to 1, and what stands on them.
  Column<float> land, rise;
  // As in Samples.
  Column<float> mineral, volcanic, ejecta;
  // Ice cracks where either is a whole number.
  Column<float> strain, shear;
  // Noises of about -1 to 1, for the weather.
  Column<float> showers, warmth;
};
void ShapeCrust(const Geology& geology, Crust& crust);

}  // namespace farfield::surface
