#pragma once

// From a created star's design to its system. These throw kInvalidArgument, naming the field.

#include <optional>
#include <string>
#include <vector>

#include "generate/system/authored.h"
#include "generate/system/generate.h"
#include "generate/system/named_system.h"

namespace farfield {

// In each of these, an empty name follows the star's.
struct StarDesign {
  std::string name;
  StarSpec spec;
};

struct BodyDesign {
  std::string name;
  // What follows the star's id in that of an earlier body.
  std::string parent;
  BodySpec spec;
};

struct SystemDesign {
  std::vector<StarDesign> stars;
  std::vector<BodyDesign> bodies;
  std::optional<double> age_gyr;
  std::optional<double> metallicity;
  uint32_t generate_companions = 0;
  bool generate_bodies = false;
};

// A created star whose design has no more metals than this is of population II.
inline constexpr double kPopulationTwoMetallicity = -0.5;

// For a star that was created with none.
SystemDesign DesignOfLight(std::string spectral_type, double temperature_k, double luminosity_solar,
                           bool population_two, uint32_t star_count);

// The design's stars and barycentres.
System DesignedStars(uint64_t seed, const SystemDesign& design, const SystemSettings& settings);
// Returns the new body's index, which lasts until the next is added.
int AddDesignedBody(const BodyDesign& design, const SystemSettings& settings, System& system);

struct DesignedSystem {
  NamedSystem named;
  // What each of the design's bodies has turned out to be.
  std::vector<BodyRole> roles;
};
DesignedSystem MakeDesign(uint64_t seed, std::string_view star_name, const SystemDesign& design,
                          const SystemSettings& settings);

}  // namespace farfield
