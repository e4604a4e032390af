#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace farfield {

struct Verdict {
  void Note(std::string fault) {
    constexpr size_t kMaxFaults = 20;
    if (++fault_count <= kMaxFaults) faults.push_back(std::move(fault));
  }

  // The log's edits run from just after the one to the other.
  uint64_t horizon = 0;
  uint64_t head = 0;
  uint64_t fault_count = 0;
  // The first few.
  std::vector<std::string> faults;
};

}  // namespace farfield
