#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/sphere.h"
#include "draw/canvas/image.h"
#include "farfield/v1/globe.pb.h"
#include "generate/planet/globe.h"
#include "world/surface.h"

namespace farfield {

// A planet or moon as a sphere, with its edits as they are at each call. It keeps no planet in
// memory, and must not outlive the world.
class Globe {
 public:
  struct Point {
    float height_m;
    // As in v1::GlobePatch.
    float water_m;
    Rgba colour;
    surface::Ground ground;
    surface::Cover cover;
    uint8_t biome;
  };

  // `planet` is as in GlobeQuery. It makes nothing, so it is quick. Throws as FindSurface does.
  Globe(const World& world, const std::string& planet);

  const v1::Globe& description() const { return description_; }
  // Null for a giant.
  const FoundSurface* surface() const { return found_ ? &*found_ : nullptr; }
  const World& world() const { return world_; }
  // Where to look at it from, to see the most: its wonder, or both its day and its night.
  LatLon BestSide() const;

  // Throws kInvalidArgument.
  std::vector<PatchAddress> PatchesFor(const v1::Viewer& viewer) const;
  v1::GlobePatch Patch(const PatchAddress& address) const;
  // With `finished` they must lie close together, and it waits for the planet's towns and roads.
  std::vector<Point> At(std::span<const Vec3> directions, bool finished) const;

 private:
  Surface Open(bool finished) const;

  const World& world_;
  v1::Globe description_;
  std::optional<FoundSurface> found_;
  std::optional<surface::Giant> giant_;
};

// Throws kInvalidArgument unless there is such a patch.
PatchAddress AddressOf(const v1::PatchKey& key);
v1::PatchKey ToProto(const PatchAddress& address);

}  // namespace farfield
