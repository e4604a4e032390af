#pragma once

// How a world is cut into chunks, and how far each tier is streamed.

#include <cstdint>
#include <vector>

#include "core/coordinates.h"
#include "farfield/v1/stream.pb.h"
#include "galaxy/settings.h"

namespace farfield {

// Stored edits are filed under these chunks, so they are part of the stored format.
void AddTiers(const GalaxySettings& galaxy, v1::WorldInfo& world);
// After the others, and once the world has its sector_ly.
void AddSystemsTier(v1::WorldInfo& world);

}  // namespace farfield
