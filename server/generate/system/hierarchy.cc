#include "generate/system/hierarchy.h"

#include <algorithm>

#include "core/interpolate.h"
#include "generate/system/mechanics.h"
#include "generate/system/rules.h"

namespace farfield {
namespace {

// About 20,000 AU for two suns. The galaxy's tide parts wider pairs.
constexpr double kLongestLogDays = 9;

double DrawPeriodDays(const SystemRules& rules, double mass_solar, double longest_log_days,
                      Random& random) {
  const Between row(rules.periods, &Periods::mass_solar, mass_solar);
  for (;;) {
    const double log_days = row(&Periods::mean) + row(&Periods::deviation) * random.Bell();
    if (log_days > -0.3 && log_days < longest_log_days) return Exp10(log_days);
  }
}

// How close `other` may come to `half`.
double ClosestApproachAu(const System& system, const Body& half, const Body& other, double e) {
  const double ratio = other.mass_earth / half.mass_earth;
  // A star must stay well inside its Roche lobe.
  if (half.role != BodyRole::kBarycentre) return 2.5 * half.RadiusAu() * CubeRoot(1 + ratio);
  // Mardling and Aarseth's limit for triples.
  return 2.8 * SeparationAu(system, half) * Pow((1 + ratio) * (1 + e) / std::sqrt(1 - e), 0.4);
}

int Bind(int first, int second, double period_days, Random& random, System& system) {
  const Body& a = system.bodies[first];
  const Body& b = system.bodies[second];
  const double mass = a.mass_earth + b.mass_earth;
  double axis = AxisAu(period_days, mass);
  // Tides make orbits round when they are under 12 days, or small beside a swollen star.
  const double round_within_au = std::max(AxisAu(12, mass), 8 * (a.RadiusAu() + b.RadiusAu()));
  const double e = random.Between(0, std::clamp(1 - round_within_au / axis, 0.0, 0.75));
  const double closest =
      std::max(ClosestApproachAu(system, a, b, e), ClosestApproachAu(system, b, a, e));
  axis = std::max(axis, closest / (1 - e) * random.Between(1.05, 1.6));
  // Close pairs formed in one disc. Wide ones stay under the angle at which Kozai cycles begin.
  const double inclination = random.Between(0, axis < 50 ? 3 : 30) * kDegree;
  return JoinPair(first, second, DrawOrbit(axis, e, inclination, mass, random), system);
}

}  // namespace

int JoinPair(int first, int second, const Orbit& relative, System& system) {
  const int index = static_cast<int>(system.bodies.size());
  Body& a = system.bodies[first];
  Body& b = system.bodies[second];
  const Body pair{.role = BodyRole::kBarycentre,
                  .kind = BodyKind::kBarycentre,
                  .number = static_cast<int>(system.Of(BodyRole::kBarycentre).size()) + 1,
                  .seed = Hash(a.seed, b.seed),
                  .mass_earth = a.mass_earth + b.mass_earth,
                  .temperature_k = (a.luminosity_solar >= b.luminosity_solar ? a : b).temperature_k,
                  .luminosity_solar = a.luminosity_solar + b.luminosity_solar};
  a.parent = b.parent = index;
  a.orbit = b.orbit = relative;
  a.orbit.semi_major_axis_au *= b.mass_earth / pair.mass_earth;
  b.orbit.semi_major_axis_au *= a.mass_earth / pair.mass_earth;
  a.orbit.periapsis_argument += relative.periapsis_argument < kPi ? kPi : -kPi;
  for (Body* half : {&a, &b}) {
    if (half->spin_hours > 0 && half->kind <= BodyKind::kSupergiant &&
        relative.semi_major_axis_au < 15 * half->RadiusAu() && relative.eccentricity < 0.01) {
      half->tidally_locked = true;
      half->spin_hours = 24 * relative.period_days;
      half->tilt = 0;
    }
  }
  system.bodies.push_back(pair);
  return index;
}

void ArrangeStars(const SystemRules& rules, System& system) {
  const int pairs = static_cast<int>(system.bodies.size()) - 1;
  if (pairs == 0) return;
  Random random(Hash(system.seed, "hierarchy"));
  std::array<double, 3> periods{};
  for (int i = 0; i < pairs; ++i) {
    // Each inner pair leaves room for those round it.
    periods[i] =
        DrawPeriodDays(rules, system.bodies[0].MassSolar(), kLongestLogDays - 2 * i, random);
    for (int j = i; j > 0 && periods[j] < periods[j - 1]; --j)
      std::swap(periods[j], periods[j - 1]);
  }
  int bound = 0;
  const auto bind = [&](int first, int second) {
    return Bind(first, second, periods[bound++], random, system);
  };
  if (pairs == 2 && random.Chance(0.4)) {
    bind(0, bind(1, 2));
  } else if (pairs == 3 && random.Chance(0.7)) {
    const int first = bind(0, 1);
    bind(first, bind(2, 3));
  } else {
    for (int inner = 0, star = 1; star <= pairs; ++star) inner = bind(inner, star);
  }
}

}  // namespace farfield
