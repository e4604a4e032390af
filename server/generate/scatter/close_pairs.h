#pragma once

// Finds the pairs of neighbours among evenly spread points that have only a few neighbours each.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "generate/scatter/candidates.h"
#include "generate/scatter/scatter.h"

namespace farfield {

// A pair is two indices, in the halves of a word.
inline constexpr int kPairIndexBits = 16;
inline constexpr size_t kMostPairedPoints = size_t{1} << kPairIndexBits;
// Each batch may be read for one whole vector past its end.
using PairVisitor = std::function<void(std::span<const uint32_t> pairs)>;

// Visits every pair that is within `margin` steps along each axis. Pairs may come twice, and a few
// others come too, even a point with itself. The points lie within the margin of the extent.
// `bunching` is their density round a typical one, over their mean density. It only affects speed.
void VisitClosePairs(const Points& points, const Extent& extent, int dimensions, int32_t margin,
                     const PairVisitor& visit, float bunching = 1);

}  // namespace farfield
