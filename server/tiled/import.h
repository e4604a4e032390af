#pragma once

// Finds what a designer has changed in a map that ExportMap wrote.

#include <optional>
#include <string>
#include <vector>

#include "tiled/file.h"
#include "tiled/layout.h"

namespace farfield::tiled {

// At least one of the two is set.
struct TileChange {
  // On the planet's first turn.
  surface::Point at;
  std::optional<surface::Ground> ground;
  std::optional<surface::Cover> cover;

  bool operator==(const TileChange&) const = default;
};

struct Changes {
  // Along the rows.
  std::vector<TileChange> tiles;
  // Layers that the designer added and then hid, which are left out.
  std::vector<std::string> hidden_layers;
};

// Throws kInvalidArgument if the map is not an export, or has lost a property.
Source SourceOf(const MapFile& map);

// A ground picture whose corners have changed sets all four, whatever its unchanged neighbours
// show. Throws kInvalidArgument, naming the cells, if changed pictures disagree, ground is erased,
// or a picture is unknown or on the wrong layer.
Changes ChangesOf(const MapFile& map, int planet_width);

}  // namespace farfield::tiled
