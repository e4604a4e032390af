// Files that are imported into a stored world.

#include <nlohmann/json.hpp>

#include "draw/surface/tile_set.h"
#include "history/log_file.h"
#include "maps/tiled_maps.h"
#include "tests/fuzz/conversations.h"
#include "world/surface.h"

namespace farfield {
namespace {

Texts LogFiles() {
  for (const std::string& talk : Conversations()) Converse(talk);
  std::string file;
  ExportLog(*SharedRig().world.edits(), 0, [&](std::string_view text) { file += text; });
  return {file};
}

void ImportLogFile(std::string_view text) {
  const std::string file = ScratchFile("log", text);
  CheckLogFile(file);
  StoredWorld copy(kFuzzedWorld);
  copy.committer.reset();
  ImportLog(file, *copy.store, copy.world.generated());
}

Texts ExportedMaps() {
  const World& world = SharedRig().world;
  const Surface surface(world, FindSurface(world, world.info().spawn().planet()));
  auto map = nlohmann::json::parse(
      ExportTiledMap(surface, TileSet::Default(), {10, 200, 3, 2}, /*border=*/false, "map"));
  // An import reads none of these, and they are nearly all of the bytes.
  for (auto& set : map["tilesets"]) {
    for (const char* key : {"wangsets", "tiles"}) set.erase(key);
  }
  return {map.dump()};
}

void ImportMapFile(std::string_view text) {
  PlanMapImport(SharedRig().world, tiled::ReadMapFile(ScratchFile("map.tmj", text)));
}

}  // namespace

std::vector<FuzzTarget> WorldFileTargets() {
  return {{"log", LogFiles, ImportLogFile}, {"map", ExportedMaps, ImportMapFile}};
}

}  // namespace farfield
