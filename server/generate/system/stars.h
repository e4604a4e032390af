#pragma once

// Stars whose mass, age, size and light agree with each other.

#include <optional>

#include "core/random.h"
#include "generate/galaxy/spectral.h"
#include "generate/galaxy/star.h"
#include "generate/system/settings.h"
#include "generate/system/system.h"

namespace farfield {

// How long a star stays on the main sequence.
double LifetimeGyr(double mass_solar);

double RadiusSolar(double luminosity_solar, double temperature_k);
BodyKind BodyKindOf(StarKind kind);

// What can be seen of a star from afar.
struct Starlight {
  StarKind kind;
  int type;
  double temperature_k;
  double luminosity_solar;
  // Needed for a brown dwarf, and for the kinds that only authors make.
  std::optional<double> mass_solar;
};

// A system of only this star, with a mass, an age and a metallicity that suit it. With no
// `population`, it may have any age that the thin disc has.
System LoneStar(const SystemRules& rules, uint64_t seed, const Starlight& light,
                std::optional<Population> population);

// Adds `star_count` - 1 stars and perhaps a brown dwarf, none brighter than the primary.
void AddCompanions(int star_count, const SystemSettings& settings, System& system);

// Sets a star's spin and tilt from its seed.
void SpinStar(double age_gyr, Body& star);

}  // namespace farfield
