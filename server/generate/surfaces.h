#pragma once

// The door to a planet's ground: a body and the surface settings go in, and a surface::Planet comes
// out, which gives tiles and settlements by their places.

#include <memory>
#include <string_view>

#include "generate/nature/causes.h"
#include "generate/planet/giant.h"
#include "generate/planet/planet.h"
#include "generate/system/body.h"

namespace farfield {

// All that a surface takes from its planet or moon. A world stores it with the first edit there.
struct SurfaceBasis {
  uint64_t seed = 0;
  BodyKind kind = BodyKind::kRocky;
  double radius_earth = 0;
  double temperature_k = 0;
  double water_share = 0;
  double pressure_bar = 0;
  Life life = Life::kNone;
  // For a version whose terrain is from_causes, which otherwise takes those of an Earth round a
  // Sun.
  std::optional<surface::Causes> causes;
};

// Nothing unless it is solid.
std::optional<SurfaceBasis> SurfaceBasisOf(const Body& body);

// Of one of a system's solid bodies.
surface::Causes CausesOf(const System& system, const Body& body);

// It names the surface in chunks' keys, and differs wherever the ground does. `digest` is that of
// the revision's settings, or 0 for the first.
int64_t SurfaceIdOf(std::string_view planet, const SurfaceBasis& basis, uint32_t revision,
                    uint64_t digest);
int SurfaceWidthOf(const SurfaceBasis& basis, const surface::Settings& settings);

// What a surface is made from, besides its planet.
struct SurfaceRecipe {
  const surface::Settings& settings;
  int version;
  // A game's own.
  const surface::NatureTables& nature;
};

// These throw kInvalidArgument or kUnsupported. The first takes about a tenth of a second, and less
// if it is given what the second made, which has no settlements or roads.
std::shared_ptr<const surface::Planet> MakeSurface(const SurfaceBasis& basis,
                                                   const SurfaceRecipe& recipe,
                                                   const surface::SettlementNaming& naming = {},
                                                   const surface::Planet* wild = nullptr);
std::shared_ptr<const surface::Planet> MakeWildSurface(const SurfaceBasis& basis,
                                                       const SurfaceRecipe& recipe);
// It is quick. Null for a version that has none.
std::shared_ptr<const surface::Character> CharacterOf(const SurfaceBasis& basis,
                                                      const SurfaceRecipe& recipe);
surface::Causes CausesOf(const SurfaceBasis& basis);

// The indexes of those that reach into an area, which may pass any edge.
std::vector<size_t> SettlementsIn(const surface::Planet& planet, const surface::Rect& area);

// Of a tile's unit of height, on a globe. A small body's hills are kept in proportion to it.
double MetresPerHeight(double radius_earth);

// Nothing unless it is a planet or moon of gas.
std::optional<surface::Giant> GiantOf(const Body& body);

}  // namespace farfield
