#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "generate/planet/overview.h"
#include "generate/settlements/works.h"
#include "generate/terrain/settings.h"
#include "generate/terrain/terrain.h"

namespace farfield::surface {

// One version of surfaces, for one planet. The first two must outlive what is made with them.
struct Rules {
  static Rules Of(int version) { return {TerrainRulesOf(version), SettlementRulesOf(version)}; }

  const TerrainRules& terrain;
  const SettlementRules& settlements;
  // Needed if the terrain is from_causes.
  std::shared_ptr<const Character> character;
};

// The surface of a planet or moon: a cylinder of tiles that wraps from east to west. Every answer
// is a pure function of the body and the settings, and any thread may ask at any time.
class Planet {
 public:
  // Bounds on one call.
  static constexpr size_t kMostTiles = size_t{1} << 25;
  static constexpr size_t kMostPixels = size_t{1} << 23;
  static constexpr int kMostMargin = 64;
  static constexpr int kMostStep = 256;
  // No x may be further from 0.
  static constexpr int kFurthest = 1 << 24;

  // Drains the whole planet and plans its roads, so keep it. Throws kInvalidArgument.
  Planet(const Body& body, const Settings& settings, const Rules& rules = Rules::Of(1),
         const SettlementNaming& naming = {});
  // The same land, with nothing built on it. It is far quicker to make.
  static std::shared_ptr<const Planet> Wild(const Body& body, const Settings& settings,
                                            const Rules& rules);
  // Builds on the land of one that is Wild, and shares that.
  Planet(const Planet& wild, const Body& body, const Rules& rules, const SettlementNaming& naming);
  Planet(const Planet&) = delete;
  Planet& operator=(const Planet&) = delete;

  int width() const { return terrain_->width(); }
  int height() const { return terrain_->height(); }
  // The memory that it takes once all of it has been visited.
  size_t Bytes() const;

  // Finished tiles. `area` may cross the wrap, but not a pole. `margin` adds tiles all round, for
  // drawing; past a pole they repeat the last row. Throws kInvalidArgument for an empty area,
  // kOutOfRange or kTooLarge.
  Tiles Read(const Rect& area, int margin = 0) const;

  // Finished tiles within `block`, which must lie between the poles, and the fields of each. They
  // reach further, and are wrong there.
  std::pair<Tiles, Samples> Finish(const Rect& block) const;

  // A pixel for each `window.step` tiles. Throws as Read does.
  Overview Sketch(const Window& window) const;

  // The largest first.
  std::span<const Site> settlements() const { return works_.sites(); }
  std::optional<size_t> FindSettlement(std::string_view id) const;
  // It lasts as long as the planet.
  const Layout& LayoutOf(size_t settlement) const { return works_.LayoutOf(settlement); }

  // The centre of the large settlement with the mildest climate, or else open, flat ground.
  Point LandingPlace() const;

  const Terrain& terrain() const { return *terrain_; }
  const Works& works() const { return works_; }

 private:
  Planet(const Body& body, const Settings& settings, std::shared_ptr<const Terrain> terrain,
         const Rules& rules, const SettlementNaming* naming);

  void CheckArea(const Rect& area) const;

  uint64_t seed_;
  Settings settings_;
  std::shared_ptr<const Terrain> terrain_;
  Works works_;
};

}  // namespace farfield::surface
