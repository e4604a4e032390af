#pragma once

// An object or a tile as the fields and keys that edits change one by one.

#include <map>
#include <string>

#include "farfield/v1/world.pb.h"

namespace farfield {

// Each is the bytes of a message that has only that field. One that is unset is left out.
using Fields = std::map<std::string, std::string>;

// An object's position and orbit are one field. Its kind and design are under kNature.
inline constexpr const char* kNature = "nature";
Fields FieldsOf(v1::Object object);
Fields FieldsOf(v1::EditedTile tile);

inline constexpr const char* kOwner = "owner";
// If `field` is a secret that goes with its object, it stays with that owner instead.
void LeaveSecretWithOwner(const std::string& owner_field, std::string& field);

// The bytes of the whole message, with its properties still ByHolder.
std::string Joined(const Fields& fields);

}  // namespace farfield
