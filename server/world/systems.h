#pragma once

// The systems of a GeneratedWorld, in the protocol's terms. A star is given as it is now, so its
// name, position and light show; the edits to its other bodies do not. A whole system has what the
// game's tables add.

#include <optional>
#include <string_view>
#include <vector>

#include "wire/content/system_message.h"
#include "world/generated_world.h"

namespace farfield {

// As it was generated or designed, before any edit but the star's name.
NamedSystem MakeSystem(const GeneratedWorld& generated_world, const v1::Object& star);

v1::System DescribeSystem(const GeneratedWorld& generated_world, const v1::Object& star);
v1::System DescribeSystem(const GeneratedWorld& generated_world, const Star& star);

// For Generated::FindBody.
std::optional<v1::Object> DescribeBody(const GeneratedWorld& generated_world,
                                       const v1::Object& star, std::string_view suffix);

// The same for a site in orbit.
std::optional<v1::Object> DescribeSiteInOrbit(const Generator& generator, const v1::Object& star,
                                              std::string_view id);
// One of a system's bodies or sites, as an object of its own.
v1::Object MemberAsObject(const v1::System& system, v1::Body body);

// For an edited object: fills in Object.system if it is a star, and the chunk one of systems.
void AttachSystem(const GeneratedWorld& generated_world, const ChunkKey& key, v1::Object& object);

}  // namespace farfield
