#include "edits/properties.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>
#include "core/error.h"

namespace farfield {
namespace {

// In the order in which admins are shown them.
enum class Holder { kBackend, kAdmins, kObject, kKeeper };
using Slot = std::pair<Holder, std::string>;
using Values = std::map<Slot, v1::Property>;

const Slot kBackendSlot{Holder::kBackend, ""};
const Slot kObjectSlot{Holder::kObject, ""};

Slot KeptBy(std::string_view keeper) {
  return {keeper.empty() ? Holder::kAdmins : Holder::kKeeper, std::string(keeper)};
}

Slot SlotOf(const v1::Property& value) {
  return IsBackend(value)     ? kBackendSlot
         : value.has_keeper() ? KeptBy(value.keeper())
                              : kObjectSlot;
}

// For an add that names its value exactly.
Slot SlotOf(const v1::Add& add) {
  if (add.visibility() == v1::VISIBILITY_BACKEND) return kBackendSlot;
  return add.undoes().has_keeper() ? KeptBy(add.undoes().keeper()) : kObjectSlot;
}

std::string Apart(const std::string& key, const Slot& slot) {
  return key + '\0' + std::to_string(static_cast<int>(slot.first)) + slot.second;
}

void Put(v1::Property value, Values& values) {
  const Slot slot = SlotOf(value);
  values[slot] = std::move(value);
}

Values Unstacked(v1::Property held) {
  Values values;
  for (v1::Property& value : *held.mutable_shadowed()) Put(std::move(value), values);
  held.clear_shadowed();
  Put(std::move(held), values);
  return values;
}

v1::Property Stacked(Values values) {
  v1::Property held = std::move(values.extract(values.begin()).mapped());
  for (auto& [slot, value] : values) *held.add_shadowed() = std::move(value);
  return held;
}

// A secret that went with its object stays with `keeper` instead.
void Detach(std::string_view keeper, Values& values) {
  const auto found = values.find(kObjectSlot);
  if (found == values.end() || found->second.visibility() != v1::VISIBILITY_OWNER) return;
  v1::Property value = std::move(values.extract(found).mapped());
  value.set_keeper(std::string(keeper));
  Put(std::move(value), values);
}

void Attach(std::string_view keeper, Values& values) {
  auto kept = values.extract(KeptBy(keeper));
  if (kept.empty()) return;
  kept.mapped().clear_keeper();
  Put(std::move(kept.mapped()), values);
}

// Where to look, in order, for the value that a write of this one replaces, or that a clear
// removes. A player's own secret comes last or not at all, so that nobody can catch what is meant
// for another.
std::vector<Slot> Reached(const PropertyWriter& writer, const v1::Property* written,
                          const Values& values) {
  const bool for_player = writer.sent_as != v1::SENT_AS_UNSPECIFIED && !writer.author.empty();
  const bool is_secret = written && written->visibility() == v1::VISIBILITY_OWNER;
  const bool by_player = writer.sent_as == v1::SENT_AS_PLAYER;
  if (!by_player && is_secret && written->has_keeper()) return {};
  std::vector<Slot> slots;
  if (!by_player && !(for_player && is_secret)) slots = {kBackendSlot, KeptBy("")};
  if (for_player && !(written && IsBackend(*written))) slots.push_back(KeptBy(writer.author));
  slots.push_back(kObjectSlot);
  if (!by_player && !for_player && !written && !values.empty())
    slots.push_back(values.begin()->first);
  return slots;
}

std::optional<v1::Property> TakeShown(const PropertyWriter& writer, const v1::Property* written,
                                      Values& values) {
  for (const Slot& slot : Reached(writer, written, values)) {
    if (auto taken = values.extract(slot)) return std::move(taken.mapped());
  }
  return std::nullopt;
}

// With no value, it clears the key.
void Write(const std::string& key, const v1::Property* written, const PropertyWriter& writer,
           std::string_view owner, Properties& properties) {
  const auto held = properties.find(key);
  Values values = held == properties.end() ? Values() : Unstacked(std::move(held->second));
  const bool by_player = writer.sent_as == v1::SENT_AS_PLAYER;
  if (by_player && owner.empty()) Detach("", values);
  const std::optional<v1::Property> before = TakeShown(writer, written, values);
  if (written) {
    v1::Property value = *written;
    if (by_player) value.clear_keeper();
    if (value.visibility() == v1::VISIBILITY_UNSPECIFIED && before) {
      value.set_visibility(before->visibility());
      if (before->has_keeper()) value.set_keeper(before->keeper());
    } else if (value.visibility() == v1::VISIBILITY_OWNER && !value.has_keeper() && owner.empty() &&
               writer.sent_as != v1::SENT_AS_UNSPECIFIED) {
      value.set_keeper(std::string(writer.author));
    }
    Put(std::move(value), values);
  }
  if (values.empty()) {
    properties.erase(key);
  } else {
    properties[key] = Stacked(std::move(values));
  }
}

// `before` is null for none.
int64_t Sum(const v1::Add& add, const v1::Property* before) {
  if (before && !before->has_integer())
    throw Error(ErrorCode::kConflict, "the property {} is not an integer", Quoted(add.key()));
  const int64_t base = before ? before->integer() : 0;
  const int64_t least = add.has_min() ? add.min() : INT64_MIN;
  const int64_t most = add.has_max() ? add.max() : INT64_MAX;
  const __int128 sum = __int128{base} + add.delta();
  if (sum >= least && sum <= most) return static_cast<int64_t>(sum);
  throw Error(ErrorCode::kConflict, "{} is {}, and adding {} would leave it {} {}",
              Quoted(add.key()), base, add.delta(), sum < least ? "below" : "above",
              sum < least ? least : most);
}

}  // namespace

int64_t AddTo(const v1::Add& add, const PropertyWriter& writer, std::string_view owner,
              Properties& properties) {
  const auto held = properties.find(add.key());
  Values values = held == properties.end() ? Values() : Unstacked(held->second);
  v1::Property sum;
  sum.set_visibility(add.visibility());
  if (!add.has_undoes() && !IsBackend(sum)) {
    if (writer.sent_as == v1::SENT_AS_PLAYER && owner.empty()) Detach("", values);
    const std::optional<v1::Property> before = TakeShown(writer, &sum, values);
    sum.set_integer(Sum(add, before ? &*before : nullptr));
    Write(add.key(), &sum, writer, owner, properties);
    return sum.integer();
  }
  auto before = values.extract(SlotOf(add));
  if (!before && add.has_undoes())
    throw Error(ErrorCode::kConflict, "the property {} has been cleared", Quoted(add.key()));
  if (before) sum = before.mapped();
  const int64_t value = Sum(add, before ? &sum : nullptr);
  sum.set_integer(value);
  if (value != 0 || !add.undoes().clears()) Put(std::move(sum), values);
  if (values.empty()) {
    properties.erase(add.key());
  } else {
    properties[add.key()] = Stacked(std::move(values));
  }
  return value;
}

void SetProperties(const v1::SetProperties& change, const PropertyWriter& writer,
                   std::string_view owner, Properties& properties) {
  for (const auto& [key, value] : change.set()) Write(key, &value, writer, owner, properties);
  for (const std::string& key : change.clear()) Write(key, nullptr, writer, owner, properties);
}

void SetOwner(const std::string& owner, const PropertyWriter& writer, v1::Object& object) {
  const bool by_player = writer.sent_as == v1::SENT_AS_PLAYER;
  const bool has_author = writer.sent_as != v1::SENT_AS_UNSPECIFIED && !writer.author.empty();
  for (auto& [key, held] : *object.mutable_properties()) {
    Values values = Unstacked(std::move(held));
    const bool claims = by_player && object.owner().empty();
    const bool releases = has_author && owner.empty();
    if (claims || releases) Detach(object.owner(), values);
    if (!owner.empty() && has_author) Attach(writer.author, values);
    if (!owner.empty() && !by_player) Attach("", values);
    held = Stacked(std::move(values));
  }
  if (owner != object.owner()) object.clear_guests();
  object.set_owner(owner);
}

const v1::Property* ShownTo(std::string_view player, const Words& groups, std::string_view owner,
                            const v1::Property& held) {
  const v1::Property* shown = nullptr;
  for (int i = -1; i < held.shadowed_size(); ++i) {
    const v1::Property& value = i < 0 ? held : held.shadowed(i);
    if (value.visibility() == v1::VISIBILITY_UNSPECIFIED) shown = &value;
    if (value.visibility() != v1::VISIBILITY_OWNER || player.empty()) continue;
    if (value.has_keeper() && value.keeper() == player) return &value;
    // What a group has given up comes last, since its members' edits do not reach that.
    if (value.has_keeper() ? !shown && groups.contains(value.keeper())
                           : owner == player || groups.contains(owner))
      shown = &value;
  }
  return shown;
}

void AddMissing(const Properties& given, Properties& properties) {
  for (const auto& [key, value] : given) {
    const auto held = properties.find(key);
    Values values = held == properties.end() ? Values() : Unstacked(std::move(held->second));
    values.try_emplace(SlotOf(value), value);
    properties[key] = Stacked(std::move(values));
  }
}

void Restack(v1::Property& held) { held = Stacked(Unstacked(std::move(held))); }

size_t CountBackend(const Properties& properties) {
  return std::count_if(properties.begin(), properties.end(),
                       [](const auto& entry) { return IsBackend(entry.second); });
}

void KeepBackend(Properties& properties) {
  for (auto entry = properties.begin(); entry != properties.end();) {
    entry->second.clear_shadowed();
    entry = IsBackend(entry->second) ? std::next(entry) : properties.erase(entry);
  }
}

size_t BytesApart(const Properties& properties, bool backends) {
  size_t bytes = 0;
  // A map takes the same room in an Object and in an EditedTile.
  v1::EditedTile one;
  for (const auto& [key, held] : properties) {
    one.clear_properties();
    for (auto& [slot, value] : Unstacked(held)) {
      if (IsBackend(value) != backends) continue;
      (*one.mutable_properties())[key] = std::move(value);
      bytes += one.ByteSizeLong();
    }
  }
  return bytes;
}

Properties ByHolder(const Properties& properties) {
  Properties apart;
  for (const auto& [key, held] : properties) {
    for (auto& [slot, value] : Unstacked(held)) apart[Apart(key, slot)] = std::move(value);
  }
  return apart;
}

Properties ByKey(const Properties& apart) {
  // In order, since a later value takes an earlier one's place.
  std::map<std::string, Values> keys;
  for (const auto& [key, value] : std::map<std::string, v1::Property>(apart.begin(), apart.end()))
    Put(value, keys[key.substr(0, key.find('\0'))]);
  Properties properties;
  for (auto& [key, values] : keys) properties[key] = Stacked(std::move(values));
  return properties;
}

v1::Add UndoingAddFor(std::string_view apart) {
  const size_t end = apart.find('\0');
  const auto holder = static_cast<Holder>(apart[end + 1] - '0');
  v1::Add add;
  add.set_key(std::string(apart.substr(0, end)));
  v1::Add::Undoing& undoes = *add.mutable_undoes();
  if (holder == Holder::kBackend) {
    add.set_visibility(v1::VISIBILITY_BACKEND);
  } else if (holder != Holder::kObject) {
    undoes.set_keeper(std::string(apart.substr(end + 2)));
  }
  return add;
}

std::string ApartKeyOf(const v1::Add& undoing) { return Apart(undoing.key(), SlotOf(undoing)); }

}  // namespace farfield
