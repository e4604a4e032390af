#pragma once

#include <cstddef>
#include <cstdint>

#include "core/error.h"
#include "core/meter.h"

namespace farfield {

// The work of planning one batch, in steps. A step is about that of reading one small row. Counting
// work, not seconds, gives the same answer on every machine.
class Effort {
 public:
  explicit Effort(uint64_t most_steps = UINT64_MAX) : most_steps_(most_steps) {}

  // Throws kTooLarge, or as Meter::Check does.
  void Spend(uint64_t steps) {
    Meter::Check();
    if ((steps_ += steps) <= most_steps_) return;
    throw Error(ErrorCode::kTooLarge,
                "the batch takes more than {} steps of work, which is the limit for one of its "
                "size; split it, and do not edit one large target over and over",
                most_steps_);
  }
  // For parsing or copying a message of this size on the wire.
  void SpendOnBytes(size_t bytes) { Spend(1 + bytes / 512); }

  uint64_t steps() const { return steps_; }
  bool exhausted() const { return steps_ > most_steps_; }

 private:
  uint64_t most_steps_;
  uint64_t steps_ = 0;
};

}  // namespace farfield
