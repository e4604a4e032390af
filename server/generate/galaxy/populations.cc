#include "galaxy/populations.h"

#include <algorithm>
#include <cmath>

#include "core/interpolate.h"
#include "core/portable_math.h"
#include "galaxy/spectral.h"

namespace farfield {
namespace {

using Percents = std::array<double, kPopulations>;

// Percentages are of systems, by their brightest star. Mixed as kLocalMix, they give the census of
// the nearest 10 parsecs (Reylé et al. 2021). The newborn follow Kroupa's (2001) mass function.
struct DwarfRow {
  double from_subtype, to_subtype;
  Percents percent;
};
constexpr auto kDwarfs = std::to_array<DwarfRow>({
    {3, 6.5, {0.025, 0, 0, 0}},
    {6.5, 9.5, {0.09, 0, 0, 0}},
    {9.5, 12.5, {0.55, 0, 0, 0}},
    {12.5, 17.5, {1.3, 0.09, 0, 0}},
    {17.5, 19.5, {1.3, 0.35, 0, 0}},
    {19.5, 24.5, {1.6, 3.0, 0, 0}},
    {24.5, 29.5, {1.3, 2.3, 0.42, 0}},
    {29.5, 34.5, {1.7, 1.9, 0.65, 0}},
    {34.5, 39.5, {2.0, 2.1, 1.35, 0.4}},
    {39.5, 49.5, {4.0, 4.6, 5.1, 4.4}},
    {49.5, 54.5, {5.0, 5.2, 5.1, 5.2}},
    {54.5, 59.5, {5.7, 5.7, 5.6, 5.8}},
    {59.5, 62.5, {18.2, 17.7, 17.9, 17.7}},
    {62.5, 64.5, {30.1, 29.4, 29.9, 29.4}},
    {64.5, 66.5, {18.8, 18.3, 18.7, 18.4}},
    {66.5, 69.4, {8.3, 8.0, 8.2, 8.0}},
});

// A straight stretch of the Hertzsprung-Russell diagram, evenly filled.
struct Track {
  StarKind kind;
  double dim_log_luminosity, bright_log_luminosity;
  double dim_k, bright_k;
  Percents percent;
};
constexpr auto kEvolved = std::to_array<Track>({
    {StarKind::kWhiteDwarf, -4.4, -3.7, 4100, 6130, {0, 0, 3.1, 7.5}},
    {StarKind::kWhiteDwarf, -3.7, -2.8, 6130, 10300, {0, 0.3, 2.6, 2.0}},
    {StarKind::kWhiteDwarf, -2.8, -1.4, 10300, 23000, {0, 0.7, 0.7, 0.5}},
    {StarKind::kSubgiant, 0.35, 0.85, 5300, 6100, {0, 0, 0.3, 0.3}},
    {StarKind::kGiant, 0.8, 1.6, 5000, 4650, {0, 0, 0.14, 0.24}},
    {StarKind::kGiant, 1.6, 1.9, 4850, 4650, {0, 0.18, 0.2, 0.09}},  // the red clump
    {StarKind::kGiant, 1.9, 2.4, 5100, 4800, {0, 0.1, 0, 0}},
    {StarKind::kGiant, 1.9, 2.7, 4450, 3850, {0, 0.03, 0.04, 0.04}},
    {StarKind::kGiant, 2.7, 3.6, 3850, 3200, {0, 0.006, 0.006, 0.008}},
    {StarKind::kBrightGiant, 2.6, 3.5, 5400, 4200, {0, 0.012, 0, 0}},
    {StarKind::kSupergiant, 3.4, 4.2, 6300, 4900, {0.006, 0.0008, 0, 0}},
    {StarKind::kSupergiant, 4.3, 5.3, 3950, 3500, {0.012, 0, 0, 0}},
    {StarKind::kSupergiant, 4.4, 5.7, 9000, 27000, {0.012, 0, 0, 0}},
});

// After Duchêne & Kraus 2013 and Raghavan et al. 2010.
struct Multiplicity {
  double mass_solar;
  double chance;
};
constexpr auto kMultiplicity = std::to_array<Multiplicity>(
    {{0.08, 0.19}, {0.3, 0.25}, {0.75, 0.38}, {1, 0.44}, {2, 0.55}, {8, 0.68}, {30, 0.85}});

double CompanionChance(StarKind kind, double log_luminosity) {
  if (kind == StarKind::kWhiteDwarf) return 0.2;
  // A giant once was a dwarf of about a tenth of its brightness.
  const double as_dwarf = log_luminosity - (kind == StarKind::kDwarf ? 0 : 1);
  const double mass = MainSequenceAt(&MainSequenceStar::log_luminosity, as_dwarf).mass_solar;
  return Between(kMultiplicity, &Multiplicity::mass_solar, mass)(&Multiplicity::chance);
}

std::vector<Track> AllTracks() {
  std::vector<Track> tracks(kEvolved.begin(), kEvolved.end());
  for (const DwarfRow& row : kDwarfs) {
    const MainSequenceStar bright = MainSequenceAt(&MainSequenceStar::subtype, row.from_subtype);
    const MainSequenceStar dim = MainSequenceAt(&MainSequenceStar::subtype, row.to_subtype);
    tracks.push_back(
        {StarKind::kDwarf, dim.log_luminosity, bright.log_luminosity, 0, 0, row.percent});
  }
  return tracks;
}

// The part of a track that lies in a band.
struct Stretch {
  const Track* track;
  double from, to;
  double percent;
};

double LogLuminosity(int step) {
  return static_cast<double>(step - kSolarLuminosityStep) / kLuminosityStepsPerDecade;
}

std::vector<Stretch> StretchesOf(const std::vector<Track>& tracks, int band, int population) {
  std::vector<Stretch> stretches;
  for (const Track& track : tracks) {
    const double from = std::max(track.dim_log_luminosity, LogLuminosity(BandFloorStep(band)));
    const double to = std::min(track.bright_log_luminosity, LogLuminosity(BandCeilingStep(band)));
    const double part = (to - from) / (track.bright_log_luminosity - track.dim_log_luminosity);
    if (part > 0 && track.percent[population] > 0) {
      stretches.push_back({&track, from, to, part * track.percent[population]});
    }
  }
  return stretches;
}

void AddModel(const Cohort& cohort, const Track& track, double log_luminosity,
              PopulationTables& tables) {
  // Multiples of two irrational numbers spread evenly and independently over [0, 1).
  const auto spread = [&](double ratio) {
    const double turns = static_cast<double>(tables.light.size()) * ratio;
    return turns - std::floor(turns);
  };
  const double along = (log_luminosity - track.dim_log_luminosity) /
                       (track.bright_log_luminosity - track.dim_log_luminosity);
  double temperature_k =
      track.kind == StarKind::kDwarf
          ? MainSequenceAt(&MainSequenceStar::log_luminosity, log_luminosity).temperature_k
          : track.dim_k * Pow(track.bright_k / track.dim_k, along);
  // Age and metals give each track a width.
  temperature_k *= 1 + 0.04 * (spread(0.6180339887) - 0.5);
  const int type = SpectralType(track.kind, temperature_k, spread(0.4142135624));
  const int step = std::clamp<int>(
      static_cast<int>(log_luminosity * kLuminosityStepsPerDecade + kSolarLuminosityStep) - 3,
      BandFloorStep(cohort.band),
      BandCeilingStep(cohort.band) - 1 - int{PopulationTables::kLuminosityJitter});
  const auto companion = static_cast<int>(256 * CompanionChance(track.kind, log_luminosity));
  tables.light.push_back(step | type << 14 | companion << 23);
  tables.heat.push_back(static_cast<int>(temperature_k) | cohort.population << 20);

  constexpr double kJitterMagnitudes = 0.08;
  double& brightest = tables.brightest_magnitude[cohort.band];
  brightest = std::min(brightest,
                       AbsoluteMagnitude(LuminositySolar(step), temperature_k) - kJitterMagnitudes);
}

void AddCohort(int band, Population population, const std::vector<Stretch>& stretches,
               PopulationTables& tables) {
  constexpr int kModels = 1 << PopulationTables::kModelBits;
  double percent = 0;
  for (const Stretch& stretch : stretches) percent += stretch.percent;
  const Cohort cohort{band, population, static_cast<float>(percent / 100)};
  tables.cohorts.push_back(cohort);
  auto stretch = stretches.begin();
  double before = 0;
  for (int model = 0; model < kModels; ++model) {
    const double quantile = (model + 0.5) / kModels * percent;
    while (quantile > before + stretch->percent) before += stretch++->percent;
    const double along = (quantile - before) / stretch->percent;
    AddModel(cohort, *stretch->track, stretch->from + along * (stretch->to - stretch->from),
             tables);
  }
}

PopulationTables BuildTables() {
  std::vector<Track> tracks = AllTracks();
  for (int population = 0; population < kPopulations; ++population) {
    double total = 0;
    for (const Track& track : tracks) total += track.percent[population];
    for (Track& track : tracks) track.percent[population] *= 100 / total;
  }
  PopulationTables tables;
  Densities so_far{};
  for (int band = 0; band < kBands; ++band) {
    tables.brightest_magnitude[band] = 99;
    for (int population = 0; population < kPopulations; ++population) {
      const std::vector<Stretch> stretches = StretchesOf(tracks, band, population);
      if (stretches.empty()) continue;
      AddCohort(band, static_cast<Population>(population), stretches, tables);
      so_far[population] += tables.cohorts.back().share;
    }
    tables.share_down_to[band] = so_far;
  }
  return tables;
}

}  // namespace

const PopulationTables& Populations() {
  static const PopulationTables kTables = BuildTables();
  return kTables;
}

double DensityDownTo(int band, const Densities& densities) {
  const Densities& shares = Populations().share_down_to[band];
  double density = 0;
  for (int i = 0; i < kPopulations; ++i) density += double{densities[i]} * shares[i];
  return density;
}

}  // namespace farfield
