#pragma once

// The door to a planet's ground: a body and the surface settings go in, and a surface::Planet comes
// out, which gives tiles and settlements by their places.

#include <memory>
#include <string_view>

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
};

// Nothing unless it is solid.
std::optional<SurfaceBasis> SurfaceBasisOf(const Body& body);

// It names the surface in chunks' keys, and differs wherever the ground does. `digest` is that of
// the revision's settings, or 0 for the first.
int64_t SurfaceIdOf(std::string_view planet, const SurfaceBasis& basis, uint32_t revision,
                    uint64_t digest);
int SurfaceWidthOf(const SurfaceBasis& basis, const surface::Settings& settings);

// It takes about a tenth of a second. Throws kInvalidArgument or kUnsupported.
std::shared_ptr<const surface::Planet> MakeSurface(const SurfaceBasis& basis,
                                                   const surface::Settings& settings, int version,
                                                   const surface::SettlementNaming& naming = {});

}  // namespace farfield
