#pragma once

// What each population is made of, as tables from which a star is drawn.

#include <array>
#include <cstdint>
#include <vector>

#include "core/luminosity.h"
#include "core/random.h"
#include "generate/galaxy/spectral.h"
#include "generate/galaxy/star.h"

namespace farfield {

// Systems for each cubic light year (or square one, in a flat world), by Population.
using Densities = std::array<float, kPopulations>;

// What each population is made of. Percentages are of systems, by their brightest star.
struct Census {
  using Percents = std::array<double, kPopulations>;

  struct Dwarfs {
    double from_subtype, to_subtype;
    Percents percent;
  };
  // A straight stretch of the Hertzsprung-Russell diagram, evenly filled. With no temperatures, it
  // follows the main sequence.
  struct Track {
    StarKind kind;
    double dim_log_luminosity, bright_log_luminosity;
    double dim_k, bright_k;
    Percents percent;
  };
  struct Multiplicity {
    double mass_solar;
    double chance;
  };

  std::vector<Dwarfs> dwarfs;
  std::vector<Track> evolved;
  std::vector<Multiplicity> multiplicity;
  // They come on top of the stars' hundred per cent, and all lie in the dimmest band.
  std::vector<Track> brown_dwarfs;
};

// Stars are drawn in bands of luminosity half a decade wide, the brightest first.
inline constexpr int kBands = 19;
constexpr int BandFloorStep(int band) { return band == kBands - 1 ? 0 : 11500 - 500 * band; }
constexpr int BandCeilingStep(int band) {
  return band == 0 ? kLuminositySteps : BandFloorStep(band - 1);
}
constexpr int BandOfStep(int step) {
  int band = 0;
  while (step < BandFloorStep(band)) ++band;
  return band;
}

// The stars of one population in one band.
struct Cohort {
  int band;
  Population population;
  // Of the population.
  float share;
};

struct PopulationTables {
  explicit PopulationTables(const Census& census, bool with_brown_dwarfs = false);

  // The density of the stars in `band` and in brighter ones.
  double DensityDownTo(int band, const Densities& densities) const;

  // The same for all bands, less any brown dwarfs.
  double DensityOfStars(const Densities& densities) const;

  // A star such as one of `cohorts` has, for a sample. It is none of the world's.
  Star Draw(size_t cohort, Random& random, const Position& position = {}) const;

  static constexpr int kModelBits = 8;
  // A star's luminosity is its model's, and up to this many steps more.
  static constexpr uint32_t kLuminosityJitter = 7;

  // Those that have any stars, by band.
  std::vector<Cohort> cohorts;
  // Equally likely models, 2^kModelBits for each cohort, packed for vector code:
  // luminosity step | type << 14 | chance of a companion in 256ths << 23
  std::vector<int32_t> light;
  // temperature | population << 20
  std::vector<int32_t> heat;
  // The share of each population that lies in a band or in brighter ones.
  std::array<Densities, kBands> share_down_to;
  Densities share_of_stars;
  // The least absolute magnitude of any star in each band.
  std::array<double, kBands> brightest_magnitude;
};

}  // namespace farfield
