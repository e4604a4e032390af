#pragma once

// One revision of the [surface] table. docs/surfaces.md describes each value.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "encode/recipe.h"
#include "generate/surfaces.h"
#include "generate/terrain/rules.h"
#include "generate/terrain/settings.h"
#include "settings/catalogue_toml.h"

namespace farfield {

class TileSet;

inline constexpr std::string_view kLandmarksKey = "surface.landmarks";

using surface::kFirstExtra;

struct SurfaceSettings {
  SurfaceRecipe Recipe() const { return {generator, version, nature}; }
  GroundRecipe ForLibrary() const {
    return {version, enabled, generator, nature, extra_grounds, extra_covers};
  }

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
