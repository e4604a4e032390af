#pragma once

// Systems and their bodies, with every edit applied.

#include <optional>
#include <string_view>

#include "world/world.h"

namespace farfield {

// Adds its edited bodies, and the created objects in orbit.
v1::System WithMembers(const World& world, v1::System system);
// Of a star that exists, as it is now.
v1::System ScanStar(const World& world, const v1::Object& star);

// Nothing for an id that is not a body's. A body is `gone` for as long as its star is.
std::optional<v1::Object> FindBodyWithId(const World& world, std::string_view id);

}  // namespace farfield
