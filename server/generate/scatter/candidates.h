#pragma once

// The first step of Scatter: hashed candidates, in layers of rank.
//
// Layer 0 holds the ranks in [0, 1), and layer n those in [2^(n-1), 2^n). From layer 2 on each
// has cells half the size of the last, so that every cell draws the same Poisson count, and the
// work in a block follows the candidates that are wanted from it.

#include <array>
#include <cstdint>

#include "generate/scatter/scatter.h"

namespace farfield {

inline constexpr double kCandidatesPerCell = 12;
// The cells of layers 0 and 1 are 2^this steps wide.
inline constexpr int kWidestCellBits = 30;

// A block's size, in steps.
using Extent = std::array<int32_t, 3>;

// Replaces the points with the candidates that rank under `rank_ceiling` within `margin` steps of
// the block at their origin.
void DrawCandidates(const ScatterRules& rules, const Extent& extent, int32_t margin,
                    float rank_ceiling, Points& candidates);

// level = full_density * (1 - exp(-rank * crowding_per_rank))
void RanksToLevels(float crowding_per_rank, float full_density, Points& survivors);

}  // namespace farfield
