#pragma once

// One revision of the [surface] table. docs/surfaces.md describes each value.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "surface/settings.h"

namespace farfield {

class TileSet;

struct SurfaceSettings {
  // The newest generator of surfaces that this build has.
  static constexpr int kVersion = 1;

  int version = kVersion;
  bool enabled = true;
  surface::Settings generator;
  // A game's own names, for edits to use.
  std::vector<std::string> extra_grounds;
  std::vector<std::string> extra_covers;

  // The content of each file that a setting names, by that setting.
  std::map<std::string, std::string> files;
  // From its file; null for the default.
  std::shared_ptr<const TileSet> tile_set;
};

}  // namespace farfield
