#pragma once

// What a world is generated from. docs/settings.md describes each value.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "generate/generator.h"
#include "settings/galaxy_tables.h"
#include "settings/surface_settings.h"

namespace farfield {

struct WorldSettings : GeneratorSettings {
  // Since 1970, UTC. This is noon on 1 January 2000, for which real orbits are published.
  int64_t clock_epoch_ms = 946'728'000'000;
  double clock_rate = 1;
  // The first revision.
  SurfaceSettings surface;
  // What galaxy.heatmap was decoded from.
  std::string heatmap_png;
  // What `tables` is stored as.
  v1::GalaxyTables first_tables;
};

// What a user asked for. The seed wins over the file's.
struct SettingsRequest {
  std::optional<std::filesystem::path> file;
  std::optional<std::string> seed;
  // The file's [surface] table is for a new revision, so it need not agree with the newest.
  bool revises_surfaces = false;
  // The same for its realms, traits and sites.
  bool revises_galaxy = false;
};

// For a new world. Errors name the file, line and key.
WorldSettings ResolveSettings(const SettingsRequest& request);

// Every value but those that name files, a line for each.
std::string SettingsToml(WorldSettings settings);

// For WorldRecord::settings: every value, so that new defaults never move the world.
std::string StoreSettings(const WorldSettings& settings);

// `newest`, with the request's [surface] table on top. Errors name the file, line and key.
SurfaceSettings RequestedSurface(const SurfaceSettings& newest, const SettingsRequest& request);

// `newest`, with those of the request's realms, traits and sites that it lacks. Throws as Revised
// does.
RevisedTables RequestedTables(const WorldSettings& world, const GameTables& newest,
                              const SurfaceSettings& surface, const SettingsRequest& request);

// For a stored world, leaving aside what a revision may change. Throws kConflict, naming the
// setting, if the request gives one another value, and kUnsupported if a newer version made the
// world.
WorldSettings RestoreSettings(const std::string& stored, const SettingsRequest& request);

}  // namespace farfield
