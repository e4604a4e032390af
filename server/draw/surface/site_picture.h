#pragma once

// What players have put on the ground, over a picture of its surface. A game has art of its own for
// its kinds, so these only need to be told apart: a roof for each kind, trimmed in its owner's
// colour.

#include <span>

#include "draw/surface/city_picture.h"
#include "farfield/v1/world.pb.h"

namespace farfield {

// The image must be opaque. Pictures of neighbouring areas join.
void PaintSites(std::span<const v1::Object> objects, const PictureFrame& frame, Image& image);

// A generated site, as a cairn of stones in its kind's colour, which is 0xRRGGBB.
void PaintGroundSite(const v1::Object& site, uint32_t colour, const PictureFrame& frame,
                     Image& image);

}  // namespace farfield
