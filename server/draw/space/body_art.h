#pragma once

// Portraits of bodies, which vary with their seeds. Light comes from the left.

#include "draw/canvas/canvas.h"
#include "generate/system/body.h"

namespace farfield {

Colour StarColour(double temperature_k);

// Also a remnant or a brown dwarf. Its glow reaches well past `radius`.
void PaintStar(const Body& star, CanvasPoint centre, float radius, Canvas& canvas);

// A planet or a moon, with its air and its rings.
void PaintWorld(const Body& world, CanvasPoint centre, float radius, Canvas& canvas);
// How far that reaches to each side, in radii.
float PaintedReach(const Body& world);

// With its tail pointing away from `star`.
void PaintComet(CanvasPoint head, CanvasPoint star, Canvas& canvas);

}  // namespace farfield
