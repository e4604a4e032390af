#pragma once

// Surface settings as people write them, and as they are sent and stored.

#include "farfield/v1/surface.pb.h"
#include "settings/setting_table.h"
#include "settings/surface_settings.h"

namespace farfield {

// For a file on this machine: the files that it names are read from beside it.
std::vector<Setting> SurfaceTable(SurfaceSettings& settings);
// After ReadTable. Throws kInvalidArgument for values that contradict each other.
void CheckTogether(const SurfaceSettings& settings, const toml::table& file);

// With every value. A revision's digest is of this text, so by default it names no sort of table
// that it lacks.
v1::SurfaceSettings ToProto(SurfaceSettings settings, bool with_empty_tables = false);
// It may come from the network, so no file is opened. Throws kInvalidArgument.
SurfaceSettings Changed(SurfaceSettings settings, const v1::SurfaceSettings& changes);
// Such as "surface.meander from 4.5 to 6", for each that differs.
std::vector<std::string> Differences(SurfaceSettings kept, SurfaceSettings asked);

v1::Palettes PalettesOf(const SurfaceSettings& settings);

}  // namespace farfield
