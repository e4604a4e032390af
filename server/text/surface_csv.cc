#include "text/surface_csv.h"

#include <fmt/format.h>

#include "text/csv.h"
#include "text/json.h"

namespace farfield {
namespace {

std::string PropertiesCell(const TileProperties& properties, surface::Point at) {
  const auto found = properties.find(at);
  if (found == properties.end()) return "";
  v1::EditedTile holder;
  *holder.mutable_properties() = found->second;
  const std::string json = ToJson(holder);
  const size_t start = json.find(':') + 1;
  return CsvCell(json.substr(start, json.size() - 1 - start));
}

}  // namespace

// A palette's names hold nothing that needs quoting.
void WriteSurfaceCsv(const surface::Tiles& tiles, const v1::Palettes& palettes, bool with_biomes,
                     const TileProperties* properties, std::ostream& out) {
  out << "x,y,height,ground,cover" << (with_biomes ? ",biome" : "")
      << (properties ? ",properties\n" : "\n");
  const surface::Rect& area = tiles.area;
  for (int y = area.y; y < area.bottom() && out; ++y) {
    std::string row;
    for (int x = area.x; x < area.right(); ++x) {
      const size_t i = area.Index(x, y);
      fmt::format_to(std::back_inserter(row), "{},{},{},{},{}", x, y, tiles.height[i],
                     palettes.grounds().at(static_cast<int>(tiles.ground[i])),
                     palettes.covers().at(static_cast<int>(tiles.cover[i])));
      if (with_biomes)
        row += ',' + (palettes.biomes().empty() ? "" : palettes.biomes(tiles.biome[i]).name());
      if (properties) row += ',' + PropertiesCell(*properties, {x, y});
      row += '\n';
    }
    out << row;
  }
}

}  // namespace farfield
