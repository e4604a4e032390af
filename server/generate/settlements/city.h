#pragma once

// What a city has besides streets and buildings. Every x is inside the map, and a settlement's id
// goes before each id.

#include <string>
#include <vector>

#include "generate/terrain/tiles.h"

namespace farfield::surface {

struct Landmark {
  // Such as "l3". They are numbered in the order of their placing.
  std::string id;
  std::string type;
  std::string name;
  // The visual centre of its tiles.
  Point marker;
  std::vector<Point> tiles;
  // Among the city's zones: the district that holds it.
  int district;
};

// A type whose minimum found no room.
struct Shortfall {
  std::string type;
  int min;
  int placed;
};

// The first four are those of districts.
enum class ZoneKind : uint8_t {
  kHomes,
  kTrade,
  kIndustry,
  kCivic,
  kPark,
  kForest,
  kMountain,
  kRiver,
  kLake,
  kSea
};
inline constexpr auto kZoneKindNames = std::to_array<std::string_view>(
    {"homes", "trade", "industry", "civic", "park", "forest", "mountain", "river", "lake", "sea"});

// A district, with its streets, bridges, buildings and landmarks, or a piece of nature.
struct Zone {
  bool IsDistrict() const { return kind <= ZoneKind::kCivic; }

  // Such as "d2" for a district and "z0" for another.
  std::string id;
  std::string name;
  ZoneKind kind;
  Point marker;
  // Who holds a district at first.
  int faction = -1;
  // docs/cities.md lists them.
  std::vector<std::pair<std::string_view, int>> parameters;
};

struct Faction {
  // Such as "f0".
  std::string id;
  std::string name;
  // 0xRRGGBB.
  uint32_t colour;
};

enum class StreetPlan : uint8_t { kGrid, kRadial, kOrganic };
inline constexpr auto kStreetPlanNames =
    std::to_array<std::string_view>({"grid", "radial", "organic"});

struct City {
  static constexpr int16_t kOutside = -1;
  // Only a city that is smaller than this has a district that is.
  static constexpr int kLeastDistrict = 400;

  StreetPlan plan;
  std::vector<Landmark> landmarks;
  std::vector<Shortfall> shortfalls;
  // The districts come first.
  std::vector<Zone> zones;
  std::vector<Faction> factions;
  // For each tile of the layout's area.
  std::vector<int16_t> zone_at;
};

}  // namespace farfield::surface
