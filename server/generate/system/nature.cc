#include "generate/system/nature.h"

#include <algorithm>

#include "generate/system/climate.h"
#include "generate/system/rules.h"

namespace farfield {
namespace {

constexpr double kLightestIceGiant = 12;
constexpr double kLightestGasGiant = 50;

void DrawResources(const BodySite& around, Random& random, Body& body) {
  constexpr size_t kHeavyResources = 3;
  const auto& typical =
      around.settings.rules
          ->richness[static_cast<int>(body.kind) - static_cast<int>(BodyKind::kRocky)];
  const double metals = std::max(0.15, 1 + 0.6 * around.system.metallicity);
  uint64_t bits = random.Bits();
  for (size_t i = 0; i < typical.size(); ++i, bits >>= 8) {
    const double luck = 0.5 + static_cast<double>(bits & 0xff) / 256;
    const double richness = typical[i] * luck * (i < kHeavyResources ? metals : 1);
    body.resources[i] = static_cast<uint8_t>(std::min(richness, 100.0));
  }
  uint8_t& organics = body.resources.back();
  organics = static_cast<uint8_t>(std::min(100, organics + 30 * static_cast<int>(body.life)));
}

// kRocky stands for any body of rock, and kIce for any that is largely water.
BodyKind DrawMakeup(const Body& body, bool past_snow_line, Random& random) {
  const double luck = random.Between(0.75, 1.5);
  const bool icy = random.Chance(past_snow_line ? 0.9 : 0.06);
  if (body.mass_earth >= kLightestGasGiant) return BodyKind::kGasGiant;
  if (body.mass_earth >= kLightestIceGiant) return BodyKind::kIceGiant;
  // Starlight strips the lighter cores of their hydrogen, which leaves a gap in the radii.
  const double keeps_gas = 2.8 * luck * std::sqrt(FourthRoot(std::max(body.flux_earth, 1.0)));
  if (body.mass_earth > keeps_gas) return BodyKind::kSubNeptune;
  return icy && body.flux_earth < 3 ? BodyKind::kIce : BodyKind::kRocky;
}

// Chen & Kipping 2017.
double DrawRadius(const SystemRules& rules, BodyKind makeup, const Body& body, Random& random) {
  const double scatter = random.Bell();
  const double mass = body.mass_earth;
  // Too small to be squeezed, a body has the density of its rock.
  const double rock = mass < 0.04 ? CubeRoot(mass / 0.58) : 1.008 * Pow(mass, 0.279);
  if (!IsGaseous(makeup))
    return rock * (makeup == BodyKind::kIce ? 1.2 : 1) * (1 + 0.035 * scatter);
  const double neptunian = 0.808 * Pow(mass, 0.589);
  if (makeup != BodyKind::kGasGiant) {
    return std::max(neptunian * (1 + 0.146 * scatter), rock * (1.4 + 0.05 * scatter));
  }
  const double swelling = std::min(
      rules.cold_swelling + rules.flux_swelling * std::sqrt(body.flux_earth), rules.most_swelling);
  return std::min(neptunian, 17.74 * Pow(mass, -0.044)) * swelling * (1 + 0.05 * scatter);
}

void DrawSpin(const BodySite& around, const KnownTraits& known, Random& random, Body& body) {
  const bool gaseous = IsGaseous(body.kind);
  const double a = body.orbit.semi_major_axis_au;
  // Scaled so that the Sun stops an Earth at 0.4 AU in 4.5 billion years. Gas yields far less.
  const double braking_gyr = (gaseous ? 1e6 : 1100) * Squared(a * a * a) * body.GravityEarth() /
                             body.radius_earth /
                             Squared(around.system.bodies[body.parent].MassSolar());
  const bool braked = braking_gyr < around.system.age_gyr;
  // On an oval orbit it settles at three turns for two orbits, as Mercury has.
  body.tidally_locked =
      known.tidally_locked.value_or(braked && body.orbit.eccentricity < 0.15 && !known.spin_hours);
  const double slowness = Squared(random.Unit());
  const bool knocked_over = random.Chance(0.08);
  const double tilt =
      knocked_over ? random.Between(0, kPi) : std::abs(random.Bell()) * 22 * kDegree;
  double hours = gaseous ? 9 + 12 * slowness : 12 + 48 * slowness;
  if (braked || body.tidally_locked)
    hours = body.orbit.period_days * (body.tidally_locked ? 24 : 16);
  body.spin_hours = known.spin_hours.value_or(hours);
  body.tilt = known.tilt.value_or(braked || body.tidally_locked ? 0 : tilt);
}

Zone DrawRings(const SystemRules& rules, const Body& body, Random& random) {
  // Rings of ice outlast rings of rock.
  const double chance = rules.ring_chances[body.kind == BodyKind::kGasGiant   ? 0
                                           : body.kind == BodyKind::kIceGiant ? 1
                                                                              : 2];
  if (body.role != BodyRole::kPlanet || body.tidally_locked ||
      !random.Chance(body.flux_earth < 0.2 ? chance : chance / 5)) {
    return {};
  }
  const double inner = body.radius_earth * random.Between(1.2, 1.5);
  const double outer =
      std::min(body.radius_earth * random.Between(1.8, 2.5), RocheLimit(body.mass_earth));
  if (outer < 1.15 * inner) return {};
  return {inner * kEarthRadiusKm, outer * kEarthRadiusKm};
}

// In watts a square metre, scaled from Io.
double TidalHeat(const Body& moon, const Body& planet) {
  const double mass = planet.mass_earth / 318;
  const double nearness = 0.00282 / moon.orbit.semi_major_axis_au;
  const double size = moon.radius_earth / 0.286;
  const double tide = mass * nearness * nearness * nearness;
  return std::min(1000.0, 2.4 * tide * tide * std::sqrt(tide) * size * size * size *
                              Squared(moon.orbit.eccentricity / 0.004));
}

}  // namespace

void DescribeWorld(const BodySite& around, const KnownTraits& known, Body& body) {
  const Body& parent = around.system.bodies[body.parent];
  const bool moon = body.role == BodyRole::kMoon;
  const Orbit& year = moon ? parent.orbit : body.orbit;
  // The mean over an orbit is the flux at the geometric mean of its axes.
  body.flux_earth =
      around.host.FluxAt(year.semi_major_axis_au * FourthRoot(1 - Squared(year.eccentricity)));

  Random random(Hash(body.seed, "bulk"));
  BodyKind makeup = DrawMakeup(body, year.semi_major_axis_au > around.host.SnowLineAu(), random);
  if (known.kind) {
    makeup =
        IsGaseous(*known.kind) || known.kind == BodyKind::kIce ? *known.kind : BodyKind::kRocky;
  }
  body.kind = makeup;
  body.radius_earth =
      known.radius_earth.value_or(DrawRadius(*around.settings.rules, makeup, body, random));
  DrawSpin(around, known, random, body);
  if (IsGaseous(makeup)) {
    SettleEnvelope(around, known, body);
  } else {
    SettleSurface(around, known, moon ? TidalHeat(body, parent) : 0, body);
  }
  DrawResources(around, random, body);
  body.rings_km = known.rings_km.value_or(DrawRings(*around.settings.rules, body, random));
}

void DescribeDebris(const BodySite& around, Body& body) {
  Random random(Hash(body.seed, "bulk"));
  body.flux_earth = around.host.FluxAt(body.orbit.semi_major_axis_au);
  body.temperature_k = EquilibriumK(body.flux_earth, 0.05);
  DrawResources(around, random, body);
  if (body.kind != BodyKind::kComet) return;
  // A tenth of the Earth's density.
  body.radius_earth = CubeRoot(body.mass_earth / 0.1);
  body.spin_hours = random.Between(5, 70);
  body.tilt = random.Between(0, kPi);
}

}  // namespace farfield
