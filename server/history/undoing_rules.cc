#include "history/undoing_rules.h"

#include <algorithm>
#include <set>

#include "core/hash.h"

namespace farfield {
namespace {

// The changes that still count, of a whole target or of one field.
class Standing {
 public:
  void Add(const TargetChange& change, uint64_t hash_after) {
    changes_.push_back(change);
    if (change.restores) GoBackTo(hash_after);
  }

  // Takes off the player's own from the end, and gives the first of those.
  std::optional<TargetChange> TakeOwn() {
    std::optional<TargetChange> first;
    while (!changes_.empty() && changes_.back().own) {
      for (; !changes_.empty() && changes_.back().own; changes_.pop_back()) first = changes_.back();
      // As the restore will, so that a second rollback finds nothing more.
      GoBackTo(first->hash_before);
    }
    return first;
  }

  bool HasOwn() const { return std::ranges::any_of(changes_, &TargetChange::own); }
  const std::vector<TargetChange>& changes() const { return changes_; }

 private:
  // Changes that end where they began count for nothing.
  void GoBackTo(uint64_t hash) {
    changes_.erase(std::ranges::find(changes_, hash, &TargetChange::hash_before), changes_.end());
  }

  std::vector<TargetChange> changes_;
};

std::string_view FieldOf(const Fields& fields, const std::string& name) {
  const auto found = fields.find(name);
  return found == fields.end() ? std::string_view() : found->second;
}

void AddByField(TargetChange change, const Fields& before, const Fields& after,
                std::map<std::string, Standing>& fields) {
  std::set<std::string> names;
  for (const Fields* state : {&before, &after}) {
    for (const auto& [name, bytes] : *state) names.insert(name);
  }
  names.erase(kNature);
  for (const std::string& name : names) {
    if (FieldOf(before, name) == FieldOf(after, name)) continue;
    change.hash_before = HashOfState(FieldOf(before, name));
    fields[name].Add(change, HashOfState(FieldOf(after, name)));
  }
}

// The changes end in `last`, and the last of them is someone else's.
Undone UndoByField(const std::vector<TargetChange>& changes, const std::string& last,
                   const TargetStates& states) {
  Undone undone;
  std::map<std::string, Standing> fields;
  bool any_own = false;
  std::optional<Fields> state = states.Split(states.Before(changes.front().sequence));
  for (size_t i = 0; i < changes.size(); ++i) {
    const std::optional<Fields> before = std::exchange(
        state,
        states.Split(i + 1 < changes.size() ? states.Before(changes[i + 1].sequence) : last));
    any_own |= changes[i].own;
    if (before && state && states.AreOneThing(*before, *state)) {
      AddByField(changes[i], *before, *state, fields);
      continue;
    }
    // Its making or its end cannot be undone in part, and nor can anything before that.
    fields.clear();
    if (any_own) undone.overtaken_by = *changes.back().author;
  }
  const std::string last_owner(state ? FieldOf(*state, kOwner) : "");
  uint64_t owned_since = UINT64_MAX;
  for (auto& [name, standing] : fields) {
    if (const std::optional<TargetChange> first = standing.TakeOwn()) {
      const Fields before = states.Split(states.Before(first->sequence)).value();
      if (FieldOf(before, name) != FieldOf(*state, name)) undone.restore.emplace();
      (*state)[name] = FieldOf(before, name);
      if (name == kOwner && FieldOf(before, name) != last_owner) owned_since = first->sequence;
    }
    if (standing.HasOwn()) undone.overtaken_by = *standing.changes().back().author;
  }
  // Whoever gets the object back must not get what was written for its later owner.
  for (const auto& [name, standing] : fields) {
    if (!standing.changes().empty() && standing.changes().back().sequence > owned_since &&
        name.starts_with('.'))
      LeaveSecretWithOwner(last_owner, (*state)[name]);
  }
  if (undone.restore) undone.restore = states.Join(*state);
  return undone;
}

}  // namespace

uint64_t HashOfState(std::string_view state) { return Hash(0, state); }

Undone Undo(const std::vector<TargetChange>& changes, const std::string& now,
            const TargetStates& states) {
  Standing standing;
  for (size_t i = 0; i < changes.size(); ++i)
    standing.Add(changes[i],
                 i + 1 < changes.size() ? changes[i + 1].hash_before : HashOfState(now));
  const std::optional<TargetChange> first = standing.TakeOwn();
  const std::string last = first ? states.Before(first->sequence) : now;
  Undone undone = standing.HasOwn() ? UndoByField(standing.changes(), last, states) : Undone();
  if (!undone.restore) undone.restore = last;
  undone.has_others_work = standing.HasOwn() && (undone.overtaken_by || !undone.restore->empty());
  if (undone.restore == now) undone.restore.reset();
  return undone;
}

}  // namespace farfield
