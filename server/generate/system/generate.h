#pragma once

#include "generate/galaxy/star.h"
#include "generate/system/settings.h"
#include "generate/system/system.h"

namespace farfield {

// How far to go. Each depth gives exactly the first bodies of the next.
enum class SystemDepth { kStars, kPlanets, kEverything };

// A pure function, safe on any thread. `settings` must be valid. The star's position is not read.
System GenerateSystem(uint64_t world_seed, const Cell& sector, const Star& star,
                      const SystemSettings& settings = {},
                      SystemDepth depth = SystemDepth::kEverything);

// Adds what orbits the stars of a system that has only stars and barycentres.
void PopulateSystem(const SystemSettings& settings, SystemDepth depth, System& system);

}  // namespace farfield
