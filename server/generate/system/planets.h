#pragma once

// What goes round a star. Each function appends to the system, so call them in the order of
// BodyRole.

#include "generate/system/mechanics.h"
#include "generate/system/settings.h"

namespace farfield {

inline constexpr int kMaxPlanetsPerHost = 12;
inline constexpr int kMaxMoonsPerPlanet = 8;

void AddPlanets(const OrbitHost& host, const SystemSettings& settings, System& system);
void AddMoons(const OrbitHost& host, int planet, const SystemSettings& settings, System& system);
void AddBelts(const OrbitHost& host, const SystemSettings& settings, System& system);
void AddComets(const OrbitHost& host, const SystemSettings& settings, System& system);

// How well a host made small solid bodies, with a star like the Sun as 1.
double Fertility(const SystemRules& rules, const OrbitHost& host, double metallicity);

// The number of the next body of a role, which must be the last role that the system has yet.
inline int NextNumber(const System& system, BodyRole role) {
  return system.bodies.back().role == role ? system.bodies.back().number + 1 : 1;
}

}  // namespace farfield
