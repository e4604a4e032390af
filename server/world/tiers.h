#pragma once

// How a world is cut into chunks, and how far each tier is streamed.

#include <cstdint>
#include <vector>

#include "core/coordinates.h"
#include "farfield/v1/stream.pb.h"
#include "galaxy/settings.h"

namespace farfield {

class Cosmos;

// No tier reaches farther than this many of its chunks, which bounds the chunks in a view.
inline constexpr int kMaxRangeChunks = 8;

// Stored edits are filed under these chunks, so they are part of the stored format.
void AddTiers(const GalaxySettings& galaxy, v1::WorldInfo& world);
// After the others, and once the world has its sector_ly.
void AddSystemsTier(v1::WorldInfo& world);

// The range of each tier for a view from about `position`. Where the view would hold more than its
// star budget, the tiers that have most stars shrink until each has an equal share.
v1::ViewComplete PlanRanges(const Cosmos& cosmos, const Position& position, const v1::View& view);

}  // namespace farfield
