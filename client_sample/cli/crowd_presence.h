#pragma once

// The part of a pilot that is seen, and sees others.

#include <cstdint>
#include <vector>

#include "core/random.h"
#include "farfield/v1/stream.pb.h"
#include "wire/motion.h"

namespace farfield::client {

struct PresenceResult {
  uint64_t updates = 0;
  uint64_t bytes = 0;
  uint64_t entered = 0;
  // By whole milliseconds, from a move's own time to its arrival. The last counts all that are
  // older.
  std::vector<uint64_t> ages = std::vector<uint64_t>(10'000);
};

// It circles in a plane of its own, so its velocity and facing change with every update.
class Weaver {
 public:
  Weaver(Random& random, int dimensions, double speed_ly_per_second);

  // About a centre that drifts.
  void Describe(const Position& centre, const Vec3& drift, int64_t time_ms, v1::Entity& to) const;
  // Throws kMalformed.
  void Hear(const v1::Nearby& nearby, int64_t now_ms, PresenceResult& result);

 private:
  // Two radii at a right angle.
  Vec3 first_;
  Vec3 second_;
  double radians_per_second_;
  double phase_;
  // By slot.
  std::vector<Motion> seen_;
};

}  // namespace farfield::client
