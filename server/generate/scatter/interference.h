#pragma once

// The second step of Scatter: culling candidates by their neighbours.

#include <cstdint>

#include "generate/scatter/candidates.h"
#include "generate/scatter/scatter.h"

namespace farfield {

// A candidate is culled by any other within reach that ranks no higher and wins the pair's roll:
//
//   roll = (rival's rank bits * kRivalKey) xor Mix(own rank bits, kOwnKey), over 2^32
//   wins if roll * (distance / minimum) ^ falloff < 1
struct PairRule {
  static constexpr uint32_t kRivalKey = 0x9e3779b1;
  static constexpr uint32_t kOwnKey = 0x85ebca6b;
  // Distances are stretched by this, so that rounding never lets a pair inside the minimum live.
  static constexpr double kStretch = 1 + 0x1p-14;

  PairRule(const ScatterRules& rules, int step_log2_ly);

  int dimensions;
  float falloff;
  // In steps.
  float minimum;
  float reach;
  // No rival is farther than this along any axis.
  int32_t margin;
};

// Whether CullInPairs can take these candidates, and is quicker than Cull. `bunching` is as for
// VisitClosePairs.
bool HasFewPairs(const PairRule& rule, const Extent& extent, size_t candidates, float bunching = 1);
// Gives an endless rank to the candidates that are culled.
void CullInPairs(const PairRule& rule, const Extent& extent, Points& candidates,
                 float bunching = 1);

// These keep the points in their order. The first leaves out those of endless rank.
void CopyInside(const Points& candidates, const Extent& extent, Points& inside);
// Keeps the points that rank under `scale` times their limit.
void KeepRanksUnder(const Column<float>& limits, float scale, Points& points);
// Keeps those of `survivors`, which are candidates inside the block, that are not culled.
void Cull(const PairRule& rule, const Extent& extent, const Points& candidates, Points& survivors);

}  // namespace farfield
