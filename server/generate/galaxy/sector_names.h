#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/coordinates.h"

namespace farfield {

// Spells a sector as pronounceable words, and reads them back. The first word places it within a
// region of 512^3 sectors, and each later word places that region within a larger one. So
// neighbours share their later words, and names grow longer only far from the origin.
std::string NameOfSector(uint64_t seed, const Cell& sector);

// Letter case and extra spaces do not matter. Nothing if no sector has this name.
std::optional<Cell> SectorOfName(uint64_t seed, std::string_view name);

}  // namespace farfield
