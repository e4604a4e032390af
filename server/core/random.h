#pragma once

#include <cmath>
#include <cstdint>

#include "core/hash.h"
#include "core/portable_math.h"

namespace farfield {

// The ends for Random::LogBetween. Keeping one spares a logarithm at each draw.
struct LogRange {
  LogRange(double from, double to) : low(from), log_ratio(Log(to / from)) {}

  double low;
  double log_ratio;
};

// A stream of draws for one purpose. Make one draw in each statement, since C++ leaves the order
// of a function's arguments open.
class Random {
 public:
  explicit Random(uint64_t seed) : seed_(seed) {}

  uint64_t Bits() { return Hash(seed_, count_++); }
  // In [0, 1).
  double Unit() { return UnitInterval(Bits()); }
  double Between(double low, double high) { return low + (high - low) * Unit(); }
  // Each decade is as likely as any other.
  double LogBetween(double low, double high) { return LogBetween({low, high}); }
  double LogBetween(const LogRange& range) { return range.low * Exp(range.log_ratio * Unit()); }
  // In [0, count).
  int Below(int count) { return static_cast<int>((Bits() >> 32) * count >> 32); }
  bool Chance(double chance) { return Unit() < chance; }
  // Bell-shaped, with mean 0 and deviation 1, and never past 3.5.
  double Bell() {
    const uint64_t bits = Bits();
    const uint64_t sum =
        (bits & 0xffff) + (bits >> 16 & 0xffff) + (bits >> 32 & 0xffff) + (bits >> 48);
    return (static_cast<double>(sum) - 131070) * (std::sqrt(3.0) / 65536);
  }

 private:
  uint64_t seed_;
  uint64_t count_ = 0;
};

}  // namespace farfield
