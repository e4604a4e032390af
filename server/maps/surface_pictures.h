#pragma once

// Pictures of a surface, with its edits.

#include "draw/surface/city_picture.h"
#include "draw/surface/tile_set.h"
#include "farfield/v1/http.pb.h"
#include "world/surface.h"

namespace farfield {

// Shaded relief, with a pixel for each `step` tiles. An edit colours its pixel however small it is.
// These throw as Surface::Read does.
Image DrawOverview(const Surface& surface, const surface::Rect& area, int step,
                   bool border = false);

// `pixels` is the width of a tile, from 1 to TileSet::kMostTilePixels.
Image DrawWithTiles(const Surface& surface, const TileSet& tile_set, const surface::Rect& area,
                    int pixels, bool border = false);

// Of a picture of the area, in which so many pixels show so many tiles.
PictureFrame FrameOf(const Surface& surface, const surface::Rect& area, int pixels, int tiles);

// Paints the cities over such a picture.
void PaintCities(const Surface& surface, Zoning zoning, const surface::Rect& area, int pixels,
                 int tiles, Image& image);

// Of 256 x 256 pixels. Throws kNotFound if the zoom or the row does not exist.
Image DrawPicture(const Surface& surface, const v1::SurfacePicture& picture);

// The sheet of the surface's revision, or else the default in the planet's colours.
std::shared_ptr<const TileSet> TileSetOf(const Surface& surface);

// The area, ringed with a barrier. The same area always gets the same one.
surface::Tiles ReadWithBorder(const Surface& surface, const surface::Rect& area);

}  // namespace farfield
