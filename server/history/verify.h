#pragma once

#include <filesystem>

#include "edits/generated.h"
#include "history/verdict.h"
#include "store/store.h"

namespace farfield {

// Replays the log, as it is at one moment, into a new world in the folder `scratch`, and compares
// the two row by row. After a compaction the replay starts from the state at the horizon, and
// CheckState answers for that.
Verdict Verify(const EditReader& world, const Generated& generated,
               const std::filesystem::path& scratch);

}  // namespace farfield
