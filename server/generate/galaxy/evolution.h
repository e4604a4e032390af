#pragma once

// Population synthesis: from how many stars are born, and when, to what is shining today.

#include <vector>

#include "generate/galaxy/populations.h"

namespace farfield {

// The births of the stars that can have left the main sequence. Lighter ones are as they were born.
struct StarFormation {
  static constexpr double kLightestSolar = 0.87;

  struct Era {
    Population population;
    double youngest_gyr, oldest_gyr;
    // Near the plane, a generation thins by a factor of e in this time, as its orbits swell.
    double thinning_gyr;
  };

  // Per cent of a population, for each solar mass of width, at one solar mass.
  double percent_at_one_sun;
  // The mass function falls by each power in turn, up to its mass. It is that of the Sun's
  // surroundings, where heavy stars are commoner than in the disc at large.
  struct Slope {
    double up_to_solar, power;
  };
  std::vector<Slope> slopes;
  std::vector<Era> eras;
};

// The stretches of the Hertzsprung-Russell diagram that such stars are on, each filled in
// proportion to the time that they spend there.
std::vector<Census::Track> EvolvedTracks(const StarFormation& formation);

}  // namespace farfield
