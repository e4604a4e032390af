#pragma once

// One thing in a planetary system. core/orbit.h gives the frame and the units of orbits.

#include <array>
#include <cstdint>
#include <string_view>

#include "core/orbit.h"

namespace farfield {

inline constexpr double kEarthsPerSolarMass = 332946;
inline constexpr double kEarthsPerSolarRadius = 109.2;
inline constexpr double kEarthRadiusKm = 6371;
inline constexpr double kEarthRadiiPerAu = 23481;
inline constexpr double kSunTemperatureK = 5772;
inline constexpr double kDegree = kPi / 180;

// A body's place in its system. Stellar remnants are stars; a barycentre is the empty point round
// which a pair turns.
enum class BodyRole : uint8_t { kStar, kBrownDwarf, kBarycentre, kPlanet, kMoon, kBelt, kComet };

enum class BodyKind : uint8_t {
  kMainSequence,
  kSubgiant,
  kGiant,
  kSupergiant,
  kWhiteDwarf,
  kNeutronStar,
  kBlackHole,
  kBrownDwarf,
  kBarycentre,
  // Planets and moons with a surface.
  kRocky,
  kDesert,
  // Both land and seas.
  kTerran,
  kOcean,
  kIce,
  kLava,
  // Planets without one.
  kSubNeptune,
  kIceGiant,
  kGasGiant,
  kAsteroidBelt,
  kIcyBelt,
  kComet,
};

// The gas that marks an atmosphere. Oxygen means oxygen in nitrogen, which only life makes.
enum class Atmosphere : uint8_t {
  kNone,
  kCarbonDioxide,
  kNitrogen,
  kOxygen,
  kMethane,
  kHydrogen,
  kRockVapour,
};

// Complex life covers the land with plants.
enum class Life : uint8_t { kNone, kMicrobial, kComplex };

// Each list is in the order of its enum.
inline constexpr auto kRoleNames = std::to_array<std::string_view>(
    {"star", "brown_dwarf", "barycentre", "planet", "moon", "belt", "comet"});
inline constexpr auto kBodyKindNames = std::to_array<std::string_view>(
    {"main_sequence", "subgiant",    "giant",      "supergiant",  "white_dwarf", "neutron_star",
     "black_hole",    "brown_dwarf", "barycentre", "rocky",       "desert",      "terran",
     "ocean",         "ice",         "lava",       "sub_neptune", "ice_giant",   "gas_giant",
     "asteroid_belt", "icy_belt",    "comet"});
inline constexpr auto kAtmosphereNames = std::to_array<std::string_view>(
    {"none", "carbon_dioxide", "nitrogen", "oxygen", "methane", "hydrogen", "rock_vapour"});
inline constexpr auto kLifeNames =
    std::to_array<std::string_view>({"none", "microbial", "complex"});
inline constexpr auto kResourceNames = std::to_array<std::string_view>(
    {"metals", "rare_metals", "radioactives", "volatiles", "fusion_fuel", "organics"});

constexpr std::string_view NameOf(BodyRole role) { return kRoleNames[static_cast<int>(role)]; }
constexpr std::string_view NameOf(BodyKind kind) { return kBodyKindNames[static_cast<int>(kind)]; }
constexpr std::string_view NameOf(Atmosphere air) {
  return kAtmosphereNames[static_cast<int>(air)];
}
constexpr std::string_view NameOf(Life life) { return kLifeNames[static_cast<int>(life)]; }

constexpr bool HasSurface(BodyKind kind) {
  return kind >= BodyKind::kRocky && kind <= BodyKind::kLava;
}
constexpr bool IsGaseous(BodyKind kind) {
  return kind >= BodyKind::kSubNeptune && kind <= BodyKind::kGasGiant;
}

// Distances from a centre.
struct Zone {
  double inner = 0;
  double outer = 0;

  bool Empty() const { return outer <= inner; }
  bool operator==(const Zone&) const = default;
};

// A field that does not apply to a body is 0.
struct Body {
  BodyRole role = BodyRole::kStar;
  BodyKind kind = BodyKind::kMainSequence;
  // From 1, among the system's bodies of this role; a moon's, among its planet's moons.
  int number = 1;
  // Indexes System::bodies. -1 for the body at the origin.
  int parent = -1;
  // For whoever draws the body's terrain or clouds.
  uint64_t seed = 0;
  // A belt's is the circle through its middle.
  Orbit orbit;

  // A barycentre has the summed mass and light of its pair, and its brighter member's temperature.
  double mass_earth = 0;
  double radius_earth = 0;
  // Effective for stars and gaseous planets, and the mean of the surface for the rest.
  double temperature_k = 0;
  double luminosity_solar = 0;
  // Indexes SpectralTypes(), or is -1.
  int spectral_type = -1;

  // One turn against the stars.
  double spin_hours = 0;
  // The equator, where rings lie, has the orbit's ascending node and this much more inclination.
  double tilt = 0;
  bool tidally_locked = false;

  // Starlight, with the Earth's as 1.
  double flux_earth = 0;
  Atmosphere atmosphere = Atmosphere::kNone;
  // At the surface.
  double pressure_bar = 0;
  // Of the surface, under water or ice.
  double water_share = 0;
  // 0 to 1: how well people would do there.
  double habitability = 0;
  Life life = Life::kNone;
  // Richness in each of kResourceNames, 0 to 100.
  std::array<uint8_t, kResourceNames.size()> resources{};

  Zone rings_km;
  Zone belt_au;
  // Destroyed by an edit. Its place goes on along its orbit.
  bool gone = false;

  double MassSolar() const { return mass_earth / kEarthsPerSolarMass; }
  double RadiusSolar() const { return radius_earth / kEarthsPerSolarRadius; }
  double RadiusAu() const { return radius_earth / kEarthRadiiPerAu; }
  double GravityEarth() const {
    return radius_earth > 0 ? mass_earth / (radius_earth * radius_earth) : 0;
  }
  bool Habitable() const { return habitability >= 0.5; }
  bool operator==(const Body&) const = default;
};

}  // namespace farfield
