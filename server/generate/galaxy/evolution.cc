#include "generate/galaxy/evolution.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/interpolate.h"
#include "core/portable_math.h"

namespace farfield {
namespace {

// A life at solar metallicity, in round figures. Light is the logarithm of solar luminosities, and
// a time that is a share is one of the time on the main sequence.
struct Life {
  double mass_solar, main_gyr;
  double birth_light, birth_k, turnoff_light, turnoff_k;
  // Across the Hertzsprung gap, to the foot of the giant branch.
  double crossing_share, foot_light, foot_k;
  double climbing_share, tip_light;
  // Burning helium: the red clump, or a heavy star's loop to the blue.
  double helium_share, helium_light, helium_cool_k, helium_hot_k;
  // The asymptotic branch.
  double last_share, last_light;
};
// clang-format off
constexpr auto kLives = std::to_array<Life>({
  {0.85, 19,    -0.47, 5120,  0.05, 5450,  0.14,  0.25, 4900, 0.06,  3.35, 0.0084, 1.68, 4380, 4630,  0.0004, 3.4},
  {1,    9.8,   -0.14, 5650,  0.3,  5750,  0.13,  0.45, 4930, 0.085, 3.35, 0.017,  1.7,  4400, 4660,  0.0008, 3.5},
  {1.25, 4.5,   0.33,  6560,  0.68, 6080,  0.13,  0.72, 4950, 0.11,  3.35, 0.035,  1.72, 4440, 4700,  0.002,  3.55},
  {1.5,  2.6,   0.68,  7750,  1.05, 6400,  0.14,  0.95, 4980, 0.08,  3.35, 0.06,   1.73, 4500, 4770,  0.003,  3.6},
  {2,    1.15,  1.19,  9250,  1.5,  6800,  0.09,  1.35, 5050, 0.035, 2.9,  0.22,   1.68, 4600, 4900,  0.008,  3.7},
  {2.5,  0.6,   1.6,   10800, 1.9,  7830,  0.05,  1.7,  5080, 0.014, 2.5,  0.39,   1.85, 4640, 4970,  0.01,   3.8},
  {3,    0.36,  1.9,   12200, 2.22, 9480,  0.026, 2,    5050, 0.009, 2.65, 0.35,   2.08, 4580, 4970,  0.01,   3.9},
  {4,    0.17,  2.38,  14800, 2.72, 11400, 0.01,  2.45, 4900, 0.006, 3,    0.26,   2.6,  4330, 4970,  0.01,   4.1},
  {5,    0.1,   2.73,  17000, 3.1,  13300, 0.009, 2.8,  4750, 0.004, 3.35, 0.21,   3.05, 4140, 5750,  0.007,  4.25},
  {7,    0.046, 3.25,  20800, 3.63, 16500, 0.007, 3.4,  4450, 0.003, 3.85, 0.16,   3.68, 3900, 7400,  0.005,  4.5},
  {9,    0.028, 3.6,   24000, 4,    19000, 0.006, 3.8,  4200, 0.002, 4.2,  0.11,   4.08, 3800, 10000, 0.003,  4.6},
  {12,   0.018, 4,     27800, 4.42, 22000, 0.005, 4.25, 3950, 0.002, 4.55, 0.1,    4.5,  3650, 13000, 0.002,  4.8},
  {20,   0.009, 4.63,  34800, 5.05, 26000, 0.005, 5,    3850, 0.001, 5.15, 0.09,   5.1,  3600, 21000, 0.001,  5.3},
  {40,   0.005, 5.35,  43000, 5.68, 28000, 0.004, 5.7,  9000, 0,     5.8,  0.08,   5.72, 9000, 27000, 0,      5.8},
  {60,   0.004, 5.7,   44500, 5.9,  28000, 0.004, 5.9,  9000, 0,     6,    0.08,   5.9,  9000, 27000, 0,      6},
});
// clang-format on

// Of a giant of one solar mass.
struct GiantBranch {
  double light, temperature_k;
};
constexpr auto kGiantBranch = std::to_array<GiantBranch>({{0.4, 5050},
                                                          {1, 4870},
                                                          {1.5, 4650},
                                                          {2, 4400},
                                                          {2.5, 4110},
                                                          {3, 3750},
                                                          {3.5, 3260},
                                                          {5.3, 3210}});

constexpr int kMassSteps = 48;

struct Phase {
  double gyr;
  double from_light, from_k, to_light, to_k;
  bool burns_hydrogen = false;
};

double Geometric(double from, double to, double along) { return from * Pow(to / from, along); }

// Its pace quickens as it brightens.
void Climb(double mass_solar, double gyr, double from_light, double to_light,
           std::vector<Phase>& phases) {
  constexpr int kSteps = 6;
  const auto temperature_k = [&](double light) {
    return Between(kGiantBranch, &GiantBranch::light, light)(&GiantBranch::temperature_k) +
           300 * Log(mass_solar);
  };
  const auto left = [&](double light) { return Exp10(-0.75 * (light - from_light)); };
  for (int step = 0; gyr > 0 && step < kSteps; ++step) {
    const double low = from_light + (to_light - from_light) * step / kSteps;
    const double high = from_light + (to_light - from_light) * (step + 1) / kSteps;
    phases.push_back({gyr * (left(low) - left(high)) / (1 - left(to_light)), low,
                      temperature_k(low), high, temperature_k(high)});
  }
}

std::vector<Phase> PhasesOf(double mass_solar) {
  const Between life(kLives, &Life::mass_solar, mass_solar);
  // It falls as a power of the mass, which a straight line between two rows would overstate.
  const auto above = std::ranges::upper_bound(kLives, mass_solar, {}, &Life::mass_solar);
  const double main_gyr = Geometric(
      above[-1].main_gyr, above->main_gyr,
      Log(mass_solar / above[-1].mass_solar) / Log(above->mass_solar / above[-1].mass_solar));
  std::vector<Phase> phases;
  const auto line = [&](double gyr, double from_light, double from_k, double to_light, double to_k,
                        bool burns_hydrogen) {
    constexpr int kSteps = 4;
    // Most of the cooling comes late.
    const auto temperature_k = [&](double along) { return Geometric(from_k, to_k, along * along); };
    for (int step = 0; step < kSteps; ++step) {
      const double from = 1.0 * step / kSteps;
      const double to = (step + 1.0) / kSteps;
      phases.push_back({gyr / kSteps, from_light + (to_light - from_light) * from,
                        temperature_k(from), from_light + (to_light - from_light) * to,
                        temperature_k(to), burns_hydrogen});
    }
  };
  line(main_gyr, life(&Life::birth_light), life(&Life::birth_k), life(&Life::turnoff_light),
       life(&Life::turnoff_k), true);
  line(main_gyr * life(&Life::crossing_share), life(&Life::turnoff_light) + 0.03,
       life(&Life::turnoff_k), life(&Life::foot_light) + 0.03, life(&Life::foot_k), false);
  Climb(mass_solar, main_gyr * life(&Life::climbing_share), life(&Life::foot_light),
        life(&Life::tip_light), phases);
  const double helium = life(&Life::helium_light);
  line(main_gyr * life(&Life::helium_share), helium - 0.06, life(&Life::helium_hot_k),
       helium + 0.14, life(&Life::helium_cool_k), false);
  Climb(mass_solar, main_gyr * life(&Life::last_share), helium + 0.35,
        std::max(life(&Life::last_light), helium + 0.4), phases);
  return phases;
}

// As a spectroscopist would class it: by how far it stands above the main sequence.
StarKind KindOf(const Phase& phase) {
  const double light = (phase.from_light + phase.to_light) / 2;
  const double temperature_k = (phase.from_k + phase.to_k) / 2;
  const double excess =
      light - MainSequenceAt(&MainSequenceStar::temperature_k, temperature_k).log_luminosity;
  if (phase.burns_hydrogen && excess < 0.33) return StarKind::kDwarf;
  if (phase.burns_hydrogen || (light < 0.9 && temperature_k > 4850) ||
      (excess < 1 && temperature_k > 5300))
    return StarKind::kSubgiant;
  // Red giants get very bright without being heavy.
  const double bright = temperature_k < 4200 ? 3.5 : 2.7;
  return light > bright + 0.75 ? StarKind::kSupergiant
         : light > bright      ? StarKind::kBrightGiant
                               : StarKind::kGiant;
}

// Of an era's births, the share that lie between two ages.
double ShareAged(const StarFormation::Era& era, double from_gyr, double to_gyr) {
  const auto older = [&](double gyr) {
    return Exp(-std::clamp(gyr, era.youngest_gyr, era.oldest_gyr) / era.thinning_gyr);
  };
  return (older(from_gyr) - older(to_gyr)) / (older(era.youngest_gyr) - older(era.oldest_gyr));
}

double PercentAt(const StarFormation& formation, double mass_solar) {
  double percent = formation.percent_at_one_sun;
  double reached = 1;
  for (const auto& [up_to_solar, power] : formation.slopes) {
    const double next = std::min(mass_solar, up_to_solar);
    percent *= Pow(next / std::exchange(reached, next), -power);
  }
  return percent;
}

}  // namespace

std::vector<Census::Track> EvolvedTracks(const StarFormation& formation) {
  std::vector<Census::Track> tracks;
  const auto mass_at = [](double step) {
    return Geometric(StarFormation::kLightestSolar, kLives.back().mass_solar, step / kMassSteps);
  };
  for (int step = 0; step < kMassSteps; ++step) {
    const double mass = mass_at(step + 0.5);
    const double born = PercentAt(formation, mass) * (mass_at(step + 1) - mass_at(step));
    // Each stands for a range of masses, and so of light.
    const double blur = mass < 10 ? 0.06 : 0.04;
    double age_gyr = 0;
    for (const Phase& phase : PhasesOf(mass)) {
      const bool brightens = phase.to_light >= phase.from_light;
      Census::Track track{KindOf(phase),
                          std::min(phase.from_light, phase.to_light) - blur,
                          std::max(phase.from_light, phase.to_light) + blur,
                          brightens ? phase.from_k : phase.to_k,
                          brightens ? phase.to_k : phase.from_k,
                          {}};
      for (const StarFormation::Era& era : formation.eras)
        track.percent[era.population] = born * ShareAged(era, age_gyr, age_gyr + phase.gyr);
      age_gyr += phase.gyr;
      if (std::ranges::max(track.percent) > 0) tracks.push_back(track);
    }
  }
  return tracks;
}

}  // namespace farfield
