#pragma once

// Pictures and meshes of a globe, with its edits. Only a portrait has any shading.

#include <optional>

#include "world/globe.h"

namespace farfield {

// Equirectangular and half as high as wide, with longitude -180 on the left; or of one patch.
Image DrawGlobeMap(const Globe& globe, int width);
Image DrawPatch(const Globe& globe, const PatchAddress& patch, int side);

// A PNG of 16 bits, in which 32768 is height 0 and each step is a metre. It is laid out as those
// are, except that a patch's outermost pixels lie on its edges.
std::string EncodeHeights(const Globe& globe, const std::optional<PatchAddress>& patch, int width);

// Seas and lakes are part of the mesh. Heights are multiplied by `exaggeration`.
std::string EncodeMesh(const Globe& globe, const std::vector<PatchAddress>& patches,
                       double exaggeration = 1);

Image DrawGlobe(const Globe& globe, const LatLon& middle, int side);
// So many of the solid planets nearest to the spawn, with their names and kinds.
Image DrawNearestPlanets(const World& world, int count, int width);

}  // namespace farfield
