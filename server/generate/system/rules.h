#pragma once

// The tables and odds that make one version of planetary systems. Tables with a mass are read
// between their rows, by the star's. Physics, which no version chooses, is in the code.

#include <array>
#include <cstdint>
#include <vector>

#include "generate/galaxy/star.h"
#include "generate/system/body.h"
#include "generate/system/settings.h"

namespace farfield {

struct Generation {
  double youngest_gyr, oldest_gyr;
  double metallicity, spread;
};

// The chance that a companion has already died, by the primary's mass: heavy stars are born with
// heavy partners.
struct Remnants {
  double mass_solar, white_dwarf, neutron_star, black_hole;
};

// The logarithm of a pair's period in days is bell-shaped.
struct Periods {
  double mass_solar, mean, deviation;
};

// How the families of small planets vary with their host.
struct Families {
  double mass_solar;
  // Close-packed super-Earths and sub-Neptunes, as Kepler found.
  double compact_chance, compact_mass_earth, compact_first_days;
  // Rocky planets like the Sun's, inside the snow line.
  double temperate_chance;
  // Neptunes and ice worlds beyond it.
  double cold_chance, cold_mass_earth;
  // Hot stars blow their discs away.
  double disc_chance;
};

struct SystemRules {
  // By Population. The old ones there are the thick disc.
  std::array<Generation, kPopulations> generations;
  Generation halo;
  double halo_share_of_old;
  // For a star whose author gave it no population.
  Generation any_age;
  double brown_dwarf_chance;
  std::vector<Remnants> remnants;
  std::vector<Periods> periods;

  std::vector<Families> families;
  // Where the first of the rocky family may lie, over the snow line.
  Zone temperate_start;
  // Within 2.5 AU of a star like the Sun.
  double giant_chance;
  // Of those, the share that are hot Jupiters.
  double hot_share;
  // A gas giant's radius over that of Chen & Kipping 2017, whose giants are mostly hot: when it is
  // cold, for each root of its flux, and at most.
  double cold_swelling, flux_swelling, most_swelling;
  // Of a gas giant, an ice giant and any other planet, far from their star.
  std::array<double, 3> ring_chances;
  // Of a solid planet: one large moon; and that or a few small ones.
  double large_moon_chance, any_moon_chance;
  double asteroid_belt_chance, icy_belt_chance;
  double most_comets;
  // Typical richness in each of kResourceNames, for each BodyKind from kRocky on.
  std::vector<std::array<uint8_t, kResourceNames.size()>> richness;
};

}  // namespace farfield
