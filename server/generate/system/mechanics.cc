#include "generate/system/mechanics.h"

#include <algorithm>

#include "generate/galaxy/spectral.h"

namespace farfield {
namespace {

// Passing stars strip what lies further out.
constexpr double kWidestOrbitAu = 2000;
// Holman and Wiegert's fits scatter by a few per cent.
constexpr double kStabilityMargin = 1.1;

// Holman & Wiegert 1999, as shares of the pair's separation. `mu` is the other half's share of the
// mass.
double WidestRoundOne(double mu, double e) {
  const double fit = 0.464 - 0.380 * mu - 0.631 * e + 0.586 * mu * e + (0.150 - 0.198 * mu) * e * e;
  // The fit ends at 0.9, past which the Hill sphere is the limit.
  return mu < 0.9 ? fit : std::min(fit, 0.35 * (1 - e) * HillShare(1 - mu, mu));
}
// Here `mu` is the lighter half's share.
double ClosestRoundBoth(double mu, double e) {
  return 1.60 + 5.10 * e - 2.22 * e * e + 4.12 * mu - 4.27 * e * mu - 5.09 * mu * mu +
         4.61 * e * e * mu * mu;
}

// The host as it would be with no other star near.
OrbitHost LoneHost(const System& system, const Body& body) {
  OrbitHost host{
      .index = system.IndexOf(body),
      .mass_earth = body.mass_earth,
      .luminosity_solar = body.luminosity_solar,
      .birth_luminosity_solar = body.luminosity_solar,
      .temperature_k = body.temperature_k,
      .steady = body.kind == BodyKind::kMainSequence || body.kind == BodyKind::kBrownDwarf,
      .exploded = body.kind == BodyKind::kNeutronStar || body.kind == BodyKind::kBlackHole,
      // Tides drag in what is closer, and rock boils away at 3,000 times the Earth's flux.
      .stable_au = {std::max({3 * body.RadiusAu(), std::sqrt(body.luminosity_solar / 3000),
                              AxisAu(0.5, body.mass_earth)}),
                    kWidestOrbitAu}};
  if (body.role == BodyRole::kBarycentre) {
    const auto [first, second] = system.PairOf(body);
    const OrbitHost a = LoneHost(system, *first);
    const OrbitHost b = LoneHost(system, *second);
    host.birth_luminosity_solar = a.birth_luminosity_solar + b.birth_luminosity_solar;
    host.steady = a.steady && b.steady;
    host.exploded = a.exploded || b.exploded;
    const double mu = std::clamp(std::min(a.mass_earth, b.mass_earth) / body.mass_earth, 0.1, 0.5);
    const double closest = kStabilityMargin * SeparationAu(system, body) *
                           ClosestRoundBoth(mu, first->orbit.eccentricity);
    host.stable_au.inner =
        std::max({host.stable_au.inner, a.stable_au.inner, b.stable_au.inner, closest});
  } else if (body.kind == BodyKind::kWhiteDwarf) {
    // It was a star of about two suns, and swallowed its inner planets as a giant.
    host.birth_luminosity_solar = 16;
    host.stable_au.inner = std::max(host.stable_au.inner, 2.5);
  } else if (!host.steady) {
    host.birth_luminosity_solar =
        Exp10(MainSequenceAt(&MainSequenceStar::mass_solar, body.MassSolar()).log_luminosity);
  }
  return host;
}

}  // namespace

// Kopparapu et al. 2014, for one Earth mass.
Zone HabitableFlux(double star_temperature_k) {
  const double t = std::clamp(star_temperature_k, 2600.0, 7200.0) - 5780;
  return {1.107 + t * (1.332e-4 + t * (1.580e-8 + t * (-8.308e-12 + t * -1.931e-15))),
          0.356 + t * (6.171e-5 + t * (1.698e-9 + t * (-3.198e-12 + t * -5.575e-16)))};
}

Zone OrbitHost::HabitableAu() const {
  const Zone flux = HabitableFlux(temperature_k);
  if (background_flux >= flux.inner) return {};
  const auto distance = [&](double limit) {
    return std::sqrt(luminosity_solar / std::max(limit - background_flux, 1e-9));
  };
  return {distance(flux.inner), distance(flux.outer)};
}

double SeparationAu(const System& system, const Body& barycentre) {
  const auto [first, second] = system.PairOf(barycentre);
  return first->orbit.semi_major_axis_au + second->orbit.semi_major_axis_au;
}

OrbitHost HostOf(const System& system, const Body& body) {
  OrbitHost host = LoneHost(system, body);
  for (const Body* half = &body; half->parent >= 0; half = &system.bodies[half->parent]) {
    const Body& pair = system.bodies[half->parent];
    const double separation = SeparationAu(system, pair);
    const double e = half->orbit.eccentricity;
    host.background_flux += (pair.luminosity_solar - half->luminosity_solar) /
                            (Squared(separation) * std::sqrt(1 - e * e));
    const double widest = separation * WidestRoundOne(1 - half->mass_earth / pair.mass_earth, e);
    host.stable_au.outer = std::min(host.stable_au.outer, widest / kStabilityMargin);
  }
  // A close companion can boil a faint star's planets as well as their own star can.
  if (host.background_flux > 3000) host.stable_au.outer = 0;
  return host;
}

}  // namespace farfield
