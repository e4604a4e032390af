#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/coordinates.h"

namespace farfield {

// Who sends a batch, and what they may touch.
struct Actor {
  static Actor Admin(std::string player) { return {.player = std::move(player), .admin = true}; }

  std::string player;
  // An admin may change owned targets and backend properties, act for another player, restore and
  // revise, and has no limit on stored bytes.
  bool admin = false;
  // Every target must lie within it, before and after its edit. What is in a system or on a
  // surface lies where its star does.
  std::optional<Box> region;
  // The most that the player's edits may keep stored; 0 for no limit.
  uint64_t max_stored_bytes = 0;
  // The most that they may add to the disk in a day; 0 for no limit.
  uint64_t max_daily_bytes = 0;
  // The name under which both are counted, if the player's own is only a claim.
  std::string payer;
  // Its batches come from a log, and so already say exactly what they did.
  bool replays = false;
};

}  // namespace farfield
