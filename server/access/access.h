#pragma once

// What one client may see and do. docs/access.md states the rules.

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include <cmath>
#include <span>
#include <vector>
#include "core/coordinates.h"
#include "edits/actor.h"

namespace farfield {

// Each may do all that the one before it may.
enum class Role { kNone, kRead, kEdit, kAdmin };
inline constexpr std::array<std::string_view, 4> kAccessRoleNames = {"none", "read", "edit",
                                                                     "admin"};

// What a token can be limited to: the bodies of ClientMessage that reach the world, and HTTP's
// maps and bans.
inline constexpr std::array<std::string_view, 21> kRequestKinds = {
    "view",    "edit", "follow", "stars",   "lookup",  "features",    "galaxies",
    "nearest", "sky",  "route",  "scan",    "surface", "settlements", "objects",
    "globe",   "maps", "bans",   "publish", "watch",   "signal",      "locate"};
// Those of them that a token's `presence` can grant or withhold.
inline constexpr auto kPresenceKinds = std::span(kRequestKinds).last<4>();

// What the name of a client with no token starts with, unless it is an admin. No token's player
// may.
inline constexpr std::string_view kAnonymousPrefix = "anonymous:";

// The fastest that an avatar may go, a second.
struct SpeedLimit {
  double ly = HUGE_VAL;
  double metres = HUGE_VAL;
  double tiles = HUGE_VAL;
};

struct Access {
  std::string player;
  Role role = Role::kNone;
  // Since 1970, UTC. 0 exactly if it has no token.
  int64_t expires_ms = 0;
  // 0 if its token does not say.
  int64_t issued_ms = 0;
  // A hash of the secret or key that signed its token; 0 if none did.
  uint64_t signer = 0;
  // Some of kRequestKinds. If unset, all that its role allows.
  std::optional<Words> requests;
  std::optional<Box> region;
  // Why it has a lesser role than other anonymous clients; empty if it has not.
  std::string objection;
  // Each with kGroupPrefix.
  Words groups;
  EditLimits limits;
  // Some of kPresenceKinds. If unset, those that its role has.
  std::optional<Words> presence;
  std::optional<SpeedLimit> speed;

  bool admin() const { return role == Role::kAdmin; }
  // Whether a name is its player's, or one of their groups'.
  bool Is(std::string_view name) const { return name == player || groups.contains(name); }
  bool anonymous() const { return expires_ms == 0; }
  // Whether it is shown the same of the world.
  bool SeesAs(const Access& other) const {
    return admin() == other.admin() && region == other.region && groups == other.groups;
  }
  // Those of its own name and its groups' that are in a set or a map of readers.
  std::vector<std::string_view> NamesAmong(const auto& readers) const {
    std::vector<std::string_view> names;
    if (!player.empty() && readers.contains(player)) names.push_back(player);
    for (const std::string& group : groups) {
      if (readers.contains(group)) names.push_back(group);
    }
    return names;
  }

  // `kind` is one of kRequestKinds. Any other needs only the role kRead.
  bool Allows(std::string_view kind) const { return Obstacle(kind).empty(); }
  // Throws kUnauthenticated if it lacks only a token, and else kForbidden.
  void Require(std::string_view kind) const;

 private:
  std::string Obstacle(std::string_view kind) const;
};

// Whose rate a request counts towards: a token's player's, or else its source's.
inline std::string RateKey(const Access& access, const std::string& source) {
  return access.anonymous() ? std::string(kAnonymousPrefix) + source : access.player;
}

// These throw kInvalidArgument, listing the choices.
Role ParseRole(std::string_view name, Role least);
std::string CheckedRequestKind(std::string_view name);
std::string CheckedPresenceKind(std::string_view name);
std::string CheckedOperation(std::string_view name);

// With kGroupPrefix, which it may have already.
inline std::string GroupNamed(const std::string& name) {
  return name.starts_with(kGroupPrefix) ? name : std::string(kGroupPrefix) + name;
}

// From two corners as "X,Y,Z", or as "X,Y" in a flat world. Throws kInvalidArgument if it is empty.
Box ParseRegion(std::string_view from, std::string_view to);
// Throws kInvalidArgument for one with no depth in a world that has some, since it would hold
// nothing.
void CheckDepth(const Box& region, uint32_t dimensions);

}  // namespace farfield
