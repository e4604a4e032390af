#pragma once

// Works out all that a batch does before anything is written, so a refusal has nothing to undo.

#include "edits/actor.h"
#include "edits/effort.h"
#include "edits/generated.h"
#include "store/sql.h"
#include "store/writes.h"

namespace farfield {

// The same effect, told to the store and to watchers.
struct BatchPlan {
  StateWrites writes;
  v1::Changes changes;
  Resurfaced resurfaced;
  uint64_t disk_bytes = 0;
  // As EditAck.values.
  std::vector<int64_t> sums;
};

// Only reads from `db`, inside a transaction. The batch must have passed ValidateAndNormalize and
// Permissions::CheckBatch, and have its targets filled in. Throws what ApplyEdit does, kForbidden,
// kRateLimited or kTooLarge.
BatchPlan PlanBatch(const Generated& generated, Sql& db, const Actor& actor,
                    const LoggedBatch& logged, Effort& effort);

}  // namespace farfield
