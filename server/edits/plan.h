#pragma once

// Works out all that a batch does before anything is written, so a refusal has nothing to undo.

#include "edits/generated.h"
#include "edits/store.h"

namespace farfield {

// The surfaces that may no longer be the ones that their visitors were sent.
struct Resurfaced {
  // Those that the batch pinned.
  std::vector<std::string> planets;
  // It added a revision.
  bool all = false;
};

// The same effect, told to the store and to watchers.
struct BatchPlan {
  StateWrites writes;
  v1::Changes changes;
  Resurfaced resurfaced;
};

// Only reads from `transaction`. The batch must have passed ValidateAndNormalize, and have its
// targets filled in. Throws what ApplyEdit does, or kTooLarge.
BatchPlan PlanBatch(const Generated& generated, EditTransaction& transaction,
                    const LoggedBatch& logged);

}  // namespace farfield
