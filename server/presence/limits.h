#pragma once

// docs/presence.md states the same numbers.

#include <cstddef>
#include <cstdint>

namespace farfield::presence {

struct Limits {
  // For each player who is not an admin; 0 for no limit.
  uint32_t publishes_per_second = 200;
  uint32_t signals_per_second = 20;
};

// For one player, or one could fill all of another's sight.
inline constexpr uint32_t kMostPublished = 8;
// For one connection.
inline constexpr uint32_t kMostWatched = 256;
inline constexpr uint32_t kMostForAdmin = 20'000;

inline constexpr size_t kMostWordBytes = 64;
inline constexpr size_t kMostStateBytes = 256;
inline constexpr size_t kMostSignalBytes = 1024;
inline constexpr double kMostRangeLy = 500;
// In any frame's unit: of a speed, a tolerance, and a position anywhere but in space.
inline constexpr double kMostUnits = 1e16;
inline constexpr uint32_t kMostHz = 50;
inline constexpr uint32_t kMostLocated = 1000;

// How often watchers choose whom they see. They all measure at the same moments, so that they can
// share an index.
inline constexpr int64_t kRankingMs = 200;
// One that is in sight counts as this many times nearer than it is.
inline constexpr double kMargin = 1.25;
// How long an entity outlives its connection, or the last word from its node.
inline constexpr int64_t kGraceMs = 3000;
// How long a signal waits for a watcher's next tick.
inline constexpr int64_t kSignalMs = 2000;

}  // namespace farfield::presence
