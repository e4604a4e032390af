#pragma once

#include <cstdint>

#include "generate/galaxy/star_field.h"

namespace farfield {

// The cohorts' densities at a survivor are stacked, the brightest at the bottom, and its level
// falls in one of them, or above all those in `range` and then it is no star. So bright stars
// outrank dim ones, and can be found without them.
void FindCohorts(const PopulationTables& tables, const Points& survivors,
                 const DensityColumns& densities, LuminosityRange range, Column<int32_t>& cohorts);
// The same, where every survivor has the same densities.
void FindCohorts(const PopulationTables& tables, const Points& survivors, const Densities& even,
                 LuminosityRange range, Column<int32_t>& cohorts);

// Turns survivors into stars, and appends those within `range`. All but a star's cohort is drawn
// from its position.
void DrawStars(const PopulationTables& tables, uint64_t seed, const Points& survivors,
               const Column<int32_t>& cohorts, float max_density, LuminosityRange range,
               StarBatch& stars);

// The density of the stars in `band` and in brighter ones, at each of `count` points.
void SumDensities(const PopulationTables& tables, const DensityColumns& densities, size_t count,
                  int band, Column<float>& sums);

}  // namespace farfield
