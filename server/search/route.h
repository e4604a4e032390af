#pragma once

#include <vector>

#include "search/jump_graph.h"

namespace farfield {

// Unless one jump is enough.
inline constexpr double kMaxJumpLy = 4000;

struct FoundRoute {
  enum class Outcome { kFound, kStartCutOff, kGoalCutOff, kGaveUp };

  Outcome outcome = Outcome::kGaveUp;
  // From the start to the goal, if it was found.
  std::vector<Position> stops;
  // If an end is cut off: how many other stars can be reached from it.
  size_t reachable = 0;
};

// Finds any route, and then the shortest that A* can find with a bounded amount of work. Throws
// kTooLarge at once if the ends are too many jumps apart for `max_stars`, or the jump is too long.
FoundRoute FindRoute(const StarField& stars, const StarSource& source, const Position& start,
                     const Position& goal, double jump_ly, double max_stars);

}  // namespace farfield
