#pragma once

// A city while it is laid out, and the steps that do so.

#include <span>
#include <utility>
#include <vector>

#include "core/random.h"
#include "generate/settlements/layout.h"
#include "generate/terrain/raster.h"

namespace farfield::surface {

enum class Use : uint8_t {
  // Firm ground beyond the city.
  kCountry,
  kWater,
  kMountain,
  kWood,
  // Free for streets and buildings.
  kOpen,
  // Kept free of buildings: banks, squares and forecourts.
  kVerge,
  kPark,
  kStreet,
  kLandmark,
  kBuilding
};

// Tiles are counted from the north-west corner of the city's square, and along its rows.
struct CityPlan {
  // Only the avenues to the gates come nearer to the edge.
  static constexpr int kMargin = 7;

  // Where a district starts from.
  struct Seat {
    Point at;
    ZoneKind kind;
  };
  // Open land between streets, or a landmark, with the nearest part of the streets round it.
  struct Block {
    Point middle;
    int size = 0;
    int district = -1;
    // Its tiles that are fit for a building, or have a landmark.
    int plots = 0;
  };

  // Reads the land and decides how far the city spreads.
  CityPlan(const Site& city_site, std::span<const Point> city_gates, const Terrain& city_terrain,
           const Settings& city_settings, const SettlementRules& city_rules);

  int size() const { return side * side; }
  int At(Point tile) const { return tile.y * side + tile.x; }
  Point PointOf(int i) const { return {i % side, i / side}; }
  std::vector<Point> PointsOf(const std::vector<int>& tiles) const;
  Point OnPlanet(Point tile) const {
    return {Wrap(area.x + tile.x, terrain.width()), area.y + tile.y};
  }
  Random RandomFor(std::string_view purpose) const { return Random(Hash(site.seed, purpose)); }
  // Smooth noise from -1 to 1, with a hill or a hollow every `spacing` tiles.
  float Swell(Point tile, int spacing, uint32_t key) const;
  void Pave(int i) {
    use[i] = Use::kStreet;
    cover[i] = land.ground[i] == Ground::kWater ? Cover::kBridge : Cover::kRoad;
  }
  // Calls `visit(tile)` for those of `rect` that are inside the margin.
  template <typename Visit>
  void ForEachIn(const Rect& rect, const Visit& visit) const {
    rect.Intersect(limits).ForEach([&](int x, int y) { visit(y * side + x); });
  }
  // `value(tile)` inside the margin, and 0 beyond.
  template <typename Value>
  std::vector<uint8_t> Mask(const Value& value) const {
    std::vector<uint8_t> mask(size());
    ForEachIn(limits, [&](int i) { mask[i] = static_cast<uint8_t>(value(i)); });
    return mask;
  }

  const Site& site;
  const Terrain& terrain;
  const Settings& settings;
  const SettlementRules& rules;
  Rect area;
  int side;
  Rect limits;
  Point centre;
  std::vector<Point> gates;
  Land land;
  // The effort of getting to a tile: 0 at the centre and 1 at the city's edge.
  std::vector<float> remoteness;
  // To the nearest water, as from Distances.
  std::vector<uint16_t> shore;
  std::vector<uint8_t> inside;
  // The avenues, which stay whatever they lead to.
  std::vector<uint8_t> trunk;
  // The streets that can be walked to from the centre without leaving the city.
  std::vector<uint8_t> linked;
  std::vector<Use> use;
  std::vector<Cover> cover;
  std::vector<Seat> seats;
  std::vector<Block> blocks;
  std::vector<int> block_at;
  std::vector<Building> buildings;
  // A tile of each landmark.
  std::vector<int> landmark_tiles;
  City city;
};

inline int SquaredDistance(Point a, Point b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

// In their order.
void LayAvenues(CityPlan& plan);
void PlaceLandmarks(CityPlan& plan);
void ChooseSeats(CityPlan& plan);
void LayStreets(CityPlan& plan);
void DrawZones(CityPlan& plan);
void ErectBuildings(CityPlan& plan);
void Landscape(CityPlan& plan);
void DescribeZones(CityPlan& plan);

// Sets `linked`.
void LinkStreets(CityPlan& plan);

Layout LayOutCity(const Site& site, std::span<const Point> gates, const Terrain& terrain,
                  const Settings& settings, const SettlementRules& rules);

}  // namespace farfield::surface
