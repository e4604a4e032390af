#include "history/undoing_rules.h"

#include <algorithm>
#include <set>

#include "core/hash.h"
#include "edits/properties.h"

namespace farfield {
namespace {

// The changes that still count, of a whole target or of one field.
class Standing {
 public:
  struct Change : TargetChange {
    // Of a field's change that only adds.
    uint64_t delta = 0;
  };

  void Add(Change change, uint64_t hash_after) {
    changes_.push_back(std::move(change));
    if (changes_.back().restores) GoBackTo(hash_after);
  }

  // Takes off the player's own from the end, and gives the first of those. Adds that come before
  // the rest are left to TakeOwnAdds, whose edit needs no quiet moment on a busy counter; but not
  // those of a `whole` target that gets a restore anyway, or that had no edits before them.
  std::optional<TargetChange> TakeOwn(bool whole) {
    std::optional<TargetChange> first;
    while (true) {
      const auto run =
          std::ranges::find(changes_.rbegin(), changes_.rend(), false, &Change::own).base();
      if (run == changes_.end()) return first;
      auto cut = std::ranges::find(run, changes_.end(), false, &Change::only_adds);
      if (whole && (first || cut != changes_.end() || run->hash_before == HashOfState("")))
        cut = run;
      if (cut == changes_.end()) return first;
      first = *cut;
      // As the restore will, so that a second rollback finds nothing more.
      const auto kept = static_cast<size_t>(cut - changes_.begin());
      GoBackTo(first->hash_before);
      changes_.resize(std::min(changes_.size(), kept));
    }
  }

  // Takes the player's own out of the adds at the end, and fills in the one that undoes them.
  // Returns whether that changes anything.
  bool TakeOwnAdds(v1::Add& add) {
    const auto run =
        std::ranges::find(changes_.rbegin(), changes_.rend(), false, &Change::only_adds).base();
    const auto own = std::stable_partition(run, changes_.end(),
                                           [](const Change& change) { return !change.own; });
    if (own == changes_.end()) return false;
    uint64_t delta = 0;
    for (auto change = own; change != changes_.end(); ++change) delta -= change->delta;
    add.set_delta(static_cast<int64_t>(delta));
    v1::Add::Undoing& undoes = *add.mutable_undoes();
    undoes.set_player(*own->author);
    undoes.set_first_sequence(own->sequence);
    undoes.set_last_sequence(changes_.back().sequence);
    undoes.set_clears(own == run && own->hash_before == HashOfState(""));
    changes_.erase(own, changes_.end());
    return delta != 0 || undoes.clears();
  }

  void Forget(const v1::Add::Undoing& undone) {
    std::erase_if(changes_, [&](const Change& change) {
      return change.only_adds && *change.author == undone.player() &&
             change.sequence >= undone.first_sequence() &&
             change.sequence <= undone.last_sequence();
    });
  }

  bool HasOwn() const { return std::ranges::any_of(changes_, &Change::own); }
  bool HasOthers() const { return !std::ranges::all_of(changes_, &Change::own); }
  const std::vector<Change>& changes() const { return changes_; }

 private:
  // Changes that end where they began count for nothing. But a counter often comes back to a value
  // by chance, so adds cancel only among one author's changes, and never with a rollback's own.
  void GoBackTo(uint64_t hash) {
    auto first = changes_.end();
    const std::string* author = nullptr;
    bool adds = false;
    bool mixed = false;
    for (auto change = changes_.end(); change != changes_.begin();) {
      --change;
      adds |= change->additions != nullptr;
      if (!change->restores) {
        mixed |= author != nullptr && author != change->author;
        author = change->author;
      }
      if (adds && (mixed || (change->additions && !change->additions->undoings.empty()))) break;
      if (change->hash_before == hash) first = change;
    }
    changes_.erase(first, changes_.end());
  }

  std::vector<Change> changes_;
};

std::string_view FieldOf(const Fields& fields, const std::string& name) {
  const auto found = fields.find(name);
  return found == fields.end() ? std::string_view() : found->second;
}

// Nothing unless the batch's adds are all that changed the field.
std::optional<uint64_t> DeltaOf(const Additions& additions, const std::string& name,
                                std::string_view before, std::string_view after, bool of_tile) {
  const auto delta = additions.deltas.find(name.substr(1, name.find('\0') - 1));
  if (!name.starts_with('.') || delta == additions.deltas.end()) return std::nullopt;
  const std::optional<int64_t> from = IntegerIn(before, of_tile);
  const std::optional<int64_t> to = IntegerIn(after, of_tile);
  if (!from || !to || static_cast<uint64_t>(*from) + delta->second != static_cast<uint64_t>(*to))
    return std::nullopt;
  return delta->second;
}

void AddByField(const TargetChange& whole, const Fields& before, const Fields& after, bool of_tile,
                std::map<std::string, Standing>& fields) {
  std::set<std::string> names;
  for (const Fields* state : {&before, &after}) {
    for (const auto& [name, bytes] : *state) names.insert(name);
  }
  names.erase(kNature);
  static const Additions kNone;
  const Additions& additions = whole.additions ? *whole.additions : kNone;
  for (const v1::Add& undoing : additions.undoings) {
    const std::string name = '.' + ApartKeyOf(undoing);
    fields[name].Forget(undoing.undoes());
    names.erase(name);
  }
  for (const std::string& name : names) {
    if (FieldOf(before, name) == FieldOf(after, name)) continue;
    const std::optional<uint64_t> delta =
        DeltaOf(additions, name, FieldOf(before, name), FieldOf(after, name), of_tile);
    Standing::Change change{whole, delta.value_or(0)};
    change.hash_before = HashOfState(FieldOf(before, name));
    change.only_adds = delta.has_value();
    if (!delta) change.additions = nullptr;
    fields[name].Add(std::move(change), HashOfState(FieldOf(after, name)));
  }
}

// What a batch added to an object that it made can be taken back, though the object stays.
void AddFirstAdds(const TargetChange& whole, const Fields& made,
                  std::map<std::string, Standing>& fields) {
  for (const auto& [key, delta] : whole.additions->deltas) {
    const std::string prefix = '.' + key + '\0';
    const auto has_key = [&](const auto& field) { return field.first.starts_with(prefix); };
    if (std::ranges::count_if(made, has_key) != 1) continue;
    const auto& [name, value] = *std::ranges::find_if(made, has_key);
    Standing::Change change{whole, delta};
    change.only_adds = true;
    change.hash_before = HashOfState(value);
    if (IntegerIn(value, /*of_tile=*/false)) fields[name].Add(std::move(change), 0);
  }
}

// The changes end in `last`, and the last of them is someone else's, or only adds.
Undone UndoByField(const std::vector<Standing::Change>& changes, const std::string& last,
                   const TargetStates& states) {
  Undone undone;
  std::map<std::string, Standing> fields;
  bool any_own = false;
  bool is_own_making = false;
  std::optional<Fields> state = states.Split(states.Before(changes.front().sequence));
  for (size_t i = 0; i < changes.size(); ++i) {
    const std::optional<Fields> before = std::exchange(
        state,
        states.Split(i + 1 < changes.size() ? states.Before(changes[i + 1].sequence) : last));
    any_own |= changes[i].own;
    if (before && state && states.AreOneThing(*before, *state)) {
      AddByField(changes[i], *before, *state, states.OfTile(), fields);
      continue;
    }
    // Its making or its end cannot be undone in part, and nor can anything before that.
    fields.clear();
    if (!before && state && changes[i].additions) AddFirstAdds(changes[i], *state, fields);
    if (any_own) undone.overtaken_by = *changes.back().author;
    is_own_making = i == 0 && changes[i].own && !before;
  }
  // All that others did to it has been undone.
  if (is_own_making &&
      std::ranges::none_of(fields, [](const auto& field) { return field.second.HasOthers(); }))
    return {.restore = ""};
  const std::string last_owner(state ? FieldOf(*state, kOwner) : "");
  uint64_t owned_since = UINT64_MAX;
  for (auto& [name, standing] : fields) {
    if (const std::optional<TargetChange> first = standing.TakeOwn(/*whole=*/false)) {
      const Fields before = states.Split(states.Before(first->sequence)).value();
      if (FieldOf(before, name) != FieldOf(*state, name)) undone.restore.emplace();
      (*state)[name] = FieldOf(before, name);
      if (name == kOwner && FieldOf(before, name) != last_owner) owned_since = first->sequence;
    }
    if (name.starts_with('.')) {
      if (v1::Add add = UndoingAddFor(name.substr(1)); standing.TakeOwnAdds(add))
        undone.adds.push_back(std::move(add));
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
    standing.Add({changes[i]},
                 i + 1 < changes.size() ? changes[i + 1].hash_before : HashOfState(now));
  const std::optional<TargetChange> first = standing.TakeOwn(/*whole=*/true);
  const std::string last = first ? states.Before(first->sequence) : now;
  Undone undone = standing.HasOwn() ? UndoByField(standing.changes(), last, states) : Undone();
  if (!undone.restore) undone.restore = last;
  undone.has_others_work = standing.HasOwn() && (undone.overtaken_by || !undone.restore->empty());
  if (undone.restore == now) undone.restore.reset();
  return undone;
}

}  // namespace farfield
