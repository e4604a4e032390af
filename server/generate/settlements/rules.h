#pragma once

// The tables that make one version of settlements and roads. What an operator may tune is in
// Settings.

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "generate/settlements/city.h"

namespace farfield::surface {

// How a block is built. No building is wider or deeper than 7, which pictures rely on.
struct BlockStyle {
  std::array<std::string_view, 2> kinds;
  Point least;
  Point most;
  // What lies round its buildings.
  Cover ground;
};

struct SettlementRules {
  using Words = std::vector<std::string_view>;

  // For half a step of a road's plan, by Survey::Kind.
  std::array<int, 7> road_costs;
  // What a village's block may have behind its houses.
  std::vector<int> garden_rows;
  BlockStyle cottages, houses, flats, shops, offices, halls, works;

  // A zone's name is a stem, and an ending by its ZoneKind.
  Words stems;
  std::array<Words, kZoneKindNames.size()> endings;
  // A faction's is a colour and a body. There must be eight of each.
  std::vector<std::pair<std::string_view, uint32_t>> colours;
  Words bodies;
  // Whether settlements are named as SettlementNaming says.
  bool follows_naming = false;
  // How far a road may stray from its plan, in tiles; and what its search takes each tile that is
  // left to cost. A higher guess gives up a little for a far shorter search.
  int corridor = 10;
  int road_guess = 16;
  // Whether a bridge never turns, and a wide one is a rectangle, with the bank dug out to fit.
  bool squares_bridges = false;
  // Whether land that no street reaches is a common, and no part of a district.
  bool leaves_commons = false;
};

const SettlementRules& SettlementRulesOf(int version);

}  // namespace farfield::surface
