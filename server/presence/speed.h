#pragma once

// Holds avatars to their tokens' speeds. It remembers a player for a while after they leave, or
// leaving would be a way to jump.

#include <absl/container/flat_hash_map.h>

#include <string>

#include "presence/entity.h"

namespace farfield::presence {

class SpeedCheck {
 public:
  explicit SpeedCheck(const v1::Clock& clock) : clock_(clock) {}

  // Throws kForbidden, and notes nothing, unless the player can have got there by now.
  void Travel(const std::string& player, const SpeedLimit& limit, const Draft& to,
              const AccountPtr& account, int64_t now_ms);
  // An admin has put their avatar there.
  void Place(const std::string& player, const Draft& at, const AccountPtr& account, int64_t now_ms);
  void Sweep(int64_t now_ms);
  bool empty() const { return trips_.empty(); }

 private:
  struct Stop {
    AnchorPtr anchor;
    // Its time is the server's own.
    Pose pose;
  };
  struct Trip {
    Stop last;
    // Where it last was in each system and on each surface, so that leaving and coming back is no
    // short cut. The latest is last.
    std::vector<Stop> realms;
    // Time in hand, for messages that come in a bunch.
    double spare_seconds = 0;
    Hold hold;
  };

  double SecondsBetween(const Stop& from, const Stop& to, const SpeedLimit& limit) const;
  void Note(const std::string& player, Stop stop, double spare_seconds, const AccountPtr& account);

  const v1::Clock& clock_;
  absl::flat_hash_map<std::string, Trip> trips_;
};

}  // namespace farfield::presence
