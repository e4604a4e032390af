#pragma once

// What the writer and the reader of Tiled maps agree on.

#include <array>
#include <cstdint>
#include <string>

#include "draw/surface/tile_set.h"

namespace farfield::tiled {

inline constexpr size_t kMostTiles = size_t{1} << 20;

// Where a map came from. It travels in the map's properties.
struct Source {
  // A digest of what was generated there.
  std::string world;
  std::string planet;
  surface::Rect area;
};

inline constexpr char kWorldProperty[] = "farfield.world";
inline constexpr char kPlanetProperty[] = "farfield.planet";
inline constexpr std::array kAreaProperties = {"farfield.x", "farfield.y", "farfield.width",
                                               "farfield.height"};
// The tiles as the map first showed them, so that an import can tell the designer's changes from a
// border, and from edits made to the world since. It is packed as cells are: a ground and a cover
// for each tile of the area and of the ring round it.
inline constexpr char kOriginalProperty[] = "farfield.original";
inline constexpr int kOriginalCoverShift = 8;
// On a tile set, the name of its Part.
inline constexpr char kPartProperty[] = "farfield.part";

// A layer and the tile set for it. The set holds runs of the complete sheet's pictures.
struct Part {
  struct Run {
    int first = 0;
    int count = 0;
  };

  constexpr int size() const { return runs[0].count + runs[1].count; }
  constexpr int PictureOf(int tile) const {
    return tile < runs[0].count ? runs[0].first + tile : runs[1].first + tile - runs[0].count;
  }
  constexpr int TileOf(int picture) const {
    const int tile = picture - runs[0].first;
    return tile < runs[0].count ? tile : runs[0].count + picture - runs[1].first;
  }

  const char* name;
  int layer_id;
  int columns;
  std::array<Run, 2> runs;
};

inline constexpr Part kGroundPart = {
    "ground",
    1,
    kCompleteSheetColumns,
    {{{0, kCornerPictures},
      {kCornerPictures + kVariantRows * kSheetColumns, kGrounds* kGroundVariants}}}};
// It has a set of its own, in the small sheet's rows, so that nobody hunts for a tree among ten
// thousand shores.
inline constexpr Part kCoverPart = {"cover",
                                    2,
                                    kSheetColumns,
                                    {{{kCornerPictures + kBroadleafRow * kSheetColumns,
                                       (kSheetRows - kBroadleafRow) * kSheetColumns}}}};

// The ground layer needs a column and a row more than the area has.
inline surface::Rect CellsOf(const surface::Rect& area) {
  return {0, 0, area.width + 1, area.height + 1};
}

}  // namespace farfield::tiled
