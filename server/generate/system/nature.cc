#include "generate/system/nature.h"

#include <algorithm>

#include "generate/system/climate.h"
#include "generate/system/rules.h"

namespace farfield {
namespace {

constexpr double kLightestSqueezed = 0.04;
constexpr double kLightestIceGiant = 12;
constexpr double kLightestGasGiant = 50;

void DrawResources(const BodySite& around, Random& random, Body& body) {
  constexpr size_t kHeavyResources = 3;
  const auto& typical =
      around.settings.rules
          ->richness[static_cast<int>(body.kind) - static_cast<int>(BodyKind::kRocky)];
  const double metals = std::max(0.15, 1 + 0.6 * around.system.metallicity);
  uint64_t bits = random.Bits();
  std::array<uint8_t, kResourceNames.size()> resources;
#pragma GCC unroll 6
  for (size_t i = 0; i < typical.size(); ++i, bits >>= 8) {
    const double luck = 0.5 + static_cast<double>(bits & 0xff) / 256;
    const double richness = typical[i] * luck * (i < kHeavyResources ? metals : 1);
    resources[i] = static_cast<uint8_t>(std::min(richness, 100.0));
  }
  uint8_t& organics = resources.back();
  organics = static_cast<uint8_t>(std::min(100, organics + 30 * static_cast<int>(body.life)));
  body.resources = resources;
}

// What a world's draws start from, and what takes long to work out from its mass and its orbit.
struct Bulk {
  Random random{0};
  bool past_snow_line;
  // Starlight strips cores lighter than this of their hydrogen, which leaves a gap in the radii.
  double keeps_gas_earth;
  // Only for a body that is squeezed, or may be gaseous.
  double log_mass;
  double rock_radius_earth;
};

void Weigh(const BodySite& around, const KnownTraits& known, Body& body, Bulk& bulk) {
  const Orbit& year =
      body.role == BodyRole::kMoon ? around.system.bodies[body.parent].orbit : body.orbit;
  // The mean over an orbit is the flux at the geometric mean of its axes.
  body.flux_earth =
      around.host.FluxAt(year.semi_major_axis_au * FourthRoot(1 - Squared(year.eccentricity)));
  bulk.random = Random(Hash(body.seed, "bulk"));
  bulk.past_snow_line = year.semi_major_axis_au > around.host.SnowLineAu();
  // Too small to be squeezed, a body has the density of its rock.
  if (body.mass_earth < kLightestSqueezed)
    bulk.rock_radius_earth = CubeRoot(body.mass_earth / 0.58);
  bulk.log_mass = body.mass_earth < kLightestSqueezed && !known.kind ? 0 : Log(body.mass_earth);
}

void WeighCore(const Body& body, Bulk& bulk) {
  const double luck = bulk.random.Between(0.75, 1.5);
  bulk.keeps_gas_earth = 2.8 * luck;
  // Starlight only raises it, and it is never under 2.
  if (body.mass_earth > 2)
    bulk.keeps_gas_earth *= std::sqrt(FourthRoot(std::max(body.flux_earth, 1.0)));
  if (body.mass_earth >= kLightestSqueezed)
    bulk.rock_radius_earth = 1.008 * Exp(0.279 * bulk.log_mass);
}

// kRocky stands for any body of rock, and kIce for any that is largely water.
BodyKind DrawMakeup(const KnownTraits& known, const Body& body, Bulk& bulk) {
  const bool icy = bulk.random.Chance(bulk.past_snow_line ? 0.9 : 0.06);
  if (known.kind)
    return IsGaseous(*known.kind) || known.kind == BodyKind::kIce ? *known.kind : BodyKind::kRocky;
  if (body.mass_earth >= kLightestGasGiant) return BodyKind::kGasGiant;
  if (body.mass_earth >= kLightestIceGiant) return BodyKind::kIceGiant;
  if (body.mass_earth > bulk.keeps_gas_earth) return BodyKind::kSubNeptune;
  return icy & (body.flux_earth < 3) ? BodyKind::kIce : BodyKind::kRocky;
}

// Chen & Kipping 2017.
double DrawRadius(const SystemRules& rules, const Body& body, Bulk& bulk) {
  const double scatter = bulk.random.Bell();
  const double rock = bulk.rock_radius_earth;
  if (!IsGaseous(body.kind))
    return rock * (body.kind == BodyKind::kIce ? 1.2 : 1) * (1 + 0.035 * scatter);
  const double neptunian = 0.808 * Exp(0.589 * bulk.log_mass);
  if (body.kind != BodyKind::kGasGiant) {
    return std::max(neptunian * (1 + 0.146 * scatter), rock * (1.4 + 0.05 * scatter));
  }
  const double swelling = std::min(
      rules.cold_swelling + rules.flux_swelling * std::sqrt(body.flux_earth), rules.most_swelling);
  return std::min(neptunian, 17.74 * Exp(-0.044 * bulk.log_mass)) * swelling * (1 + 0.05 * scatter);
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

// Each step is a chain of roots and series that the next must wait for. Taking all the bodies
// through one step before the next lets the processor work on several chains at once.
void DescribeWorlds(const BodySite& around, const KnownTraits& known, std::span<Body> bodies) {
  constexpr size_t kTogether = 12;
  if (bodies.size() > kTogether) {
    DescribeWorlds(around, known, bodies.subspan(kTogether));
    bodies = bodies.first(kTogether);
  }
  const SystemRules& rules = *around.settings.rules;
  std::array<Bulk, kTogether> bulks;
  const auto each = [&](const auto& step) {
    for (size_t i = 0; i < bodies.size(); ++i) step(bodies[i], bulks[i]);
  };
  each([&](Body& body, Bulk& bulk) { Weigh(around, known, body, bulk); });
  each(WeighCore);
  each([&](Body& body, Bulk& bulk) {
    body.kind = DrawMakeup(known, body, bulk);
    body.radius_earth = known.radius_earth.value_or(DrawRadius(rules, body, bulk));
  });
  each([&](Body& body, Bulk& bulk) { DrawSpin(around, known, bulk.random, body); });
  each([&](Body& body, Bulk& /*bulk*/) {
    if (IsGaseous(body.kind)) return SettleEnvelope(around, known, body);
    const bool moon = body.role == BodyRole::kMoon;
    SettleSurface(around, known, moon ? TidalHeat(body, around.system.bodies[body.parent]) : 0,
                  body);
  });
  each([&](Body& body, Bulk& bulk) {
    DrawResources(around, bulk.random, body);
    body.rings_km = known.rings_km.value_or(DrawRings(rules, body, bulk.random));
  });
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
