#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "core/coordinates.h"

namespace farfield {

// What a group's name has before it as an owner or a guest. No token's player may start with it.
inline constexpr std::string_view kGroupPrefix = "group:";

using Words = std::set<std::string, std::less<>>;

// What a token lets its player's edits use. Each that is unset sets no limit.
struct EditLimits {
  struct Reach {
    double ly = 0;
    uint32_t tiles = 0;
  };

  std::optional<Words> operations;
  std::optional<Words> kinds;
  std::optional<Words> keys;
  std::optional<Reach> reach;
};

// Where a client's view is.
struct Standpoint {
  std::optional<Position> position;
  // Empty unless it has landed.
  std::string planet;
  int x = 0;
  int y = 0;
  // It is where the client's avatar is instead.
  bool of_avatar = false;
};

// A flat world's region has no depth, and need hold only the sphere's middle slice.
inline bool HoldsSphere(const Box& region, const Position& centre, double radius_ly) {
  Box inner = region.Grown(-radius_ly);
  if (region.high[2] - region.low[2] == 1) {
    inner.low[2] = region.low[2];
    inner.high[2] = region.high[2];
  }
  return inner.Contains(centre);
}

// Who sends a batch, and what they may touch.
struct Actor {
  static Actor Admin(std::string player) { return {.player = std::move(player), .admin = true}; }

  // Whether an owner or a guest is this player, or a group of theirs.
  bool Is(std::string_view name) const {
    return name == (as_player.empty() ? player : as_player) || groups.contains(name);
  }
  bool above_owners() const { return admin && as_player.empty(); }

  std::string player;
  // An admin may change owned targets and backend properties, act for another player, restore and
  // revise, and has no limit on stored bytes.
  bool admin = false;
  // Every target must lie within it, before and after its edit. What is in a system, on a surface
  // or in a container lies where that does.
  std::optional<Box> region;
  // The most that the player's edits may keep stored; 0 for no limit.
  uint64_t max_stored_bytes = 0;
  // The most that they may add to the disk in a day; 0 for no limit.
  uint64_t max_daily_bytes = 0;
  // The name under which both are counted, if the player's own is only a claim.
  std::string payer;
  // Its batches come from a log, and so already say exactly what they did.
  bool replays = false;
  // Each with kGroupPrefix.
  Words groups;
  // These bind an admin too.
  EditLimits limits;
  Standpoint standpoint;
  // If set, owners and claims bind an admin as they would this player, whose `groups` those are.
  std::string as_player;
};

}  // namespace farfield
