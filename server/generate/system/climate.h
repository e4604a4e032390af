#pragma once

// Air, warmth, water and life.

#include "generate/system/nature.h"

namespace farfield {

// With no greenhouse, and never below the microwave background.
inline double EquilibriumK(double flux_earth, double albedo) {
  return std::max(2.7, 278.3 * FourthRoot(flux_earth * (1 - albedo)));
}

// For a gaseous `body` that has its size and flux.
void SettleEnvelope(const BodySite& around, const KnownTraits& known, Body& body);

// For a solid one, whose kind is kRocky or kIce by what it is made of. It gets its final kind.
void SettleSurface(const BodySite& around, const KnownTraits& known, double tidal_heat_w_m2,
                   Body& body);

}  // namespace farfield
