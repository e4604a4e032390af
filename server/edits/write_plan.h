#pragma once

// The second half of planning a batch: from the objects and tiles that it has changed to what the
// store must write, what watchers are told, and what its author is charged.

#include "edits/surface_plan.h"

namespace farfield {

// Throws kForbidden, kRateLimited or kTooLarge.
void PlanWrites(const v1::WorldInfo& world, Sql& db, const Actor& actor, const LoggedBatch& logged,
                Effort& effort, const Permissions& permissions, Targets& targets,
                SurfacePlanner& surfaces, BatchPlan& plan);

}  // namespace farfield
