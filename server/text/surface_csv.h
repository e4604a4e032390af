#pragma once

#include <map>
#include <ostream>

#include "farfield/v1/surface.pb.h"
#include "generate/terrain/tiles.h"

namespace farfield {

using TileProperties = std::map<surface::Point, google::protobuf::Map<std::string, v1::Property>>;

// The columns x, y, height, ground and cover, row by row from the north-west. With `properties`
// there is one more, which holds them as JSON.
void WriteSurfaceCsv(const surface::Tiles& tiles, const v1::Palettes& palettes, bool with_biomes,
                     const TileProperties* properties, std::ostream& out);

}  // namespace farfield
