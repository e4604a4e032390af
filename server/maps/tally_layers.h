#pragma once

// The layers `owners` and `activity`, in space and on the ground. They read the store's tallies, so
// their cost follows the picture and not the log.

#include "draw/surface/city_picture.h"
#include "maps/maps.h"
#include "world/surface.h"

namespace farfield {

inline bool IsTallied(MapLayer layer) {
  return layer == MapLayer::kOwners || layer == MapLayer::kActivity;
}

// These count nothing that is outside the fence. The picture is clear where there is nothing.
Image PaintTallies(const World& world, MapLayer layer, const Slab& slab,
                   const std::optional<Box>& fence);
// Fills in the values, their unit and the owners.
void MeasureTallies(const World& world, MapLayer layer, const Slab& slab,
                    const std::optional<Box>& fence, v1::MapValues& values);

// Over a picture of the surface, which it dims.
void PaintTallies(const Surface& surface, MapLayer layer, const PictureFrame& frame, Image& image);

// Throws kInvalidArgument unless it is one of the two.
MapLayer ParseSurfaceLayer(std::string_view name);

}  // namespace farfield
