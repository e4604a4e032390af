#pragma once

// How far each tier of a view reaches, within its star budget.

#include "farfield/v1/stream.pb.h"
#include "world/generated_world.h"

namespace farfield {

// No tier reaches farther than this many of its chunks, which bounds the chunks in a view.
inline constexpr int kMaxRangeChunks = 8;

// Towards a star budget, a site in space counts as this many.
inline constexpr int kStarsPerSite = 10;

// Whole chunks serve a view only if it then has every star within this range.
inline double LeastRangeLy(const v1::WorldInfo& world) { return world.tiers(0).chunk_ly() / 4; }

struct RangePlan {
  v1::ViewComplete ranges;
  // The chunks that the viewpoint is in would take most of the budget, so it needs a StarCube.
  bool crowded = false;
};

// For a view from anywhere in the same chunk of the first tier. Where by an estimate it would hold
// more than its star budget, the tiers that have most stars shrink until each has an equal share.
RangePlan PlanRanges(const GeneratedWorld& generated_world, const Position& position,
                     const v1::View& view);

// The largest cube round a viewpoint that holds no more stars than the budget.
struct StarCube {
  Box bounds() const { return Box::Around(centre, half_width_ly); }
  // It serves a viewpoint that is this near its centre.
  double slack_ly() const { return half_width_ly / 4; }

  Position centre;
  double half_width_ly = 0;
};
StarCube PlanCube(const GeneratedWorld& generated_world, const Position& position,
                  const v1::View& view);

// What the view asks of a tier; 0 for nothing.
double AskedRange(const GeneratedWorld& generated_world, const v1::View& view, int tier);

}  // namespace farfield
