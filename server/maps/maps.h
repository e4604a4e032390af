#pragma once

// Maps of space, as pictures and as numbers. Any thread may call these.

#include <array>
#include <cstdint>
#include <string_view>

#include "draw/canvas/image.h"
#include "draw/space/slab.h"
#include "farfield/v1/maps.pb.h"
#include "world/world.h"

namespace farfield {

enum class MapLayer {
  kColour,
  kDensity,
  kPopulation,
  kDust,
  kFeatures,
  kOwners,
  kActivity,
  kRealms,
  kSites
};
inline constexpr std::array<std::string_view, 9> kMapLayerNames = {
    "colour", "density", "population", "dust", "features", "owners", "activity", "realms", "sites"};

// Also takes "color". Throws kNotFound, listing the layers.
MapLayer ParseMapLayer(std::string_view name);

// The part of a map to draw, and how finely.
struct MapWindow {
  static constexpr int kMaxZoom = 24;
  static constexpr int kMaxPixels = 4096;

  int width = 256;
  int height = 256;
  // The map is 2^zoom tiles each way, counted from the top left. The picture is centred on this
  // tile, and is as wide as it.
  int zoom = 0;
  int64_t x = 0;
  int64_t y = 0;
  // Owners and activity outside it are left out.
  std::optional<Box> fence;
};

// These throw an Error, at once, for a wrong query or window, or one that would take too long. What
// they give depends on their arguments, the world's id and epoch, and its head() alone.
Slab SlabOf(const World& world, MapLayer layer, const v1::MapQuery& query, const MapWindow& window);
Image DrawMap(const World& world, MapLayer layer, const v1::MapQuery& query,
              const MapWindow& window);
v1::MapValues MapValues(const World& world, MapLayer layer, const v1::MapQuery& query,
                        const MapWindow& window);

// With no values yet.
v1::MapValues ValuesOver(const Slab& slab);

}  // namespace farfield
