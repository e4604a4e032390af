#pragma once

// Writes an area of a surface as a map for the Tiled editor.

#include <map>
#include <string>
#include <vector>

#include "tiled/layout.h"

namespace farfield::tiled {

// In the planet's tiles, on the same turn round it as the area. A tile's middle is at +0.5.
struct Spot {
  double x = 0;
  double y = 0;
};

struct Object {
  // A point has one spot, and a rectangle two: its north-west and south-east corners.
  enum class Shape { kPoint, kRectangle, kPolygon };

  std::string name;
  std::string type;
  Shape shape = Shape::kPoint;
  std::vector<Spot> spots;
  std::map<std::string, std::string> properties;
};

// For the designer and the game to read. An import ignores it.
struct ObjectLayer {
  std::string name;
  // As "#rrggbb".
  std::string colour;
  bool visible = true;
  std::vector<Object> objects;
};

// A picture that the map expects beside it, under this name.
struct Attachment {
  std::string name;
  Image image;
};

// Throws kTooLarge. Call it before the tiles are made.
void CheckExportArea(const surface::Rect& area);

// The map, as TMJ. `tiles` should reach kPictureMargin beyond the source's area. The names of its
// attachments start with `stem`.
std::string ExportMap(const Source& source, const surface::Tiles& tiles,
                      const std::vector<ObjectLayer>& object_layers, const TileSet& tile_set,
                      const std::string& stem);
std::vector<Attachment> ExportAttachments(const TileSet& tile_set, const std::string& stem);

}  // namespace farfield::tiled
