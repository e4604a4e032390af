#pragma once

// Who holds what, and where things happen, as spots over a map at any scale.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "draw/canvas/canvas.h"

namespace farfield {

// Bright, and the same on every map.
Colour ColourOfOwner(std::string_view owner);

// In pixels.
struct Blot {
  CanvasPoint centre;
  // Half its width and its height.
  CanvasPoint reach;
  bool square = false;
  // Empty for edits.
  std::string_view owner;
  int64_t count = 1;
};

// For each pixel, row by row: the owner's blot that lies on top, or null. A smaller one covers a
// larger, and of two alike the one with the greater count does.
std::vector<const Blot*> TopBlots(std::span<const Blot> blots, int width, int height);

// These are clear where there is nothing.
Image PaintOwners(std::span<const Blot> blots, int width, int height);
Image PaintDots(std::span<const Blot> blots, const Colour& colour, int width, int height);
Image PaintHeat(std::span<const Blot> blots, int width, int height);

}  // namespace farfield
