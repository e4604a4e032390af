#pragma once

// Everything that a surface depends on.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "generate/terrain/landmarks.h"

namespace farfield::surface {

enum class BodyKind { kRocky, kOcean, kIce, kDesert, kLava };

// A solid planet or moon.
struct Body {
  uint64_t seed = 0;
  BodyKind kind = BodyKind::kRocky;
  double radius_earth = 1;
  double temperature_k = 288;
  // The share of tiles that are water or ice. A lava world ignores it.
  double water_share = 0.65;
  double pressure_bar = 1;
  bool life = true;
};

// docs/surfaces.md explains each. Lengths are in tiles, and rain runs from about 0 to 1.
struct Settings {
  int earth_width = 8192;
  int max_width = 12288;

  double mountain_height = 170;
  double beach_height = 0.9;
  double rock_relief = 0.27;
  double snow_celsius = -8;
  double sea_ice_celsius = -11;
  double grass_rain = 0.3;
  double lava_share = 0.22;
  double airless_bar = 0.006;
  double crater_density = 0.55;

  double river_flow = 1.8;
  double max_river_width = 9;
  double meander = 4.5;
  double fork_chance = 0.025;
  double lake_depth = 2.5;
  double lake_chance = 0.45;

  double forest_rain = 0.6;
  // For each 1,024 tiles.
  int flowers = 26;
  int bushes = 10;
  int boulders = 7;
  int decoration_tries = 6;

  // For each million tiles of land that can be lived on.
  double settlement_density = 55;
  int settlement_tries = 5;
  int settlement_gap = 56;
  int hamlet_radius = 13;
  int village_radius = 21;
  int town_radius = 32;
  // On a planet of `earth_width`, and in proportion to the area on others.
  int large_settlements = 24;
  int large_room = 128;
  int clearing = 2;

  int landmark_tries = 12;
  int factions = 5;
  Catalogue landmarks = DefaultCatalogue();

  bool operator==(const Settings&) const = default;
};

// A row here makes a field a key of the [surface] table.
struct SettingRange {
  std::string_view name;
  std::variant<int Settings::*, double Settings::*> field;
  double least;
  double most;
};
std::span<const SettingRange> SettingRanges();

// Two settings that are in the wrong order.
struct Clash {
  std::string_view lesser;
  std::string_view greater;
  std::string why;
};
std::optional<Clash> FindClash(const Settings& settings);

// These throw kInvalidArgument, naming the field and its range.
void Validate(const Body& body);
void Validate(const Settings& settings);

// A planet's width in tiles, a multiple of 1,024. Its height is half of that.
int WidthOf(const Body& body, const Settings& settings);

}  // namespace farfield::surface
