#pragma once

// A game's own realms, traits and sites. docs/own-galaxy.md describes each value.
//
// Each draws from a hash stream that its name picks, and may refer only to what an earlier revision
// or its own has. So a revision, which only appends, moves nothing.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "generate/galaxy/realms.h"
#include "generate/game/secret.h"
#include "generate/scatter/heatmap.h"

namespace farfield {

// Of each of the three.
inline constexpr size_t kMostRules = 256;

using PropertyValue = std::variant<bool, int64_t, double, std::string>;

struct PropertyRule {
  // Both ends are included.
  template <typename Number>
  struct Range {
    Number least, most;
  };
  using Choices = std::vector<std::string>;

  // `seed` is that of the object and its rule.
  PropertyValue Draw(uint64_t seed) const;

  std::string key;
  // From players.
  bool hidden = false;
  std::variant<PropertyValue, Range<int64_t>, Range<double>, Choices> value;
  // From the secret seed, if it is hidden.
  std::optional<Secret> secret;
};

struct TraitRule {
  std::string name;
  std::string where;
  double chance = 1;
  // Its label is then a hidden flag, and all its properties are hidden.
  bool hidden = false;
  std::vector<PropertyRule> properties;
  int revision = 1;
  // As Condition::picks_bodies says of `where`.
  bool picks_bodies = false;
  // As a property's.
  std::optional<Secret> secret;
};

enum class SitePlace { kSpace, kOrbit, kGround };
inline constexpr std::array<std::string_view, 3> kSitePlaces = {"space", "orbit", "ground"};

struct SiteRule {
  std::string kind;
  SitePlace place = SitePlace::kSpace;
  std::string title;
  uint32_t colour = 0;
  std::string where;
  std::vector<PropertyRule> properties;
  int revision = 1;

  // In space, and on the ground for each million tiles.
  double density = 0;
  double min_distance_ly = 0;
  // Empty, "stars", "arms", a kind of feature, a realm, or the name of the file that `map` is from.
  std::string follow;
  std::shared_ptr<const Heatmap> map;
  // Of that file.
  uint64_t map_digest = 0;
  double height_ly = 1000;

  // In orbit, and on the ground for each planet.
  double chance = 1;
  PropertyRule::Range<int64_t> count{1, 1};

  // On the ground. `prefer` is empty, or a field of tiles with "-" before it for its lowest.
  int tries = 8;
  int size = 1;
  std::string prefer;
};

struct GameTables {
  bool HasHidden() const;

  int revision = 1;
  // Each is in the order of revisions.
  std::vector<RealmRule> realms;
  std::vector<TraitRule> traits;
  std::vector<SiteRule> sites;
};

}  // namespace farfield
