#pragma once

// A city's zones, markers and names, over a picture of its surface.

#include <array>
#include <string_view>

#include "draw/canvas/image.h"
#include "farfield/v1/surface.pb.h"
#include "generate/terrain/tiles.h"

namespace farfield {

// What the colours of the districts show. With kPlain there are only markers and names.
enum class Zoning { kOff, kPlain, kKind, kFaction };
inline constexpr auto kZoningNames =
    std::to_array<std::string_view>({"off", "plain", "kind", "faction"});

// A name reaches up to this many pixels from its place.
inline constexpr int kLabelReach = 128;

struct PictureFrame {
  // The tile in the picture's north-west corner.
  surface::Point corner;
  // So many pixels show so many tiles. One of the two is 1.
  int pixels = 1;
  int tiles = 1;
  int planet_width = 0;
};

// The image must be opaque. Pictures of neighbouring areas join.
void PaintCity(const v1::Settlement& city, Zoning zoning, const PictureFrame& frame, Image& image);

}  // namespace farfield
