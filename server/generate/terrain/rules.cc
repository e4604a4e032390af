#include "generate/terrain/rules.h"

#include <array>

#include "core/rules_of.h"

namespace farfield::surface {
namespace {

TerrainRules TerrainOfVersion1() {
  return {.warp = {6, 2, 0.45F},
          .continents = {4, 3, 0.58F},
          .belts = {6, 3, 0.4F},
          .ranges = {9, 1, 1},
          .showers = {8, 4, 0.55F},
          .warmth = {11, 3, 0.6F},
          .warp_reach = 0.045F,
          .patch = {100, 5, 0.72F},
          .grain = {26, 3, 0.55F},
          .ridges = {170, 5, 0.5F},
          .dunes = {22, 1, 1},
          .coast_strength = 0.19F,
          .coast_gain = 0.53F,
          .plain_height = 110,
          .dune_height = 9,
          .airless_mountains = 0.45,
          .most_sea = 0.985,
          .lowlands = 0.3,
          .equator_warmth = 16,
          .polar_chill = 25,
          .polar_deepening = 30,
          .warmth_noise = 8,
          .lapse = 0.17F,
          .lava_rain = 0.4,
          .desert_rain = 0.2,
          .dry_rain = 0.5,
          .shower_rain = 0.55F,
          .sinking_dryness = 0.2F,
          .inland_dryness = 0.4F};
}

TerrainRules TerrainOfVersion2() {
  TerrainRules rules = TerrainOfVersion1();
  rules.from_causes = rules.tends_waters = true;
  rules.plain_height = 85;
  rules.equator_warmth = 14;
  rules.polar_chill = 20;
  rules.polar_deepening = 70;
  rules.warmth_noise = 6;
  rules.shower_rain = 0.3F;
  rules.sinking_dryness = 0.24F;
  rules.inland_dryness = 0.75F;
  return rules;
}

}  // namespace

const TerrainRules& TerrainRulesOf(int version) {
  static const std::array<TerrainRules, kVersion> kVersions = {TerrainOfVersion1(),
                                                               TerrainOfVersion2()};
  return RulesOf<TerrainRules>("surfaces", kVersions, version);
}

}  // namespace farfield::surface
