#pragma once

#include <span>
#include <string>

#include "formats/image.h"
#include "system/system.h"

namespace farfield {

// A chart with a row for each star, and for each pair that has bodies of its own. Its size follows
// what it holds, and a row shows its innermost 24 planets and belts. `names`
// are in the order of System::bodies, as BodyNames gives them.
Image DrawSystem(const System& system, std::span<const std::string> names);

}  // namespace farfield
