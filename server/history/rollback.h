#pragma once

// Undoes one player's edits by appending others. docs/storage.md states the rules.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "edits/generated.h"
#include "history/target_histories.h"
#include "store/store.h"

namespace farfield {

// An object, or a run of tiles in one row.
struct Undoing {
  // A Restore that expects the target as it was found, or an Add that takes back the player's. If
  // skipped, only its target counts.
  v1::Edit edit;
  std::optional<v1::Area> tiles;
  // Why the player's edits to it stay; empty if they do not.
  std::string skipped;
};

// Only reads. Throws as ReadHistories does.
std::vector<Undoing> PlanRollback(const EditReader& world, const Generated& generated,
                                  const std::string& player, int64_t since_ms,
                                  size_t max_steps = kUsualMostChanges);

// Makes a batch durable as an admin's, under a new edit id, or throws its refusal.
using CommitBatch = std::function<v1::EditAck(v1::EditBatch)>;

// Commits the plan in as many batches as it takes, and reports each item once it is settled. One
// that is refused, as when its target has been edited meanwhile, is reported as skipped.
void RollBack(const EditReader& world, std::vector<Undoing> plan, const CommitBatch& commit,
              const std::function<void(const Undoing&)>& report);

}  // namespace farfield
