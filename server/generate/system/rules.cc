#include "generate/system/rules.h"

#include "core/rules_of.h"

namespace farfield {
namespace {

SystemRules SystemsOfVersion1() {
  return {.generations = {{{0.002, 0.03, 0.03, 0.08},
                           {0.03, 1, 0.02, 0.12},
                           {1, 10, -0.04, 0.19},
                           {10, 13, -0.7, 0.17}}},
          .halo = {11, 13, -1.55, 0.35},
          .halo_share_of_old = 0.2,
          .any_age = {0.002, 10, 0, 0.12},
          .brown_dwarf_chance = 0.04,
          .remnants = {{0.1, 0.02, 0.0005, 0.0002},
                       {1, 0.1, 0.003, 0.001},
                       {3, 0.1, 0.008, 0.003},
                       {8, 0.02, 0.05, 0.02},
                       {30, 0, 0.04, 0.08}},
          // Raghavan et al. 2010 give the Sun's row; red dwarfs and massive stars keep their
          // partners closer.
          .periods = {{0.1, 3.7, 1.2},
                      {0.4, 4.2, 1.9},
                      {0.8, 5.03, 2.28},
                      {2, 5.03, 2.28},
                      {16, 3.2, 2.3}},
          // Tuned to the census in docs/systems.md.
          .families =
              {
                  {0.08, 0.7, 1.0, 3, 0.1, 0.45, 1, 1},
                  {0.35, 0.87, 3.9, 5, 0.1, 0.6, 4, 1},
                  {0.6, 0.8, 4.4, 6.5, 0.25, 0.65, 7, 1},
                  {1, 0.42, 5, 10, 0.9, 0.7, 11, 1},
                  {1.6, 0.2, 5.5, 12, 0.8, 0.7, 14, 1},
                  {3, 0.05, 6, 15, 0.7, 0.7, 16, 0.8},
                  {8, 0, 6, 15, 0.5, 0.6, 16, 0.2},
                  {20, 0, 6, 15, 0.5, 0.6, 16, 0},
              },
          .temperate_start = {0.1, 0.3},
          // Johnson et al. 2010.
          .giant_chance = 0.07,
          .hot_share = 0.1,
          .cold_swelling = 0.82,
          .flux_swelling = 0.009,
          .most_swelling = 1.15,
          .ring_chances = {0.5, 0.3, 0.02},
          .large_moon_chance = 0.25,
          .any_moon_chance = 0.4,
          .asteroid_belt_chance = 0.45,
          .icy_belt_chance = 0.5,
          .most_comets = 3.5,
          .richness = {
              {55, 35, 30, 5, 12, 0},   // rocky
              {50, 35, 35, 12, 2, 3},   // desert
              {40, 25, 25, 55, 5, 10},  // terran
              {10, 6, 6, 85, 12, 15},   // ocean
              {10, 5, 5, 80, 15, 25},   // ice
              {70, 60, 55, 0, 0, 0},    // lava
              {0, 0, 0, 55, 40, 20},    // sub-Neptune
              {0, 0, 0, 65, 60, 35},    // ice giant
              {0, 0, 0, 25, 85, 10},    // gas giant
              {75, 65, 25, 15, 5, 15},  // asteroid belt
              {12, 8, 3, 80, 12, 45},   // icy belt
              {5, 3, 0, 85, 10, 55},    // comet
          }};
}

SystemRules SystemsOfVersion2() {
  SystemRules rules = SystemsOfVersion1();
  // As Kepler found round stars like the Sun.
  rules.families[3] = {1, 0.29, 6.6, 13, 0.95, 0.7, 11, 1};
  rules.families.insert(rules.families.begin() + 3, {0.8, 0.4, 6, 11, 0.65, 0.68, 9, 1});
  rules.temperate_start = {0.18, 0.33};
  rules.hot_share = 0.08;
  rules.cold_swelling = 0.875;
  rules.flux_swelling = 0.0075;
  rules.most_swelling = 1.3;
  return rules;
}

}  // namespace

const SystemRules& SystemRulesOf(int version) {
  static const std::array<SystemRules, kSystemsVersion> kVersions = {SystemsOfVersion1(),
                                                                     SystemsOfVersion2()};
  return RulesOf<SystemRules>("systems", kVersions, version);
}

}  // namespace farfield
