#pragma once

// Between the generator's systems and the protocol's.

#include <span>
#include <string>
#include <vector>

#include "farfield/v1/world.pb.h"
#include "formats/system_text.h"
#include "system/system.h"

namespace farfield {

// `names` and `orbiters` are as SystemTree takes them.
struct NamedSystem {
  System system;
  std::vector<std::string> names;
  std::vector<Orbiter> orbiters;
};

// Leaves out the id and the name.
v1::Body ToProto(const System& system, const Body& body, const std::string& star_id);
// `star` gives the id and the position.
v1::System ToProto(const NamedSystem& named, const v1::Object& star);

// For printing and drawing. It must have passed CheckSystem. Throws kMalformed.
NamedSystem FromProto(const v1::System& message);

// The same values as ToJsonWithLists gives, several times faster.
std::string SystemJson(const v1::System& system);

enum class SystemFormat { kJson, kTree };
// Ends with a newline. The JSON is one line, and has every list, even an empty one.
std::string SystemText(const v1::System& system, SystemFormat format);
std::string SystemPng(const v1::System& system);

}  // namespace farfield
