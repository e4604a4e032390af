#pragma once

// Systems and their bodies, as system.proto has them.

#include "encode/given.h"

namespace farfield {

// A Body with no id or name.
std::string EncodeBody(const System& system, const Body& body, const std::string& star_id);
std::string EncodeBody(const OrbitingSite& site, const NamedSystem& named,
                       const std::string& star_id, Hidden hidden);

// What a System takes from its star.
struct SystemHead {
  std::string id, name;
  std::array<std::string, 3> position;
  std::string_view realm;
};
std::string EncodeSystem(const SystemHead& head, const NamedSystem& named,
                         const SystemExtras& extras, Hidden hidden);

}  // namespace farfield
