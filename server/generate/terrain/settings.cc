#include "generate/terrain/settings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "core/error.h"

namespace farfield::surface {
namespace {

constexpr int kWidthStep = 1024;

void Check(std::string_view name, double value, double low, double high) {
  if (!(value >= low && value <= high)) {
    throw Error(ErrorCode::kInvalidArgument, "{} is {}, but must be from {} to {}", name, value,
                low, high);
  }
}

}  // namespace

void Validate(const Body& body) {
  Check("radius_earth", body.radius_earth, 0, 1000);
  Check("temperature_k", body.temperature_k, 0, 100000);
  Check("water_share", body.water_share, 0, 1);
  Check("pressure_bar", body.pressure_bar, 0, 1e9);
}

std::span<const SettingRange> SettingRanges() {
  static constexpr auto kRanges = std::to_array<SettingRange>({
      {"earth_width", &Settings::earth_width, kWidthStep, 16384},
      {"max_width", &Settings::max_width, kWidthStep, 16384},
      {"mountain_height", &Settings::mountain_height, 0, 400},
      {"beach_height", &Settings::beach_height, 0, 20},
      {"rock_relief", &Settings::rock_relief, 0.01, 2},
      {"snow_celsius", &Settings::snow_celsius, -100, 50},
      {"sea_ice_celsius", &Settings::sea_ice_celsius, -100, 50},
      {"grass_rain", &Settings::grass_rain, -1, 2},
      {"lava_share", &Settings::lava_share, 0, 0.9},
      {"airless_bar", &Settings::airless_bar, 0, 1},
      {"crater_density", &Settings::crater_density, 0, 1},
      {"river_flow", &Settings::river_flow, 1, 1e9},
      {"max_river_width", &Settings::max_river_width, 2, 14},
      {"meander", &Settings::meander, 0, 8},
      {"fork_chance", &Settings::fork_chance, 0, 0.2},
      {"lake_depth", &Settings::lake_depth, 0.5, 1000},
      {"lake_chance", &Settings::lake_chance, 0, 1},
      {"forest_rain", &Settings::forest_rain, -2, 3},
      {"flowers", &Settings::flowers, 0, 256},
      {"bushes", &Settings::bushes, 0, 256},
      {"boulders", &Settings::boulders, 0, 256},
      {"decoration_tries", &Settings::decoration_tries, 1, 32},
      {"settlement_density", &Settings::settlement_density, 0, 200},
      {"settlement_tries", &Settings::settlement_tries, 1, 64},
      {"settlement_gap", &Settings::settlement_gap, 32, 1024},
      {"hamlet_radius", &Settings::hamlet_radius, 10, 80},
      {"village_radius", &Settings::village_radius, 10, 80},
      {"town_radius", &Settings::town_radius, 10, 80},
      {"large_settlements", &Settings::large_settlements, 0, 100},
      {"large_room", &Settings::large_room, 48, 128},
      {"clearing", &Settings::clearing, 1, 6},
      {"landmark_tries", &Settings::landmark_tries, 1, 64},
      {"factions", &Settings::factions, 1, 8},
  });
  return kRanges;
}

std::optional<Clash> FindClash(const Settings& settings) {
  std::optional<Clash> clash;
  const auto order = [&](std::string_view lesser, int low, std::string_view greater, int high) {
    if (clash || low <= high) return;
    clash = {
        lesser, greater,
        fmt::format("{} is {}, but must be at least {}, which is {}", greater, high, lesser, low)};
  };
  order("earth_width", settings.earth_width, "max_width", settings.max_width);
  order("hamlet_radius", settings.hamlet_radius, "village_radius", settings.village_radius);
  order("village_radius", settings.village_radius, "town_radius", settings.town_radius);
  order("town_radius", settings.town_radius, "large_room", settings.large_room);
  return clash;
}

void Validate(const Settings& settings) {
  for (const SettingRange& range : SettingRanges()) {
    const double value =
        std::visit([&](auto field) -> double { return settings.*field; }, range.field);
    Check(range.name, value, range.least, range.most);
  }
  if (const std::optional<Clash> clash = FindClash(settings))
    throw Error(ErrorCode::kInvalidArgument, "{}", clash->why);
  Validate(settings.landmarks);
}

int WidthOf(const Body& body, const Settings& settings) {
  const double width =
      std::clamp<double>(body.radius_earth * settings.earth_width, kWidthStep, settings.max_width);
  return static_cast<int>(std::ceil(width / kWidthStep)) * kWidthStep;
}

}  // namespace farfield::surface
