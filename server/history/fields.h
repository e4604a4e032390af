#pragma once

// An object or a tile as the fields and keys that edits change one by one.

#include <map>
#include <string>

#include <optional>
#include "farfield/v1/world.pb.h"

namespace farfield {

// Each is the bytes of a message that has only that field. One that is unset is left out.
using Fields = std::map<std::string, std::string>;

// Where an object is, in any form, is one field. A property's is a dot and its key in ByHolder.
// Its kind and design are under kNature.
inline constexpr const char* kNature = "nature";
Fields FieldsOf(v1::Object object);
Fields FieldsOf(v1::EditedTile tile);

inline constexpr const char* kOwner = "owner";
// If `field` is a secret that goes with its object, it stays with that owner instead.
void LeaveSecretWithOwner(const std::string& owner_field, std::string& field);

// Of a property's field: 0 if it is unset, and nothing if it is of another type.
std::optional<int64_t> IntegerIn(std::string_view field, bool of_tile);

// The bytes of the whole message, with its properties still ByHolder.
std::string Joined(const Fields& fields);

}  // namespace farfield
