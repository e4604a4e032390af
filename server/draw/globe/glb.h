#pragma once

// Patches of a globe as a binary glTF 2.0 file.

#include <string>
#include <vector>

#include "core/sphere.h"
#include "draw/canvas/image.h"

namespace farfield {

struct PatchMesh {
  PatchAddress address;
  // For each sample: its distance from the centre, in metres, and its colour.
  std::vector<double> radii_m;
  std::vector<Rgba> colours;
};

// A node for each, in metres from the body's centre. As in all glTF, +y is up: that is north, and
// +x is longitude 0.
std::string EncodeGlb(const std::vector<PatchMesh>& patches);

}  // namespace farfield
