#pragma once

#include <functional>
#include <optional>

#include "generate/galaxy/star_field.h"

namespace farfield {

// The single G dwarf nearest to the home galaxy's spawn site that `suits`, or nothing if the world
// is too thin to have one within thousands of light years.
std::optional<Star> FindSpawnStar(const StarField& stars,
                                  const std::function<bool(const Star&)>& suits);

}  // namespace farfield
