#pragma once

// What goes round a star. Each function appends to the system, so call them in the order of
// BodyRole.

#include "generate/system/mechanics.h"
#include "generate/system/settings.h"

namespace farfield {

inline constexpr int kMaxPlanetsPerHost = 12;
inline constexpr int kMaxMoonsPerPlanet = 8;

// A host, and what has formed round it so far.
struct PlanetDisc {
  OrbitHost host;
  // How well it made small solid bodies, with a star like the Sun as 1.
  double fertility;
  // Index System::bodies.
  size_t first_planet, planets_end;

  std::span<const Body> planets(const System& system) const {
    return std::span(system.bodies).subspan(first_planet, planets_end - first_planet);
  }
};

// It fills in all of the disc but its host.
void AddPlanets(PlanetDisc& disc, const SystemSettings& settings, System& system);
void AddMoons(const PlanetDisc& disc, const SystemSettings& settings, System& system);
void AddBelts(const PlanetDisc& disc, const SystemSettings& settings, System& system);
void AddComets(const PlanetDisc& disc, const SystemSettings& settings, System& system);

// The number of the next body of a role, which must be the last role that the system has yet.
inline int NextNumber(const System& system, BodyRole role) {
  return system.bodies.back().role == role ? system.bodies.back().number + 1 : 1;
}

// Filling a body in where it will stay is much quicker than copying one that has just been filled.
inline Body& AddBlank(BodyRole role, int number, int parent, System& system) {
  static constexpr Body kBlank;
  system.bodies.push_back(kBlank);
  Body& body = system.bodies.back();
  body.role = role;
  body.number = number;
  body.parent = parent;
  return body;
}

}  // namespace farfield
