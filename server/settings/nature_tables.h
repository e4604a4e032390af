#pragma once

// A game's [[planet_kind]] and [[biome]] tables. docs/own-planets.md describes each key.

#include "settings/setting_table.h"
#include "settings/surface_settings.h"

namespace farfield {

// They only write. The tables name the game's own grounds and covers, so they are read last.
std::vector<Setting> NatureSettings(SurfaceSettings& settings);
// Each sort of table that the file has takes the place of all those that `settings` had.
void ReadNature(const toml::table& file, SurfaceSettings& settings);

// Throws kInvalidArgument if one of the file's sites asks for a biome that there is not.
void CheckBiomesOfSites(const toml::table& file, const SurfaceSettings& settings,
                        const GameTables& tables);

// Those of one kind of planet, built in or not, as people would write them.
std::string NatureToml(const SurfaceSettings& settings, std::string_view kind);

}  // namespace farfield
