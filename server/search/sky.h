#pragma once

// The stars as they look from one place. Magnitudes are visual.

#include <vector>

#include "generate/galaxy/star_field.h"
#include "search/budget.h"

namespace farfield {

struct SeenStar {
  Star star;
  double magnitude = 0;
};

// With no dust. `distance_ly` must be above 0.
double ApparentMagnitude(double luminosity_solar, double temperature_k, double distance_ly);
// No star of this luminosity looks as bright as `magnitude` from farther away.
double VisibleWithinLy(double luminosity_solar, double magnitude);

// About what GeneratedSky will spend.
double SkyCost(const StarField& stars, const Position& eye, double magnitude);

// Those of at most this magnitude, dust included, in a fixed order. A star at `eye` is left out.
std::vector<SeenStar> GeneratedSky(const StarField& stars, const Position& eye, double magnitude,
                                   Budget& budget);

}  // namespace farfield
