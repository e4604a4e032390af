#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "edits/generated.h"
#include "edits/store.h"

namespace farfield {

struct Verdict {
  // The log's edits run from just after the one to the other.
  uint64_t horizon = 0;
  uint64_t head = 0;
  uint64_t fault_count = 0;
  // The first few.
  std::vector<std::string> faults;
};

// Replays the log, as it is at one moment, into a new world in the folder `scratch`, and compares
// the two row by row. After a compaction the replay starts from the state at the horizon, which is
// taken on trust.
Verdict Verify(const EditReader& world, const Generated& generated,
               const std::filesystem::path& scratch);

}  // namespace farfield
