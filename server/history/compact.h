#pragma once

#include <cstdint>

#include "store/store.h"

namespace farfield {

// For each sender, this many of the newest edit ids outlive their batches, so that a late resend
// gets its first answer. It is as many as one connection may have unanswered.
inline constexpr int kKeptEditIds = 1024;

struct Compaction {
  uint64_t removed_edits = 0;
  // The last edit that the log no longer holds.
  uint64_t horizon = 0;
};

// Takes out of the log the batches up to the first whose time is `before_ms` or later. It touches
// no state, and works in short transactions, between which other writers have their turn.
Compaction Compact(EditStore& store, int64_t before_ms);
// One of those transactions. Returns false if there was nothing left to do.
bool CompactSome(EditStore& store, int64_t before_ms, Compaction& done);

}  // namespace farfield
