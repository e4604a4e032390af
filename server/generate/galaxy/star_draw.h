#pragma once

#include <cstdint>

#include "generate/galaxy/star_field.h"

namespace farfield {

// Turns survivors into stars, and appends those within `range`.
//
// The cohorts' densities at a survivor are stacked, the brightest at the bottom, and its level
// falls in one of them, or above them all and then it is no star. So bright stars outrank dim ones,
// and can be found without them. Everything else about a star is drawn from its position.
void DrawStars(const PopulationTables& tables, uint64_t seed, const Points& survivors,
               const DensityColumns& densities, float max_density, LuminosityRange range,
               StarBatch& stars);

// The density of the stars in `band` and in brighter ones, at each of `count` points.
void SumDensities(const PopulationTables& tables, const DensityColumns& densities, size_t count,
                  int band, Column<float>& sums);

}  // namespace farfield
