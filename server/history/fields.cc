#include "history/fields.h"

#include <algorithm>
#include <array>
#include "edits/properties.h"
#include "store/sql.h"

namespace farfield {
namespace {

std::string GroupOf(const std::string& name) {
  if (name == "kind" || name == "design") return kNature;
  if (name == "elevation" || name == "raised") return "height";
  constexpr auto kPlacing = std::to_array<std::string_view>(
      {"x", "y", "z", "star", "body", "site", "place", "inside", "radius_ly"});
  return std::ranges::count(kPlacing, name) > 0 ? "position" : name;
}

template <typename State>
Fields Split(State state) {
  Fields fields;
  for (const auto& [key, value] : ByHolder(state.properties())) {
    State one;
    (*one.mutable_properties())[key] = value;
    fields['.' + key] = StableBytes(one);
  }
  state.clear_properties();
  std::vector<const google::protobuf::FieldDescriptor*> present;
  State::GetReflection()->ListFields(state, &present);
  for (const google::protobuf::FieldDescriptor* field : present) {
    State one;
    State::GetReflection()->SwapFields(&state, &one, {field});
    fields[GroupOf(std::string(field->name()))] += StableBytes(one);
  }
  return fields;
}

}  // namespace

Fields FieldsOf(v1::Object object) { return Split(std::move(object)); }
Fields FieldsOf(v1::EditedTile tile) { return Split(std::move(tile)); }

void LeaveSecretWithOwner(const std::string& owner_field, std::string& field) {
  v1::Object owned;
  v1::Object one;
  if (!owned.ParseFromString(owner_field) || !one.ParseFromString(field)) return;
  for (auto& [key, value] : *one.mutable_properties()) {
    if (value.visibility() == v1::VISIBILITY_OWNER && !value.has_keeper())
      value.set_keeper(owned.owner());
  }
  field = StableBytes(one);
}

std::optional<int64_t> IntegerIn(std::string_view field, bool of_tile) {
  const auto integer = [&](auto state) -> std::optional<int64_t> {
    state.ParseFromArray(field.data(), static_cast<int>(field.size()));
    if (state.properties().empty()) return 0;
    const v1::Property& value = state.properties().begin()->second;
    return value.has_integer() ? std::optional(value.integer()) : std::nullopt;
  };
  return of_tile ? integer(v1::EditedTile()) : integer(v1::Object());
}

std::string Joined(const Fields& fields) {
  std::string bytes;
  for (const auto& [name, field] : fields) bytes += field;
  return bytes;
}

}  // namespace farfield
