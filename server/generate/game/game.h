#pragma once

// What one revision of a game's tables adds to the generated world.

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "generate/galaxy/name_styles.h"
#include "generate/game/site_field.h"
#include "generate/game/traits.h"

namespace farfield {

struct SpaceSite {
  const SiteField* field;
  Position position;
};

struct OrbitingSite {
  // What follows the star's id in its own.
  std::string Suffix(const System& system) const;
  // After the name that its body has.
  std::string Name(std::string_view body_name) const;

  const SiteRule* rule;
  // These index System::bodies: the one that its rule picked, and the one that it goes round, which
  // for a belt is the belt's own parent.
  int body, parent;
  // From 1, among the `count` of its kind at that body.
  int number, count;
  // For its properties.
  uint64_t seed;
  Orbit orbit;
};

// What the game adds to a generated system.
struct SystemExtras {
  // By body.
  std::vector<Gift> gifts;
  std::vector<OrbitingSite> sites;
};

// Any thread may use it.
class Game {
 public:
  // `stars` and `styles` must outlive it. Throws kInvalidArgument.
  Game(const StarField& stars, const NameStyles& styles, const Position& spawn, GameTables tables);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  const GameTables& tables() const { return tables_; }
  const Realms& realms() const { return realms_; }
  const Traits& traits() const { return traits_; }
  const std::deque<SiteField>& site_fields() const { return site_fields_; }
  // Each rule of sites in orbit, and its chooser.
  const std::vector<std::pair<const SiteRule*, Chooser>>& orbiters() const { return orbiters_; }
  // The same for those on the ground.
  const std::vector<std::pair<const SiteRule*, Chooser>>& grounded() const { return grounded_; }
  bool has_hidden() const { return has_hidden_; }
  bool adds_to_systems() const { return !tables_.traits.empty() || !orbiters_.empty(); }

  // Empty for none.
  std::string_view RealmAt(const Position& position) const;

  // `subject` is a generated star that knows its system. It is left with the `marks`.
  SystemExtras ExtrasOf(Subject& subject, std::vector<Marks>& marks) const;
  SystemExtras ExtrasOf(const Star& star, const System& system) const;

  static std::string Id(const SpaceSite& site);
  std::string Name(const SpaceSite& site) const;
  // For its properties.
  static uint64_t SeedOf(const SpaceSite& site);
  std::optional<SpaceSite> SiteWithId(std::string_view id) const;
  std::optional<SpaceSite> SiteNamed(std::string_view name) const;

 private:
  AddressNames SiteNames(const SiteField& field, const NameStyle& style) const;

  const NameStyles& styles_;
  const GameTables tables_;
  Realms realms_;
  Traits traits_;
  std::deque<SiteField> site_fields_;
  // By the rule's place in the tables.
  std::vector<NamePiece> titles_;
  std::vector<std::pair<const SiteRule*, Chooser>> orbiters_;
  std::vector<std::pair<const SiteRule*, Chooser>> grounded_;
  bool has_hidden_;
};

}  // namespace farfield
