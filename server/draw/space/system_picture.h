#pragma once

#include <span>
#include <string>

#include "draw/canvas/image.h"
#include "farfield/v1/system.pb.h"
#include "generate/system/system.h"

namespace farfield {

// A chart with a row for each star, and for each pair that has bodies of its own. Its size follows
// what it holds, and a row shows its innermost 24 planets and belts. `names`
// are in the order of System::bodies, as BodyNames gives them.
Image DrawSystem(const System& system, std::span<const std::string> names);

std::string SystemPng(const v1::System& system);

}  // namespace farfield
