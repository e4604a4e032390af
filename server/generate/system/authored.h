#pragma once

// Systems that people make, completed with the generator's physics. Bad input throws
// kInvalidArgument, names the field and changes nothing. Unstable orbits are the author's choice.

#include <optional>
#include <span>
#include <string>

#include "generate/system/nature.h"
#include "generate/system/settings.h"
#include "generate/system/system.h"

namespace farfield {

inline constexpr size_t kMaxAuthoredBodies = 512;

struct StarSpec {
  // As ParseSpectralType reads it. What is missing below is typical of the type.
  std::string spectral_type;
  std::optional<double> temperature_k;
  std::optional<double> luminosity_solar;
  std::optional<double> mass_solar;
  // A companion's orbit round all the stars before it.
  double separation_au = 0;
  double eccentricity = 0;
};

// One to four stars, with nothing round them yet: AddBody or PopulateSystem adds that. Derive
// `seed` from the world's seed and the star's id.
System BareSystem(const SystemRules& rules, uint64_t seed, std::span<const StarSpec> stars,
                  std::optional<double> age_gyr = {}, std::optional<double> metallicity = {});

struct BodySpec {
  double mass_earth = 0;
  // The period follows from the masses, and is not read. For a belt, nothing here is.
  Orbit orbit;
  // A belt needs its kind and this; a comet, its kind. Other kinds can be left to physics.
  Zone belt_au;
  KnownTraits known;
};

// Throws unless the elements make an ellipse, or a point. The period is not read.
void CheckElements(const Orbit& orbit);

// Adds a body round `parent`, and returns its index. Round a planet it is a moon. Bodies are
// numbered as they are added, and no id changes; only stars and planets keep their indexes.
int AddBody(int parent, const BodySpec& spec, const SystemSettings& settings, System& system);

}  // namespace farfield
