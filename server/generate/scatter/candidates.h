#pragma once

// The first step of Scatter: hashed candidates, in layers of rank.
//
// Layer 0 holds the ranks in [0, 1), and layer n those in [2^(n-1), 2^n). From layer 2 on each
// has cells half the size of the last, so that every cell draws the same Poisson count, and the
// work in a block follows the candidates that are wanted from it.

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "generate/scatter/scatter.h"
#include "generate/scatter/sieve.h"

namespace farfield {

inline constexpr double kCandidatesPerCell = 12;
// The cells of layers 0 and 1 are 2^this steps wide.
inline constexpr int kWidestCellBits = 30;

// A block's size, in steps.
using Extent = std::array<int32_t, 3>;

// Adds patches that hold every wanted candidate of this rank or more.
using PatchesFrom = std::function<void(float rank, std::vector<Patch>& patches)>;

// Replaces the points with the candidates that rank under `rank_ceiling` within `margin` steps of
// the block at their origin. With `wanted`, others may be left out, and the order differs.
void DrawCandidates(const ScatterRules& rules, const Extent& extent, int32_t margin,
                    float rank_ceiling, Points& candidates, const PatchesFrom& wanted = {});

// level = full_density * (1 - exp(-rank * crowding_per_rank))
void RanksToLevels(float crowding_per_rank, float full_density, Points& survivors);

}  // namespace farfield
