#include "generate/system/climate.h"

#include <algorithm>

namespace farfield {
namespace {

constexpr double kStefanBoltzmann = 5.670374e-8;
// Water cannot be liquid under this pressure.
constexpr double kTriplePointBar = 0.006;
// Mean temperatures between which a world keeps open seas.
constexpr double kFrozenK = 260;
constexpr double kSteamingK = 345;
constexpr double kMoltenK = 1000;
// Io gives off 2.4 watts a square metre, and Europa about 0.1.
constexpr double kVolcanicHeat = 1.5;
constexpr double kBuriedOceanHeat = 0.03;

// A grey atmosphere, fitted to the Earth and Venus.
constexpr double kDepthAtOneBar = 0.84;
double Greenhouse(double bar) {
  if (bar == 0) return 1;
  return FourthRoot(1 + 0.75 * kDepthAtOneBar * bar * std::sqrt(FourthRoot(bar)));
}
double PressureForGreenhouse(double warming) {
  return Pow((Squared(Squared(warming)) - 1) / (0.75 * kDepthAtOneBar), 8.0 / 9);
}

double Warmed(double temperature_k, double heat_w_m2) {
  // The root of a rounded square is exact.
  if (heat_w_m2 == 0) return temperature_k;
  return FourthRoot(Squared(Squared(temperature_k)) + heat_w_m2 / kStefanBoltzmann);
}

// 0 at `none`, rising or falling to 1 at `full`.
double Ramp(double value, double none, double full) {
  return std::clamp((value - none) / (full - none), 0.0, 1.0);
}

// The "cosmic shoreline": air stays while the fourth power of the escape speed outweighs the
// starlight. Mars is on the shore, and the flares of red dwarfs move it.
double DrawPressure(const OrbitHost& host, const Body& body, Random& random) {
  const double luck = random.Bell();
  const double flares = 1 + 2 * Ramp(host.temperature_k, 4500, 3000);
  const double hold = Squared(body.mass_earth / body.radius_earth) / (body.flux_earth * flares);
  const double kept = Squared(Ramp(hold, 0.07, 0.4));
  // Further out than Neptune, even nitrogen lies frozen.
  if (kept == 0 || body.flux_earth < 0.001 || body.mass_earth < 0.005) return 0;
  return kept * body.GravityEarth() * Exp(0.8 * luck);
}

double DrawWater(const KnownTraits& known, const Body& body, Random& random) {
  const double luck = random.Unit();
  if (known.kind == BodyKind::kOcean || body.kind == BodyKind::kIce) return 1;
  if (known.kind == BodyKind::kTerran) return 0.3 + 0.55 * luck;
  if (known.kind) return 0;
  // A quarter are nearly dry, and a tenth are drowned.
  return luck < 0.25 ? 0.4 * luck : std::min(1.0, 0.1 + 1.38 * (luck - 0.25));
}

bool HasOpenWater(const Body& body) {
  return body.water_share > 0.01 && body.pressure_bar > kTriplePointBar &&
         body.temperature_k >= kFrozenK && body.temperature_k <= kSteamingK;
}

void SettleWeather(const OrbitHost& host, const KnownTraits& known, double heat_w_m2, Body& body) {
  Random random(Hash(body.seed, "weather"));
  double bar = DrawPressure(host, body, random);
  double water = known.water_share.value_or(DrawWater(known, body, random));
  const bool active = random.Chance(0.8);
  const double whim_k = 5 * random.Bell();

  const Zone zone = HabitableFlux(host.temperature_k);
  const bool meant_wet = known.kind == BodyKind::kTerran || known.kind == BodyKind::kOcean;
  const bool runaway = body.flux_earth > zone.inner && !meant_wet;
  double albedo = bar < kTriplePointBar ? 0.12 : 0.3;
  if (runaway && active && water > 0.3 && bar > 0.3) {
    // The seas boiled away, and left the rocks' carbon in the air, as on Venus.
    bar *= 50;
    albedo = 0.75;
  } else if (water > 0.3 && body.flux_earth < zone.outer && !meant_wet) {
    albedo = 0.55;
  }
  const double bare_k = Warmed(EquilibriumK(body.flux_earth, albedo), heat_w_m2);
  const bool meant_frozen = known.kind == BodyKind::kIce;
  const bool temperate = !runaway && !meant_frozen && body.flux_earth >= zone.outer;
  if (meant_wet || (temperate && active && water > 0.05 && bar > 0.1 && body.mass_earth > 0.2)) {
    // Volcanoes add carbon dioxide until it is warm enough for rain to wash it out again.
    const double balance_k = 277 + 13 * Ramp(body.flux_earth, zone.outer, zone.inner) + whim_k;
    if (balance_k > bare_k) bar = std::max(bar, PressureForGreenhouse(balance_k / bare_k));
  }
  body.pressure_bar = known.pressure_bar.value_or(bar < 1e-4 ? 0 : bar);
  const double natural_k = bare_k * Greenhouse(body.pressure_bar);
  // An author's kind settles the climate, wherever the world is put.
  const double suited_k = meant_frozen ? std::min(natural_k, kFrozenK - 15)
                          : meant_wet  ? std::clamp(natural_k, kFrozenK + 10, kSteamingK - 25)
                                       : natural_k;
  body.temperature_k = known.temperature_k.value_or(suited_k);

  // In a vacuum, ice lasts only in deep cold.
  const double hottest_k = body.pressure_bar > kTriplePointBar ? kSteamingK : 170;
  const bool dried = runaway || body.temperature_k > hottest_k || heat_w_m2 > kVolcanicHeat;
  if (dried && !meant_frozen) water = 0;
  body.water_share = known.water_share.value_or(water);
}

BodyKind Classify(const Body& body, double heat_w_m2) {
  if (body.temperature_k > kMoltenK || heat_w_m2 > kVolcanicHeat) return BodyKind::kLava;
  if (HasOpenWater(body) && body.water_share >= 0.15) {
    return body.water_share > 0.93 ? BodyKind::kOcean : BodyKind::kTerran;
  }
  if (body.water_share >= 0.3) return BodyKind::kIce;
  // Dunes need wind.
  const bool windy = body.pressure_bar > kTriplePointBar && body.pressure_bar < 10;
  return windy && body.temperature_k > 190 ? BodyKind::kDesert : BodyKind::kRocky;
}

double Habitability(const Body& body) {
  if (!HasOpenWater(body)) return 0;
  const double gravity = body.GravityEarth();
  return Ramp(body.temperature_k, kFrozenK, 282) * Ramp(body.temperature_k, 330, 298) *
         Ramp(body.pressure_bar, 0.1, 0.6) * Ramp(body.pressure_bar, 8, 2) *
         Ramp(gravity, 0.15, 0.6) * Ramp(gravity, 2.2, 1.3) * Ramp(body.water_share, 0, 0.3) *
         (body.water_share > 0.93 ? 0.7 : 1) *
         (body.tidally_locked && body.role == BodyRole::kPlanet ? 0.7 : 1);
}

Life DrawLife(const BodySite& around, const Body& body, double heat_w_m2) {
  const bool buried_ocean = body.kind == BodyKind::kIce && heat_w_m2 > kBuriedOceanHeat;
  // Round an ageing star, the habitable zone moves on too soon.
  if (!buried_ocean && !(HasOpenWater(body) && around.host.steady)) return Life::kNone;
  Random random(Hash(body.seed, "life"));
  const double age = around.system.age_gyr;
  if (!random.Chance(around.settings.life_chance * Ramp(age, 0.3, 1) * (buried_ocean ? 0.05 : 1))) {
    return Life::kNone;
  }
  return body.Habitable() && random.Chance(Ramp(age, 1.5, 4)) ? Life::kComplex : Life::kMicrobial;
}

Atmosphere MainGas(const Body& body) {
  if (body.pressure_bar == 0) return Atmosphere::kNone;
  if (body.temperature_k > 1500) return Atmosphere::kRockVapour;
  if (body.life == Life::kComplex) return Atmosphere::kOxygen;
  if (body.temperature_k < 150) {
    return body.temperature_k > 75 ? Atmosphere::kMethane : Atmosphere::kNitrogen;
  }
  return body.water_share > 0.15 && body.pressure_bar < 2 ? Atmosphere::kNitrogen
                                                          : Atmosphere::kCarbonDioxide;
}

}  // namespace

void SettleEnvelope(const BodySite& around, const KnownTraits& known, Body& body) {
  // A giant still sheds the heat of its birth: Jupiter, over 5 watts a square metre.
  const double mass = body.mass_earth / 318;
  const double heat_w_m2 = 25 * mass * std::sqrt(mass) / std::max(around.system.age_gyr, 0.01);
  body.temperature_k =
      known.temperature_k.value_or(Warmed(EquilibriumK(body.flux_earth, 0.33), heat_w_m2));
  body.atmosphere = known.atmosphere.value_or(Atmosphere::kHydrogen);
  body.pressure_bar = known.pressure_bar.value_or(0);
  body.water_share = known.water_share.value_or(0);
  body.life = known.life.value_or(Life::kNone);
}

void SettleSurface(const BodySite& around, const KnownTraits& known, double tidal_heat_w_m2,
                   Body& body) {
  SettleWeather(around.host, known, tidal_heat_w_m2, body);
  body.kind = known.kind.value_or(Classify(body, tidal_heat_w_m2));
  body.habitability = Habitability(body);
  body.life = known.life.value_or(DrawLife(around, body, tidal_heat_w_m2));
  body.atmosphere = known.atmosphere.value_or(MainGas(body));
}

}  // namespace farfield
