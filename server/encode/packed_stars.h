#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "generate/generator.h"

namespace farfield {

// Puts a chunk's stars in the order in which they travel: the coolest first. Like stars are then
// neighbours, and their differences are small.
void SortForPacking(StarBatch& stars, StarMarks& marks, bool with_realms);

// StarColumns.packed, from its first seven columns in that order.
std::string PackColumns(const std::array<std::span<const uint32_t>, 7>& columns);

}  // namespace farfield
