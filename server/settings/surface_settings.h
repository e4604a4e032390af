#pragma once

// One revision of the [surface] table. docs/surfaces.md describes each value.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "generate/surfaces.h"
#include "generate/terrain/rules.h"
#include "generate/terrain/settings.h"
#include "settings/catalogue_toml.h"

namespace farfield {

class TileSet;

inline constexpr std::string_view kLandmarksKey = "surface.landmarks";

// A game's own grounds and covers are numbered from here, which leaves room for those of later
// generators.
inline constexpr int kFirstExtra = 64;

struct SurfaceSettings {
  SurfaceRecipe Recipe() const { return {generator, version, nature}; }

  int version = surface::kVersion;
  bool enabled = true;
  surface::Settings generator;
  // A game's own names, for edits to use.
  std::vector<std::string> extra_grounds;
  std::vector<std::string> extra_covers;
  surface::NatureTables nature;

  // The content of each file that a setting names, by that setting. The catalogue is always
  // here, and whole, so that a new built-in one never moves a stored world's cities.
  std::map<std::string, std::string> files = {
      {std::string(kLandmarksKey), CatalogueToml(generator.landmarks)}};
  // From its file; null for the default.
  std::shared_ptr<const TileSet> tile_set;
};

}  // namespace farfield
