#pragma once

// Which settlements are joined, and roughly by what way.

#include <span>
#include <vector>

#include "generate/settlements/rules.h"
#include "generate/settlements/sites.h"
#include "generate/settlements/survey.h"

namespace farfield::surface {

// A short piece of road between two tiles of firm ground. Roads that run together share theirs.
struct Leg {
  Point from;
  // Its x is the nearest to `from`, and so may lie outside the map.
  Point to;
  // The road keeps inside this.
  Rect corridor;
};

struct Network {
  // Pairs of sites, by their place in the list.
  std::vector<std::pair<int, int>> roads;
  std::vector<Leg> legs;
  // For each city among the sites, where its roads end and its avenues begin, from its centre.
  std::vector<std::vector<Point>> gates;
};

Network PlanRoads(const Survey& survey, std::span<const Site> sites, const SettlementRules& rules);

}  // namespace farfield::surface
