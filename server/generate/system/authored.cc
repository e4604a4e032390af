#include "generate/system/authored.h"

#include <algorithm>

#include "core/error.h"
#include "generate/system/hierarchy.h"
#include "generate/system/stars.h"

namespace farfield {
namespace {

void CheckRange(std::string_view name, std::optional<double> value, double low, double high) {
  if (value && !(*value >= low && *value <= high)) {
    throw Error(ErrorCode::kInvalidArgument, "{} must be from {:g} to {:g}, not {:g}", name, low,
                high, *value);
  }
}

System SystemOfOne(const SystemRules& rules, uint64_t seed, const StarSpec& spec) {
  const std::optional<TypicalStar> typical = ParseSpectralType(spec.spectral_type);
  if (!typical) {
    throw Error(ErrorCode::kInvalidArgument, "{} is not a spectral type such as G2V, K0III or DA",
                Quoted(spec.spectral_type));
  }
  CheckRange("temperature_k", spec.temperature_k, 100, 1e6);
  CheckRange("luminosity_solar", spec.luminosity_solar, 1e-9, 1e9);
  CheckRange("mass_solar", spec.mass_solar, 0.01, 1000);
  // Of a rare type, it is the author's mass that gives the star its size and its age.
  const std::optional<double> mass =
      typical->mass_solar && spec.mass_solar ? spec.mass_solar : typical->mass_solar;
  const int type = mass ? -1 : SpectralType(typical->kind, typical->temperature_k);
  System system =
      LoneStar(rules, seed,
               {typical->kind, type, spec.temperature_k.value_or(typical->temperature_k),
                spec.luminosity_solar.value_or(typical->luminosity_solar), mass},
               std::nullopt);
  if (spec.mass_solar) system.bodies[0].mass_earth = *spec.mass_solar * kEarthsPerSolarMass;
  // As generated ones are shown.
  system.written_types = {typical->kind == StarKind::kBlackHole ? "BH" : typical->spectral_type};
  return system;
}

BodyRole RoleOf(const Body& parent, std::optional<BodyKind> kind) {
  if (kind && *kind < BodyKind::kRocky) {
    throw Error(ErrorCode::kInvalidArgument, "a {} must be listed among the stars", NameOf(*kind));
  }
  const BodyRole role = kind == BodyKind::kComet           ? BodyRole::kComet
                        : kind >= BodyKind::kAsteroidBelt  ? BodyRole::kBelt
                        : parent.role == BodyRole::kPlanet ? BodyRole::kMoon
                                                           : BodyRole::kPlanet;
  if (role != BodyRole::kMoon && parent.role > BodyRole::kBarycentre) {
    throw Error(ErrorCode::kInvalidArgument, "a {} cannot orbit a {}", NameOf(role),
                NameOf(parent.role));
  }
  return role;
}

void CheckKnown(const KnownTraits& known) {
  CheckRange("radius_earth", known.radius_earth, 1e-6, 100);
  CheckRange("spin_hours", known.spin_hours, 1e-3, 1e9);
  CheckRange("tilt, in radians,", known.tilt, 0, kPi);
  CheckRange("pressure_bar", known.pressure_bar, 0, 1e5);
  CheckRange("temperature_k", known.temperature_k, 1, 1e4);
  CheckRange("water_share", known.water_share, 0, 1);
  if (known.rings_km) {
    CheckRange("the rings' inner edge", known.rings_km->inner, 0, 1e9);
    CheckRange("the rings' outer edge", known.rings_km->outer, known.rings_km->inner, 1e9);
  }
}

Orbit CheckedOrbit(const BodySpec& spec, BodyRole role, const Body& parent) {
  Orbit orbit = spec.orbit;
  if (role == BodyRole::kBelt) {
    CheckRange("the belt's inner edge", spec.belt_au.inner, std::max(parent.RadiusAu(), 1e-6), 1e5);
    CheckRange("the belt's outer edge", spec.belt_au.outer, 1.001 * spec.belt_au.inner, 2e5);
    orbit = {.semi_major_axis_au = (spec.belt_au.inner + spec.belt_au.outer) / 2};
  }
  CheckRange("semi_major_axis_au", orbit.semi_major_axis_au, 1e-7, 2e5);
  CheckElements(orbit);
  if (orbit.PeriapsisAu() <= parent.RadiusAu()) {
    throw Error(ErrorCode::kInvalidArgument,
                "the orbit comes within {:g} AU, inside its {} of radius {:g} AU",
                orbit.PeriapsisAu(), NameOf(parent.role), parent.RadiusAu());
  }
  orbit.period_days = PeriodDays(orbit.semi_major_axis_au, parent.mass_earth + spec.mass_earth);
  return orbit;
}

int Insert(const Body& body, System& system) {
  const auto order = [](const Body& b) {
    return std::pair(b.role, b.role == BodyRole::kMoon ? b.parent : 0);
  };
  // Only stars, barycentres and planets are parents, and none of those moves.
  const auto at = std::ranges::upper_bound(system.bodies, order(body), {}, order);
  return system.IndexOf(*system.bodies.insert(at, body));
}

}  // namespace

void CheckElements(const Orbit& orbit) {
  CheckRange("semi_major_axis_au", orbit.semi_major_axis_au, 0, 2e5);
  CheckRange("eccentricity", orbit.eccentricity, 0, 0.9999);
  CheckRange("inclination, in radians,", orbit.inclination, 0, kPi);
  CheckRange("ascending_node, in radians,", orbit.ascending_node, -2 * kPi, 2 * kPi);
  CheckRange("periapsis_argument, in radians,", orbit.periapsis_argument, -2 * kPi, 2 * kPi);
  CheckRange("mean_anomaly, in radians,", orbit.mean_anomaly, -2 * kPi, 2 * kPi);
}

System BareSystem(const SystemRules& rules, uint64_t seed, std::span<const StarSpec> stars,
                  std::optional<double> age_gyr, std::optional<double> metallicity) {
  CheckRange("the number of stars", static_cast<double>(stars.size()), 1, 4);
  CheckRange("age_gyr", age_gyr, 1e-4, 100);
  CheckRange("metallicity", metallicity, -6, 1);
  System system = SystemOfOne(rules, seed, stars[0]);
  system.age_gyr = age_gyr.value_or(system.age_gyr);
  system.metallicity = metallicity.value_or(system.metallicity);
  const int count = static_cast<int>(stars.size());
  for (int i = 1; i < count; ++i) {
    const System companion = SystemOfOne(rules, Hash(seed, i), stars[i]);
    system.bodies.emplace_back(companion.bodies[0]).number = i + 1;
    system.written_types.push_back(companion.written_types[0]);
  }
  for (Body& star : system.bodies) SpinStar(system.age_gyr, star);
  Random random(Hash(seed, "hierarchy"));
  for (int inner = 0, i = 1; i < count; ++i) {
    const Body& a = system.bodies[inner];
    const Body& b = system.bodies[i];
    const double e = stars[i].eccentricity;
    CheckRange("eccentricity", e, 0, 0.99);
    const double reach_au = i == 1 ? a.RadiusAu() : SeparationAu(system, a);
    CheckRange("separation_au", stars[i].separation_au, (reach_au + b.RadiusAu()) / (1 - e), 2e5);
    inner = JoinPair(inner, i,
                     DrawOrbit(stars[i].separation_au, e, 0, a.mass_earth + b.mass_earth, random),
                     system);
  }
  return system;
}

int AddBody(int parent_index, const BodySpec& spec, const SystemSettings& settings,
            System& system) {
  if (system.bodies.size() >= kMaxAuthoredBodies) {
    throw Error(ErrorCode::kInvalidArgument, "a system holds at most {} bodies",
                kMaxAuthoredBodies);
  }
  CheckRange("the parent's index", parent_index, 0, static_cast<double>(system.bodies.size()) - 1);
  const Body& parent = system.bodies[parent_index];
  const BodyRole role = RoleOf(parent, spec.known.kind);
  CheckRange("mass_earth", spec.mass_earth, 1e-16, parent.mass_earth);
  CheckKnown(spec.known);
  const bool moon = role == BodyRole::kMoon;
  const int number = static_cast<int>((moon ? system.MoonsOf(parent) : system.Of(role)).size()) + 1;
  Body body{.role = role,
            .number = number,
            .parent = parent_index,
            .seed = Hash(Hash(parent.seed, NameOf(role)), number),
            .orbit = CheckedOrbit(spec, role, parent),
            .mass_earth = spec.mass_earth};
  const OrbitHost host = HostOf(system, moon ? system.bodies[parent.parent] : parent);
  if (role <= BodyRole::kMoon) {
    DescribeWorlds({system, host, settings}, spec.known, {&body, 1});
  } else {
    body.kind = *spec.known.kind;
    if (role == BodyRole::kBelt) body.belt_au = spec.belt_au;
    DescribeDebris({system, host, settings}, body);
    body.radius_earth = spec.known.radius_earth.value_or(body.radius_earth);
    body.temperature_k = spec.known.temperature_k.value_or(body.temperature_k);
    body.spin_hours = spec.known.spin_hours.value_or(body.spin_hours);
  }
  return Insert(body, system);
}

}  // namespace farfield
