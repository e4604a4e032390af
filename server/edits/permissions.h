#pragma once

// Who may make an edit. docs/edits.md states the rules. They only ever refuse. What a role changes
// in an edit's effect is in Edit.sent_as, so the log replays without knowing anyone's.

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "edits/actor.h"
#include "edits/operations.h"
#include "edits/properties.h"

namespace farfield {

// Its calls throw kForbidden, with messages that tell nothing of a hidden property's value or size.
class Permissions {
 public:
  // The world as the batch has left it so far.
  struct View {
    // Empty for nobody.
    std::function<std::string(std::string_view id)> owner;
    // The edited objects that are part of this one, or in orbit round it or its parts.
    std::function<std::vector<v1::Object>(const std::string& id)> within;
  };

  Permissions(const Actor& actor, View view) : actor_(actor), view_(std::move(view)) {}

  // What needs no stored state.
  static void CheckBatch(const Actor& actor, const v1::EditBatch& batch);

  // `located` is the target, or the planet that it is on. Nothing passes.
  void CheckRegion(const std::optional<v1::Object>& located) const;
  bool admin() const { return actor_.admin; }
  bool HasOwner(std::string_view id) const { return !view_.owner(id).empty(); }
  // Its own owner, or else that of the nearest whole that it is part of.
  void CheckOwner(std::string_view id) const;
  // Before an edit of an object that exists.
  void CheckEdit(const v1::Edit& edit, const Target& target, const v1::Spawn& spawn) const;
  // For something that ceases to exist, or is made anew, with `lost` backend properties.
  void CheckLoss(std::string_view id, bool lost) const;
  // Throws kTooLarge.
  void CheckStoredBytes(int64_t before, int64_t after) const;

 private:
  const Actor& actor_;
  View view_;
};

}  // namespace farfield
