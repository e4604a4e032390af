#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <vector>

#include "generate/surfaces.h"

namespace farfield::surface {

inline void PrintTo(const Point& point, std::ostream* out) { *out << point.x << "," << point.y; }
inline void PrintTo(const Body& body, std::ostream* out) {
  *out << "kind " << static_cast<int>(body.kind) << " seed " << body.seed;
}

// Small planets, so that a test can look at every tile.
inline std::vector<Body> LivingBodies() {
  return {{1, BodyKind::kRocky, 0.25, 288, 0.6, 1, true},
          {2, BodyKind::kRocky, 0.25, 296, 0.35, 1, true},
          {3, BodyKind::kRocky, 0.25, 280, 0.5, 1, true},
          {4, BodyKind::kOcean, 0.25, 295, 0.85, 1, true},
          {5, BodyKind::kDesert, 0.25, 305, 0.08, 1, true},
          {6, BodyKind::kRocky, 0.25, 330, 0.45, 2, true}};
}

inline constexpr Body kBarren{7, BodyKind::kRocky, 0.125, 285, 0.4, 1, false};
inline constexpr Body kDry{8, BodyKind::kDesert, 0.125, 230, 0, 0.1, false};
inline constexpr Body kIcy{9, BodyKind::kIce, 0.125, 180, 0.4, 1, false};
inline constexpr Body kMolten{10, BodyKind::kLava, 0.125, 1300, 0, 1, false};
inline constexpr Body kAirless{11, BodyKind::kRocky, 0.125, 250, 0, 0, false};

inline std::vector<Body> AllBodies() {
  std::vector<Body> bodies = LivingBodies();
  bodies.insert(bodies.end(), {kBarren, kDry, kIcy, kMolten, kAirless});
  return bodies;
}

inline SurfaceBasis BasisOf(const Body& body) {
  using enum farfield::BodyKind;
  const auto kind = std::array{body.water_share > 0 ? kTerran : kRocky, kOcean, kIce, kDesert,
                               kLava}[static_cast<size_t>(body.kind)];
  return {body.seed,
          kind,
          body.radius_earth,
          body.temperature_k,
          body.water_share,
          body.pressure_bar,
          body.life ? Life::kComplex : Life::kNone};
}

inline Rules RulesFor(int version, const Body& body, const Settings& settings = {},
                      const NatureTables& nature = {}) {
  Rules rules = Rules::Of(version);
  rules.character = CharacterOf(BasisOf(body), {settings, version, nature});
  return rules;
}

// A whole planet's finished tiles. Neighbours go round the wrap.
struct Map {
  Map(int version, const Body& body, const Settings& settings = {}, const NatureTables& nature = {})
      : planet(body, settings, RulesFor(version, body, settings, nature)),
        width(planet.width()),
        size(width * planet.height()),
        tiles(planet.Read({0, 0, width, planet.height()})) {}

  int At(Point tile) const { return tile.y * width + Wrap(tile.x, width); }
  Point PointOf(int i) const { return {i % width, i / width}; }
  int East(int i) const { return (i + 1) % width == 0 ? i + 1 - width : i + 1; }
  int West(int i) const { return i % width == 0 ? i - 1 + width : i - 1; }
  bool Paved(int i) const { return cover[i] == Cover::kRoad || cover[i] == Cover::kBridge; }

  double Share(Ground wanted) const {
    int count = 0;
    for (int i = 0; i < size; ++i) count += ground[i] == wanted;
    return static_cast<double>(count) / size;
  }

  // Gives `label` to all that can be walked to from `start`, unless it has one.
  template <typename Walkable>
  void Flood(int start, int label, std::vector<int>& labels, const Walkable& walkable) const {
    int* const marks = labels.data();
    if (marks[start] != 0) return;
    marks[start] = label;
    for (std::vector<int> open = {start}; !open.empty();) {
      const int i = open.back();
      open.pop_back();
      const int around[] = {East(i), West(i), i - width, i + width};
      for (const int next : around) {
        if (next < 0 || next >= size || marks[next] != 0 || !walkable(next)) continue;
        marks[next] = label;
        open.push_back(next);
      }
    }
  }

  Planet planet;
  int width;
  int size;
  Tiles tiles;
  const int16_t* height = tiles.height.data();
  const Ground* ground = tiles.ground.data();
  const Cover* cover = tiles.cover.data();
};

// For the rules that every version keeps.
class EachVersion : public testing::TestWithParam<int> {
 protected:
  static Planet Make(const Body& body, const Settings& settings = {}) {
    return {body, settings, RulesFor(GetParam(), body, settings)};
  }
  static Terrain MakeTerrain(const Body& body) {
    return {body, {}, TerrainRulesOf(GetParam()), RulesFor(GetParam(), body).character};
  }
};

inline auto Versions() { return testing::Range(1, kVersion + 1); }

}  // namespace farfield::surface
