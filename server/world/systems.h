#pragma once

// The systems of a Cosmos, in the protocol's terms. A star is given as it is now, so its name,
// position and light show; the edits to its other bodies do not.

#include <optional>
#include <string_view>
#include <vector>

#include "formats/system_message.h"
#include "world/cosmos.h"

namespace farfield {

// As it was generated or designed, before any edit but the star's name.
NamedSystem MakeSystem(const Cosmos& cosmos, const v1::Object& star);

v1::System DescribeSystem(const Cosmos& cosmos, const v1::Object& star);
v1::System DescribeSystem(const Cosmos& cosmos, const Star& star);

// For Generated::FindBody.
std::optional<v1::Object> DescribeBody(const Cosmos& cosmos, const v1::Object& star,
                                       std::string_view suffix);

// For an edited object: fills in Object.system if it is a star, and the chunk one of systems.
void AttachSystem(const Cosmos& cosmos, const ChunkKey& key, v1::Object& object);

// FindHome's answer, with ids.
v1::Spawn FindSpawn(const StarField& stars, const SystemSettings& settings);

}  // namespace farfield
