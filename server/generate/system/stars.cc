#include "generate/system/stars.h"

#include <algorithm>

#include "core/interpolate.h"
#include "generate/system/mechanics.h"
#include "generate/system/rules.h"

namespace farfield {
namespace {

constexpr double kOldestGyr = 13.2;
constexpr double kLightestStarSolar = 0.078;
// A giant is this much older than it was on leaving the main sequence.
constexpr double kGiantAgeRatio = 1.08;

// Rounded from stellar models of solar metallicity.
struct Lifetime {
  double mass_solar, gyr;
};
constexpr auto kLifetimes = std::to_array<Lifetime>(
    {{0.5, 130},  {0.8, 25},   {0.9, 15.5}, {1, 10.5},   {1.1, 7.5},  {1.25, 4.8}, {1.5, 2.6},
     {1.75, 1.7}, {2, 1.15},   {2.5, 0.6},  {3, 0.36},   {4, 0.17},   {5, 0.1},    {6.5, 0.056},
     {8, 0.037},  {12, 0.018}, {20, 0.009}, {40, 0.005}, {60, 0.004}, {150, 0.003}});

// The mass that leaves the main sequence at an age.
double TurnoffMassSolar(double age_gyr) {
  return Between(kLifetimes, &Lifetime::gyr, age_gyr)(&Lifetime::mass_solar);
}

// In the order of StarKind.
constexpr std::array kBodyKinds = {
    BodyKind::kMainSequence, BodyKind::kGiant,       BodyKind::kSubgiant,
    BodyKind::kGiant,        BodyKind::kSupergiant,  BodyKind::kWhiteDwarf,
    BodyKind::kBrownDwarf,   BodyKind::kNeutronStar, BodyKind::kBlackHole};

double DwarfMassSolar(double log_luminosity) {
  return MainSequenceAt(&MainSequenceStar::log_luminosity, log_luminosity).mass_solar;
}

// Nauenberg's relation, solved for the mass.
double WhiteDwarfMassSolar(double radius_solar) {
  const double y = Squared(radius_solar / 0.0112);
  const double x = 2 / (y + std::sqrt(y * y + 4));
  return std::max(0.17, 1.454 * x * std::sqrt(x));
}

// Mestel's law for 0.6 suns, both ways.
double CoolingGyr(double luminosity_solar) { return 0.0061 * Pow(luminosity_solar, -5.0 / 7); }
double CooledLuminosity(double gyr) { return Pow(gyr / 0.0061, -1.4); }

struct MassAndAge {
  double mass_solar, age_gyr;
};

MassAndAge WeighDwarf(const Starlight& light, const Generation& born, double metallicity,
                      Random& random) {
  // With fewer metals, less mass gives the same light.
  const double mass = std::max(kLightestStarSolar, DwarfMassSolar(Log10(light.luminosity_solar)) *
                                                       (1 + 0.08 * std::max(metallicity, -1.5)));
  const double oldest = std::clamp(0.97 * LifetimeGyr(mass), 1.1 * born.youngest_gyr,  //
                                   born.oldest_gyr);
  const double age = random.Between(born.youngest_gyr, oldest);
  return {std::min(mass, TurnoffMassSolar(age / 0.97)), age};
}

MassAndAge WeighGiant(const Starlight& light, const Generation& born, Random& random) {
  const double lightest = TurnoffMassSolar(born.oldest_gyr / kGiantAgeRatio);
  const double heaviest = TurnoffMassSolar(born.youngest_gyr / kGiantAgeRatio);
  // Stars cross to the red at about twice their old brightness. Red giants then brighten whatever
  // their mass, so for them that is only an upper limit.
  double mass = DwarfMassSolar(Log10(light.luminosity_solar / 2));
  mass = std::clamp(mass * random.Between(0.97, 1.03), lightest, heaviest);
  if (light.kind == StarKind::kGiant && light.temperature_k < 5500) {
    mass = random.LogBetween(lightest, std::max(lightest, std::min(mass, 3.5)));
  }
  return {mass, kGiantAgeRatio * LifetimeGyr(mass)};
}

MassAndAge WeighWhiteDwarf(const Starlight& light, const Generation& born, Random& random) {
  const double youngest = std::max(born.youngest_gyr, CoolingGyr(light.luminosity_solar) + 0.2);
  const double age = random.Between(youngest, std::max(born.oldest_gyr, 1.1 * youngest));
  return {WhiteDwarfMassSolar(RadiusSolar(light.luminosity_solar, light.temperature_k)),
          std::min(age, kOldestGyr)};
}

MassAndAge WeighAsGiven(const Starlight& light, const Generation& born, Random& random) {
  const double mass = *light.mass_solar;
  if (light.kind == StarKind::kSupergiant) return {mass, LifetimeGyr(2 * mass)};
  if (light.kind == StarKind::kGiant) return {mass, kGiantAgeRatio * LifetimeGyr(mass)};
  return {mass, random.Between(1, born.oldest_gyr)};
}

Body Shining(BodyKind kind, double mass_solar, double radius_solar, double luminosity_solar) {
  return {.kind = kind,
          .mass_earth = mass_solar * kEarthsPerSolarMass,
          .radius_earth = radius_solar * kEarthsPerSolarRadius,
          .temperature_k = kSunTemperatureK * FourthRoot(luminosity_solar / Squared(radius_solar)),
          .luminosity_solar = luminosity_solar};
}

Body WhiteDwarf(double luminosity_solar, Random& random) {
  const double radius = 0.0125 * (1 + 0.08 * random.Bell());
  Body star = Shining(BodyKind::kWhiteDwarf, WhiteDwarfMassSolar(radius), radius, luminosity_solar);
  star.spectral_type = SpectralType(StarKind::kWhiteDwarf, star.temperature_k, random.Unit());
  return star;
}

Body NeutronStar(double age_gyr, double brightest_solar, Random& random) {
  constexpr double kRadiusSolar = 12 / kEarthRadiusKm / kEarthsPerSolarRadius;
  return Shining(BodyKind::kNeutronStar, random.Between(1.2, 2), kRadiusSolar,
                 std::min(2e-6 / age_gyr, brightest_solar / 2));
}

Body BlackHole(double mass_solar) {
  constexpr double kHorizonKmPerSun = 2.953;
  return Shining(BodyKind::kBlackHole, mass_solar,
                 mass_solar * kHorizonKmPerSun / kEarthRadiusKm / kEarthsPerSolarRadius, 0);
}

Body BrownDwarf(double age_gyr, double brightest_solar, Random& random) {
  const double mass = random.Between(0.013, 0.072);
  // Burrows and Liebert's cooling law, held under the faintest stars.
  const double luminosity = 4e-5 * Pow(age_gyr, -1.3) * Pow(mass / 0.05, 2.64);
  Body dwarf = Shining(BodyKind::kBrownDwarf, mass, 0.11 - 0.3 * mass,
                       std::min({luminosity, 2e-4, brightest_solar / 2}));
  dwarf.role = BodyRole::kBrownDwarf;
  return dwarf;
}

Body Dwarf(double mass_solar, double brightest_solar) {
  const MainSequenceStar typical = MainSequenceAt(&MainSequenceStar::mass_solar, mass_solar);
  const double luminosity = std::min(Exp10(typical.log_luminosity), brightest_solar);
  Body star = Shining(BodyKind::kMainSequence, mass_solar,
                      RadiusSolar(luminosity, typical.temperature_k), luminosity);
  star.spectral_type = SpectralType(StarKind::kDwarf, star.temperature_k);
  return star;
}

// Ratios of mass are equally likely from a tenth up.
Body DwarfCompanion(const System& system, Random& random) {
  const Body& primary = system.bodies[0];
  const double heaviest = std::min({primary.MassSolar(), TurnoffMassSolar(system.age_gyr / 0.97),
                                    DwarfMassSolar(Log10(primary.luminosity_solar))});
  const double mass = random.Between(std::max(kLightestStarSolar, heaviest / 10), heaviest);
  return Dwarf(mass, primary.luminosity_solar);
}

// A primary that is darker than any star sets no bound on a star's light.
Body CompanionOfDarkStar(const System& system, Random& random) {
  const Body& primary = system.bodies[0];
  if (primary.kind != BodyKind::kBrownDwarf) return Dwarf(random.LogBetween(0.1, 1), INFINITY);
  Body dwarf = BrownDwarf(system.age_gyr, primary.luminosity_solar, random);
  dwarf.role = BodyRole::kStar;
  return dwarf;
}

Body Companion(const System& system, const SystemSettings& settings, Random& random) {
  const Body& primary = system.bodies[0];
  if (primary.kind > BodyKind::kWhiteDwarf) return CompanionOfDarkStar(system, random);
  const double brightest = primary.luminosity_solar;
  const double age = system.age_gyr;
  const Between odds(settings.rules->remnants, &Remnants::mass_solar, primary.MassSolar());
  if (random.Chance(odds(&Remnants::black_hole) * settings.remnant_abundance) &&
      age > LifetimeGyr(60)) {
    return BlackHole(random.LogBetween(5, 20));
  }
  if (random.Chance(odds(&Remnants::neutron_star) * settings.remnant_abundance) &&
      age > LifetimeGyr(20)) {
    return NeutronStar(age, brightest, random);
  }
  if (random.Chance(odds(&Remnants::white_dwarf)) && age > 0.1) {
    const double luminosity = CooledLuminosity(age * random.Between(0.1, 0.9));
    if (luminosity < brightest) return WhiteDwarf(luminosity, random);
  }
  // Only a white dwarf that has cooled for longer can hide behind the faintest primaries.
  constexpr double kFaintestDwarfSolar = 2.7e-4;
  if (primary.kind == BodyKind::kWhiteDwarf && brightest < kFaintestDwarfSolar) {
    const double faintest = std::min(CooledLuminosity(age), brightest);
    return WhiteDwarf(random.Between(faintest, brightest), random);
  }
  return DwarfCompanion(system, random);
}

}  // namespace

double LifetimeGyr(double mass_solar) {
  return Between(kLifetimes, &Lifetime::mass_solar, mass_solar)(&Lifetime::gyr);
}

void SpinStar(double age_gyr, Body& star) {
  Random random(Hash(star.seed, "spin"));
  const double scatter = random.Between(0.7, 1.3);
  star.tilt = std::abs(random.Bell()) * 8 * kDegree;
  if (star.kind == BodyKind::kMainSequence && star.temperature_k < 6250) {
    // Winds brake cool stars as the root of their age. The Sun takes 609 hours.
    star.spin_hours = scatter * (12 + 280 * std::sqrt(age_gyr / star.MassSolar()));
  } else if (star.kind == BodyKind::kNeutronStar) {
    star.spin_hours = random.LogBetween(0.003, 8) / 3600;
  } else if (star.kind == BodyKind::kWhiteDwarf) {
    star.spin_hours = random.LogBetween(2, 100);
  } else if (star.kind != BodyKind::kBlackHole) {
    const double equator_km_s = star.kind == BodyKind::kBrownDwarf ? 30
                                : star.temperature_k < 6250        ? 3
                                                                   : 100;
    star.spin_hours = scatter * 2 * kPi * star.radius_earth * kEarthRadiusKm / equator_km_s / 3600;
  }
}

double RadiusSolar(double luminosity_solar, double temperature_k) {
  return std::sqrt(luminosity_solar) / Squared(temperature_k / kSunTemperatureK);
}

BodyKind BodyKindOf(StarKind kind) { return kBodyKinds[static_cast<int>(kind)]; }

System LoneStar(const SystemRules& rules, uint64_t seed, const Starlight& light,
                std::optional<Population> population) {
  Random random(Hash(seed, "primary"));
  const bool halo = random.Chance(rules.halo_share_of_old) && population == kOld;
  const Generation& born = halo         ? rules.halo
                           : population ? rules.generations[*population]
                                        : rules.any_age;
  System system{.seed = seed, .metallicity = born.metallicity + born.spread * random.Bell()};
  const double pole_height = random.Between(-1, 1);
  system.plane_inclination = Atan2(std::sqrt(1 - Squared(pole_height)), pole_height);
  system.plane_node = random.Between(0, 2 * kPi);

  const auto [mass_solar, age_gyr] =
      light.mass_solar                      ? WeighAsGiven(light, born, random)
      : light.kind == StarKind::kDwarf      ? WeighDwarf(light, born, system.metallicity, random)
      : light.kind == StarKind::kWhiteDwarf ? WeighWhiteDwarf(light, born, random)
                                            : WeighGiant(light, born, random);
  system.age_gyr = age_gyr;
  Body star =
      Shining(BodyKindOf(light.kind), mass_solar,
              RadiusSolar(light.luminosity_solar, light.temperature_k), light.luminosity_solar);
  star.temperature_k = light.temperature_k;
  if (light.kind == StarKind::kBlackHole) star = BlackHole(mass_solar);
  star.spectral_type = light.type;
  star.seed = Hash(seed, "star");
  SpinStar(age_gyr, star);
  // Most systems then need one allocation.
  system.bodies.reserve(32);
  system.bodies.push_back(star);
  return system;
}

void AddCompanions(int star_count, const SystemSettings& settings, System& system) {
  const uint64_t seed = Hash(system.seed, "companions");
  const auto add = [&](Body body, int number, Random& random) {
    body.number = number;
    body.seed = random.Bits();
    SpinStar(system.age_gyr, body);
    system.bodies.push_back(body);
  };
  for (int number = 2; number <= star_count; ++number) {
    Random random(Hash(seed, number));
    add(Companion(system, settings, random), number, random);
  }
  Random random(Hash(seed, "brown dwarf"));
  if (star_count < 4 && random.Chance(settings.rules->brown_dwarf_chance)) {
    add(BrownDwarf(system.age_gyr, system.bodies[0].luminosity_solar, random), 1, random);
  }
}

}  // namespace farfield
