#pragma once

// A surface's round trip through the Tiled editor.

#include <string>
#include <vector>

#include "farfield/v1/edits.pb.h"
#include "tiled/file.h"
#include "world/surface.h"

namespace farfield {

class TileSet;

// The area with its edits, as tiled::ExportMap writes it. Throws as Surface::Read does.
std::string ExportTiledMap(const Surface& surface, const TileSet& tile_set,
                           const surface::Rect& area, bool border, const std::string& stem);

struct MapImport {
  std::string planet;
  // It has no edits if the world already has all that the designer changed.
  v1::EditBatch batch;
  size_t tiles = 0;
  std::vector<std::string> hidden_layers;
};

// Throws kConflict for a map of another world, kTooLarge for more changes than a batch holds, and
// what tiled::ChangesOf does.
MapImport PlanMapImport(const World& world, const tiled::MapFile& map);

}  // namespace farfield
