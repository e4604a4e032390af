#pragma once

// Binds a system's stars into nested pairs.

#include "generate/system/settings.h"
#include "generate/system/system.h"

namespace farfield {

// Puts two bodies that have no parent round a new barycentre, and returns its index. `relative` is
// the orbit of `second` round `first`. The system must have no planets yet.
int JoinPair(int first, int second, const Orbit& relative, System& system);

// Pairs up the system's stars and brown dwarfs, at most four, so that every pair is stable.
void ArrangeStars(const SystemRules& rules, System& system);

}  // namespace farfield
