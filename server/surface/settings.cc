#include "surface/settings.h"

#include <algorithm>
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

void Validate(const Settings& settings) {
  Check("earth_width", settings.earth_width, kWidthStep, 16384);
  Check("max_width", settings.max_width, settings.earth_width, 16384);
  Check("mountain_height", settings.mountain_height, 0, 400);
  Check("beach_height", settings.beach_height, 0, 20);
  Check("rock_relief", settings.rock_relief, 0.01, 2);
  Check("snow_celsius", settings.snow_celsius, -100, 50);
  Check("sea_ice_celsius", settings.sea_ice_celsius, -100, 50);
  Check("grass_rain", settings.grass_rain, -1, 2);
  Check("lava_share", settings.lava_share, 0, 0.9);
  Check("airless_bar", settings.airless_bar, 0, 1);
  Check("crater_density", settings.crater_density, 0, 1);
  Check("river_flow", settings.river_flow, 1, 1e9);
  Check("max_river_width", settings.max_river_width, 2, 14);
  Check("meander", settings.meander, 0, 8);
  Check("fork_chance", settings.fork_chance, 0, 0.2);
  Check("lake_depth", settings.lake_depth, 0.5, 1000);
  Check("lake_chance", settings.lake_chance, 0, 1);
  Check("forest_rain", settings.forest_rain, -2, 3);
  Check("flowers", settings.flowers, 0, 256);
  Check("bushes", settings.bushes, 0, 256);
  Check("boulders", settings.boulders, 0, 256);
  Check("decoration_tries", settings.decoration_tries, 1, 32);
  Check("settlement_density", settings.settlement_density, 0, 200);
  Check("settlement_tries", settings.settlement_tries, 1, 64);
  Check("settlement_gap", settings.settlement_gap, 32, 1024);
  Check("hamlet_radius", settings.hamlet_radius, 10, 80);
  Check("village_radius", settings.village_radius, settings.hamlet_radius, 80);
  Check("town_radius", settings.town_radius, settings.village_radius, 80);
  Check("large_settlements", settings.large_settlements, 0, 100);
  Check("large_room", settings.large_room, settings.town_radius, 128);
  Check("clearing", settings.clearing, 1, 6);
}

int WidthOf(const Body& body, const Settings& settings) {
  const double width =
      std::clamp<double>(body.radius_earth * settings.earth_width, kWidthStep, settings.max_width);
  return static_cast<int>(std::ceil(width / kWidthStep)) * kWidthStep;
}

}  // namespace farfield::surface
