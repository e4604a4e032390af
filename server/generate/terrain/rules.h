#pragma once

// The noises and amplitudes that make one version of a planet's land and climate. What an operator
// may tune is in Settings. Heights are in the units of a tile's.

namespace farfield::surface {

// The newest that this build has, of these rules and of SettlementRules.
inline constexpr int kVersion = 2;

struct Octaves {
  // The first one's: how many waves go round the planet or, for a fine noise, how many tiles one
  // spans.
  int size;
  int count;
  // Each one's strength, over the last's.
  float gain;
};

struct TerrainRules {
  Octaves warp, continents, belts, ranges, showers, warmth;
  // In turns of the planet.
  float warp_reach;
  // The fine ones.
  Octaves patch, grain, ridges, dunes;
  float coast_strength, coast_gain;

  // What plains rise towards, far inland.
  float plain_height;
  float dune_height;
  // Of Settings::mountain_height, where there is no air.
  double airless_mountains;
  // Even a world of water has islands to land on.
  double most_sea;
  // On a world with no sea, this share lies below height 0.
  double lowlands;

  // In degrees: the equator over the mean; the fall to a pole, by the latitude's square and by its
  // fourth power; the noise; and the fall for each unit of height.
  float equator_warmth, polar_chill, polar_deepening, warmth_noise, lapse;
  // The mean rain of a lava world, a desert, and any other with no sea.
  double lava_rain, desert_rain, dry_rain;
  // What noise adds, and what sinking air and the distance from a coast take away.
  float shower_rain, sinking_dryness, inland_dryness;

  // Whether a planet has a Character. Its fields then come from that, and use none of the noises
  // above.
  bool from_causes = false;
  // Whether land is kept as high as the water beside it, and large rivers get deltas and estuaries.
  bool tends_waters = false;
};

const TerrainRules& TerrainRulesOf(int version);

}  // namespace farfield::surface
