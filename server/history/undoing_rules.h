#pragma once

// Which of a player's changes to one target can be undone, given who else has changed it since.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <memory>
#include "farfield/v1/edits.pb.h"
#include "history/fields.h"

namespace farfield {

// What one batch added to a target's properties.
struct Additions {
  // By key. They wrap round, as the difference of two values does.
  std::map<std::string, uint64_t> deltas;
  // Those of a rollback, which are not among the deltas.
  std::vector<v1::Add> undoings;
};

// One batch's change to a target.
struct TargetChange {
  // The batch's first.
  uint64_t sequence = 0;
  uint64_t hash_before = 0;
  const std::string* author = nullptr;
  // It is one of those to be undone.
  bool own = false;
  // The batch is a rollback's.
  bool restores = false;
  // It did nothing but add, so it can be undone whatever others have added since.
  bool only_adds = false;
  // Null for none.
  std::shared_ptr<const Additions> additions;
};

// A target's states, each in its stored form, which is empty for no edits.
class TargetStates {
 public:
  virtual ~TargetStates() = default;

  virtual std::string Before(uint64_t sequence) const = 0;
  // Nothing if the target does not exist in that state.
  virtual std::optional<Fields> Split(const std::string& state) const = 0;
  virtual std::string Join(const Fields& fields) const = 0;
  virtual bool OfTile() const { return false; }
  // Otherwise one was destroyed, and the other made under its id.
  virtual bool AreOneThing(const Fields& /*a*/, const Fields& /*b*/) const { return true; }
};

struct Undone {
  // The state without those of the player's changes that can be undone; unset if none can.
  std::optional<std::string> restore;
  // To follow that: they take back the player's adds.
  std::vector<v1::Add> adds;
  // Who has changed a field after the player did, whose change to it therefore stays.
  std::optional<std::string> overtaken_by;
  // Someone else has changed it since the player first did, and that still stands.
  bool has_others_work = false;
};

uint64_t HashOfState(std::string_view state);

// Changes that a rollback has undone do not count, whoever made them.
Undone Undo(const std::vector<TargetChange>& changes, const std::string& now,
            const TargetStates& states);

}  // namespace farfield
