#pragma once

#include <algorithm>
#include <chrono>

#include "library/messages.h"

namespace farfield::client {

// A wait that doubles with each failure in a row.
class BackOff {
 public:
  BackOff() = default;
  explicit BackOff(Clock::duration first) : first_(first) {}
  BackOff(Clock::duration first, Clock::duration most) : first_(first), most_(most) {}

  // Counts one more failure, and gives the wait after it.
  Clock::duration Next() { return delay_ = std::clamp(delay_ * 2, first_, most_); }
  // The same, but no less than the server asks for.
  Clock::duration After(const v1::Error& refusal) { return std::max(Next(), RetryAfter(refusal)); }
  void Reset() { delay_ = {}; }

 private:
  Clock::duration first_ = std::chrono::milliseconds(50);
  Clock::duration most_ = std::chrono::seconds(2);
  Clock::duration delay_{};
};

}  // namespace farfield::client
