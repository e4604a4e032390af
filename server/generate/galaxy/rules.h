#pragma once

// The tables and amplitudes that make one version of galaxies, features, stars and names.

#include <array>
#include <string_view>
#include <vector>

#include "generate/galaxy/features.h"
#include "generate/galaxy/populations.h"
#include "generate/names/rules.h"

namespace farfield {

// Of the galaxies other than the home one.
struct ShapeOdds {
  Shape shape;
  double share;
  // At most kMaxOtherRadiusLy.
  double least_radius_ly, most_radius_ly;
};

// Lengths are in light years, for a galaxy of up to the usual radius.
struct DiscFeature {
  // Best of N moves one by up to this share of its spacing along each axis.
  static constexpr double kWander = 0.25;

  FeatureKind kind;
  double spacing;
  // They follow this population's pattern, and are as close as they can be where it reaches `full`.
  Population follows;
  double full;
  // Above 1, each moves to the best of this many places on that pattern.
  int tries;
  double height;
  double least_radius, most_radius;
  // Its strength at the centre, for one of the least radius; larger ones are thinner.
  Feature model;
};

struct Globulars {
  // In a galaxy of the usual radius.
  double count;
  double spacing_ly;
  double least_radius_ly, most_radius_ly;
  double least_concentration, most_concentration;
  Feature model;
};

// What one population has of a spiral's pattern, over what the gas alone would give it.
struct ArmAmplitudes {
  float between, spurs, arms, crests;
  // In powers of two.
  float clumps;
};

// Lengths are in the galaxy's radii. shape-inl.h has the formulas.
struct ShapeRules {
  ArmAmplitudes newborn, young;
  // The older thin disc has only these two.
  float disc_between, disc_arms;
  // By Population; the old disc is the thick one.
  std::array<float, kPopulations> disc_heights;
  // In a painted galaxy's clumps, over their shares near the Sun. They must leave room for the
  // rest.
  float painted_newborn, painted_young;
  // Of the stars near the Sun.
  float halo_share;
  // Densities at the centre, over that near the Sun.
  float bulge, core, bar;
  float dust_height;
  // Visual magnitudes for each light year, in the plane between the arms near the Sun.
  float local_dust;
  float dust_lanes, dust_feathers;
};

struct GalaxyRules {
  std::vector<ShapeOdds> shapes;
  // In the richest groups, galaxies are this far apart on average.
  double group_spacing_ly;
  ShapeRules shape;

  // By FeatureKind.
  std::vector<DiscFeature> disc_features;
  // No such feature has any effect farther than this from where it starts out, or has its centre
  // farther than this from the plane.
  double feature_reach_ly, feature_height_ly;
  Globulars globulars;
  // Of the black hole in a galaxy of the usual radius and bulge.
  double black_hole_solar;
  // No feature comes this near the spawn.
  double spawn_clearing_ly;

  // The populations' shares near the Sun.
  Densities local_mix;
  // And in a uniform world. With no thin layer to keep to and no dust to hide them, as many newborn
  // stars as the Sun has round it would fill the sky.
  Densities uniform_mix;
  Census census;
  const NameRules* names;
};

}  // namespace farfield
