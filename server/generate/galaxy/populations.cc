#include "generate/galaxy/populations.h"

#include <algorithm>
#include <cmath>

#include "core/interpolate.h"
#include "core/portable_math.h"
#include "generate/galaxy/spectral.h"

namespace farfield {
namespace {

using Track = Census::Track;
using Multiplicity = Census::Multiplicity;

double CompanionChance(const Census& census, StarKind kind, double log_luminosity) {
  if (kind == StarKind::kWhiteDwarf) return 0.2;
  if (kind == StarKind::kBrownDwarf) return 0.15;
  // A giant once was a dwarf of about a tenth of its brightness.
  const double as_dwarf = log_luminosity - (kind == StarKind::kDwarf ? 0 : 1);
  const double mass = MainSequenceAt(&MainSequenceStar::log_luminosity, as_dwarf).mass_solar;
  return Between(census.multiplicity, &Multiplicity::mass_solar, mass)(&Multiplicity::chance);
}

std::vector<Track> AllTracks(const Census& census) {
  std::vector<Track> tracks = census.evolved;
  for (const Census::Dwarfs& row : census.dwarfs) {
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

void AddModel(const Census& census, const Cohort& cohort, const Track& track, double log_luminosity,
              PopulationTables& tables) {
  // Multiples of two irrational numbers spread evenly and independently over [0, 1).
  const auto spread = [&](double ratio) {
    const double turns = static_cast<double>(tables.light.size()) * ratio;
    return turns - std::floor(turns);
  };
  const double along = (log_luminosity - track.dim_log_luminosity) /
                       (track.bright_log_luminosity - track.dim_log_luminosity);
  double temperature_k =
      track.dim_k == 0
          ? MainSequenceAt(&MainSequenceStar::log_luminosity, log_luminosity).temperature_k
          : track.dim_k * Pow(track.bright_k / track.dim_k, along);
  // Age and metals give each track a width.
  temperature_k *= 1 + 0.04 * (spread(0.6180339887) - 0.5);
  const int type = SpectralType(track.kind, temperature_k, spread(0.4142135624));
  const int step = std::clamp<int>(
      static_cast<int>(log_luminosity * kLuminosityStepsPerDecade + kSolarLuminosityStep) - 3,
      BandFloorStep(cohort.band),
      BandCeilingStep(cohort.band) - 1 - int{PopulationTables::kLuminosityJitter});
  const auto companion =
      static_cast<int>(256 * CompanionChance(census, track.kind, log_luminosity));
  tables.light.push_back(step | type << 14 | companion << 23);
  tables.heat.push_back(static_cast<int>(temperature_k) | cohort.population << 20);

  constexpr double kJitterMagnitudes = 0.08;
  double& brightest = tables.brightest_magnitude[cohort.band];
  brightest = std::min(brightest,
                       AbsoluteMagnitude(LuminositySolar(step), temperature_k) - kJitterMagnitudes);
}

void AddCohort(const Census& census, int band, Population population,
               const std::vector<Stretch>& stretches, PopulationTables& tables) {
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
    AddModel(census, cohort, *stretch->track, stretch->from + along * (stretch->to - stretch->from),
             tables);
  }
}

double Weighted(const Densities& densities, const Densities& shares) {
  double density = 0;
  for (int i = 0; i < kPopulations; ++i) density += double{densities[i]} * shares[i];
  return density;
}

}  // namespace

PopulationTables::PopulationTables(const Census& census, bool with_brown_dwarfs) {
  std::vector<Track> tracks = AllTracks(census);
  for (int population = 0; population < kPopulations; ++population) {
    double total = 0;
    for (const Track& track : tracks) total += track.percent[population];
    for (Track& track : tracks) track.percent[population] *= 100 / total;
  }
  Densities so_far{};
  for (int band = 0; band < kBands; ++band) {
    brightest_magnitude[band] = 99;
    for (int population = 0; population < kPopulations; ++population) {
      const std::vector<Stretch> stretches = StretchesOf(tracks, band, population);
      if (stretches.empty()) continue;
      AddCohort(census, band, static_cast<Population>(population), stretches, *this);
      so_far[population] += cohorts.back().share;
    }
    share_down_to[band] = so_far;
  }
  share_of_stars = so_far;
  // Stacked last, they leave every star as it would be without them.
  for (int population = 0; with_brown_dwarfs && population < kPopulations; ++population) {
    const std::vector<Stretch> stretches = StretchesOf(census.brown_dwarfs, kBands - 1, population);
    if (stretches.empty()) continue;
    AddCohort(census, kBands - 1, static_cast<Population>(population), stretches, *this);
    share_down_to.back()[population] += cohorts.back().share;
  }
}

Star PopulationTables::Draw(size_t cohort, Random& random, const Position& position) const {
  const size_t model = (cohort << kModelBits) + random.Below(1 << kModelBits);
  Star star{.position = position,
            .type = light[model] >> 14 & 511,
            .temperature_k = static_cast<uint32_t>(heat[model] & 0xfffff),
            .luminosity_step = (light[model] & 0x3fff) + random.Below(kLuminosityJitter + 1),
            .population = cohorts[cohort].population};
  if (random.Below(256) < light[model] >> 23) {
    const double luck = random.Unit();
    star.star_count = luck < 0.75 ? 2 : luck < 0.93 ? 3 : 4;
  }
  return star;
}

double PopulationTables::DensityOfStars(const Densities& densities) const {
  return Weighted(densities, share_of_stars);
}

double PopulationTables::DensityDownTo(int band, const Densities& densities) const {
  return Weighted(densities, share_down_to[band]);
}

}  // namespace farfield
