#include "generate/settlements/rules.h"

#include "core/rules_of.h"
#include "generate/terrain/rules.h"

namespace farfield::surface {
namespace {

SettlementRules SettlementsOfVersion1() {
  return {
      .road_costs = {0, 70, 60, 7, 6, 3, 3},
      .garden_rows = {0, 0, 0, 1, 3},
      .cottages = {{"house", "house"}, {3, 3}, {4, 3}, Cover::kNone},
      .houses = {{"house", "house"}, {3, 3}, {5, 4}, Cover::kNone},
      .flats = {{"flats", "shop"}, {3, 4}, {6, 5}, Cover::kPaving},
      .shops = {{"shop", "inn"}, {3, 3}, {5, 5}, Cover::kPaving},
      .offices = {{"office", "shop"}, {4, 5}, {7, 7}, Cover::kPaving},
      .halls = {{"office", "hall"}, {5, 4}, {7, 6}, Cover::kPaving},
      .works = {{"factory", "warehouse"}, {5, 4}, {7, 6}, Cover::kYard},
      .stems = {"Alder",  "Anchor", "Ash",     "Barley", "Beacon",  "Bell",    "Birch",  "Bramble",
                "Candle", "Cedar",  "Chalk",   "Cinder", "Clover",  "Comet",   "Copper", "Crane",
                "Ember",  "Falcon", "Fern",    "Flint",  "Fox",     "Garnet",  "Hazel",  "Heron",
                "Holly",  "Iron",   "Juniper", "Kiln",   "Lantern", "Lark",    "Linden", "Maple",
                "Meteor", "Oak",    "Orchard", "Otter",  "Pepper",  "Pilgrim", "Quarry", "Raven",
                "Rowan",  "Salt",   "Slate",   "Swan",   "Thistle", "Tinker",  "Willow", "Wren"},
      .endings = {{{"Row", "Heights", "End", "Terrace"},
                   {"Market", "Cross", "Exchange", "Arcade"},
                   {"Works", "Yards", "Mills", "Forge"},
                   {"Square", "Court", "Circle", "Close"},
                   {"Park", "Gardens", "Green", "Common"},
                   {"Wood", "Grove", "Forest", "Copse"},
                   {"Crag", "Ridge", "Tor", "Fell"},
                   {"River", "Water", "Brook", "Reach"},
                   {"Lake", "Mere", "Pool", "Tarn"},
                   {"Bay", "Sound", "Roads", "Cove"}}},
      .colours = {{"Crimson", 0xd83848},
                  {"Azure", 0x3070e0},
                  {"Golden", 0xf0c020},
                  {"Violet", 0x9050d0},
                  {"Jade", 0x18a878},
                  {"Amber", 0xf08020},
                  {"Rose", 0xf078b8},
                  {"Ivory", 0xf0ecdc}},
      .bodies = {"League", "Guild", "Compact", "Syndicate", "Order", "Union", "Company", "Assembly",
                 "Watch"}};
}

SettlementRules SettlementsOfVersion2() {
  SettlementRules rules = SettlementsOfVersion1();
  rules.follows_naming = rules.squares_bridges = rules.leaves_commons = true;
  rules.corridor = 8;
  rules.road_guess = 18;
  return rules;
}

}  // namespace

const SettlementRules& SettlementRulesOf(int version) {
  static const std::array<SettlementRules, kVersion> kVersions = {SettlementsOfVersion1(),
                                                                  SettlementsOfVersion2()};
  return RulesOf<SettlementRules>("surfaces", kVersions, version);
}

}  // namespace farfield::surface
