#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <array>
#include <vector>
#include "core/coordinates.h"

namespace farfield {

// What each part of a word may be. Consonants and vowels alternate, so a word splits into its parts
// in only one way. They must make at least 2^27 words.
using NameSounds = std::array<std::vector<std::string_view>, 7>;

// Spells a sector as pronounceable words, and reads them back. The first word places it within a
// region of 512^3 sectors, and each later word places that region within a larger one. So
// neighbours share their later words, and names grow longer only far from the origin.
std::string NameOfSector(const NameSounds& sounds, uint64_t seed, const Cell& sector);

// Letter case and extra spaces do not matter. Nothing if no sector has this name.
std::optional<Cell> SectorOfName(const NameSounds& sounds, uint64_t seed, std::string_view name);

}  // namespace farfield
