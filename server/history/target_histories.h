#pragma once

// Who has changed the objects and tiles that one player has, read from the log and the past states.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "edits/generated.h"
#include "history/undoing_rules.h"
#include "store/sql.h"
#include "wire/surfaces.h"

namespace farfield {

// For one rollback: each change to an object or a tile, by anyone, from the player's first on.
inline constexpr size_t kUsualMostChanges = 2'000'000;

// What has happened to one target since the player first changed it.
struct TargetHistory : Undone {
  // As it is now.
  uint64_t revision = 0;
  // For a target on a surface.
  std::string planet;
  uint32_t surface_revision = 0;
};

struct TargetHistories {
  std::map<std::string, TargetHistory> objects;
  std::map<TileAddress, TargetHistory> tiles;
  // The created objects that the player took out of existence.
  std::set<std::string> erased;
};

// Call it inside a snapshot. Changes that a Restore has undone do not count, whoever made them.
// Throws kCompacted if edits since then are no longer in the log, and kTooLarge past the limit.
TargetHistories ReadHistories(Sql& db, const Generated& generated, const std::string& player,
                              int64_t since_ms, size_t max_steps);

// Throws kCompacted unless the log holds every edit from this time on.
void CheckLogReaches(Sql& db, int64_t since_ms);

}  // namespace farfield
