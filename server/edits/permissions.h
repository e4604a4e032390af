#pragma once

// Who may make an edit. docs/edits.md states the rules. They only ever refuse. What a role changes
// in an edit's effect is in Edit.sent_as, so the log replays without knowing anyone's.

#include <optional>
#include <string_view>

#include "edits/actor.h"
#include "edits/properties.h"
#include "edits/targets.h"

namespace farfield {

// Its calls throw kForbidden, with messages that tell nothing of a hidden property's value or size.
class Permissions {
 public:
  Permissions(const Actor& actor, Targets& targets) : actor_(actor), targets_(targets) {}

  // Moves EditBatch.as_player and its groups, which are not logged, to the actor.
  static void TakeOnPlayer(Actor& actor, v1::EditBatch& batch);
  static void CheckAuthor(const Actor& actor, const v1::EditBatch& batch);
  // What else needs no stored state.
  static void CheckBatch(const Actor& actor, const v1::EditBatch& batch);

  bool above_owners() const { return actor_.above_owners(); }

  // Whether it exists and is in the actor's region, outside which nothing does.
  bool Sees(const std::optional<v1::Object>& object) const;
  // Throws kNotFound if the actor has a region, and this is not in it.
  void HideIfOutside(std::string_view id) const;
  // For where an edit has put something.
  void CheckRegion(std::string_view id, const Whereabouts& where) const;
  // With `whole`, all of its tiles must be within reach, and otherwise one.
  void CheckReach(std::string_view id, const Whereabouts& where, bool whole) const;
  bool has_reach() const { return actor_.limits.reach.has_value(); }

  // It, or else the nearest whole or container of it, that has an owner. Null if none has.
  const v1::Object* Owned(std::string_view id) const;
  // To change it, the actor must be that owner.
  void CheckOwner(std::string_view id) const;
  // To put something on it, in it or round it, a guest of that owner's will do too. Returns whether
  // there is an owner.
  bool CheckLeave(std::string_view id) const;
  // To put something at a place, or to claim a sphere, the actor needs leave of the claims there.
  void CheckClaims(const Position& centre, double radius_ly, std::string_view except) const;

  // Before an edit of an object that exists.
  void CheckEdit(const v1::Edit& edit, const Target& target, const v1::Spawn& spawn) const;
  void CheckKind(std::string_view kind) const;
  // Before all but the backend's are wiped from what could be generated again.
  void CheckWipe(const Properties& properties) const;
  // For something that ceases to exist, or is made anew, with `lost` backend properties.
  void CheckLoss(std::string_view id, bool lost) const;
  // Throws kTooLarge.
  void CheckStoredBytes(int64_t before, int64_t after) const;

 private:
  const Actor& actor_;
  Targets& targets_;
};

}  // namespace farfield
