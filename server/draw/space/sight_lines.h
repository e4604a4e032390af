#pragma once

// Follows lines of sight from one place through one galaxy, a vector of them at a time.

#include <array>
#include <span>

#include "core/column.h"
#include "generate/galaxy/features.h"
#include "generate/galaxy/galaxy.h"

namespace farfield {

// Neighbours in the list should be neighbours in the sky.
struct SightLines {
  size_t count = 0;
  // Of length 1, along the world's axes.
  std::array<Column<float>, 3> direction;
  // In red, green and blue: the light so far, and the share of any from behind that gets through.
  std::array<Column<float>, 3> seen;
  std::array<Column<float>, 3> clear;
};

// A dust cloud, a nebula or a void.
struct Cloud {
  const Feature* feature;
  // From the eye.
  std::array<float, 3> centre_ly;
};

// Adds the galaxy's light behind what each line has seen, and its dust. `eye_ly` is from its
// centre.
void Trace(const Galaxy& galaxy, const Vec3& eye_ly, std::span<const Cloud> clouds,
           SightLines& lines);

}  // namespace farfield
