#pragma once

#include <string>
#include <vector>

#include "generate/system/system.h"

namespace farfield {

// Something that a game has put in orbit.
struct Orbiter {
  // Indexes System::bodies.
  int parent;
  std::string id;
  std::string name;
  std::string kind;
  Orbit orbit;
};

struct NamedSystem {
  System system;
  // In the order of System::bodies.
  std::vector<std::string> names;
  std::vector<Orbiter> orbiters;
};

}  // namespace farfield
