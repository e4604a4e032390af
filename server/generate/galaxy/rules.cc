#include "generate/galaxy/rules.h"

#include <algorithm>

#include "core/rules_of.h"
#include "generate/galaxy/evolution.h"

namespace farfield {
namespace {

// Mixed as they are near the Sun, the populations give the census of the nearest 10 parsecs (Reylé
// et al. 2021). The newborn follow Kroupa's (2001) mass function.
Census CensusOfVersion1() {
  return {
      .dwarfs =
          {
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
          },
      .evolved =
          {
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
          },
      // After Duchêne & Kraus 2013 and Raghavan et al. 2010.
      .multiplicity =
          {{0.08, 0.19}, {0.3, 0.25}, {0.75, 0.38}, {1, 0.44}, {2, 0.55}, {8, 0.68}, {30, 0.85}},
      // Within 10 parsecs, about one system in six is an L or T dwarf with no star.
      .brown_dwarfs = {{StarKind::kBrownDwarf, -4.6, -3.62, 1270, 2230, {12, 9, 4.5, 1.5}},
                       {StarKind::kBrownDwarf, -5.1, -4.6, 1030, 1260, {3, 4, 3.5, 2.5}},
                       {StarKind::kBrownDwarf, -5.99, -5.1, 580, 1030, {2, 6, 11, 13}}}};
}

// The thin disc's stars of about a solar mass and more are followed through their lives.
Census CensusOfVersion2(const StarFormation& formation) {
  constexpr double kFirstUnevolvedSubtype = 49.5;
  Census census = CensusOfVersion1();
  const auto keep_old = [](Census::Percents& percent) { percent = {0, 0, 0, percent[kOld]}; };
  for (Census::Dwarfs& row : census.dwarfs) {
    if (row.from_subtype < kFirstUnevolvedSubtype) keep_old(row.percent);
    // The lightest of those that are followed are born as K dwarfs.
    if (row.from_subtype == kFirstUnevolvedSubtype) row.percent = {3.9, 4, 3.9, row.percent[kOld]};
  }
  for (Census::Track& track : census.evolved) {
    if (track.kind != StarKind::kWhiteDwarf) keep_old(track.percent);
  }
  std::ranges::copy(EvolvedTracks(formation), std::back_inserter(census.evolved));
  return census;
}

std::vector<DiscFeature> DiscFeaturesOfVersion1() {
  // clang-format off
  return {
    {FeatureKind::kDustCloud, 260, kYoung, 5, 3, 110, 80, 480,
     {.raggedness = 1.1F, .concentration = 2, .adds = {4e-5F, 0, 0, 0}, .dust = 0.022F}},
    {FeatureKind::kNebula, 300, kNewborn, 13, 6, 50, 60, 420,
     {.raggedness = 0.9F, .concentration = 4, .adds = {1.2e-3F, 0, 0, 0}, .glow = 2.4F}},
    {FeatureKind::kYoungRegion, 380, kNewborn, 9, 6, 50, 200, 680,
     {.raggedness = 0.8F, .concentration = 2, .adds = {6e-4F, 9e-4F, 0, 0}}},
    {FeatureKind::kOpenCluster, 190, kYoung, 5, 1, 170, 22, 70,
     {.raggedness = 0.25F, .concentration = 22, .adds = {0, 0.5F, 0, 0}}},
    {FeatureKind::kVoid, 1500, kDisc, 1.5, 1, 120, 380, 950,
     {.raggedness = 0.5F, .clears = 0.95F}},
};
  // clang-format on
}

GalaxyRules Version1() {
  return {
      // Roughly those of nearby galaxies, without the faintest dwarfs.
      .shapes =
          {
              {Shape::kBarred, 0.32, 18000, 90000},
              {Shape::kSpiral, 0.28, 15000, 90000},
              {Shape::kElliptical, 0.18, 8000, kMaxOtherRadiusLy},
              {Shape::kIrregular, 0.22, 5000, 20000},
          },
      .group_spacing_ly = 1800000,
      // The discs and the halo are the Milky Way's (Jurić et al. 2008, Reid et al. 2019).
      .shape = {.newborn = {.between = 0.3F, .spurs = 1.2F, .arms = 3, .crests = 8, .clumps = 2.1F},
                .young = {.between = 0.42F, .spurs = 0.7F, .arms = 5, .crests = 0, .clumps = 0.7F},
                .disc_between = 0.85F,
                .disc_arms = 0.9F,
                .disc_heights = {0.00124F, 0.0066F, 0.0196F, 0.0587F},
                .painted_newborn = 30,
                .painted_young = 3,
                .halo_share = 0.005F,
                .bulge = 95,
                .core = 260,
                .bar = 36,
                .dust_height = 0.008F,
                .local_dust = 2e-4F,
                .dust_lanes = 10,
                .dust_feathers = 6},
      .disc_features = DiscFeaturesOfVersion1(),
      .feature_reach_ly = 1000,
      .feature_height_ly = 600,
      // About 150 in the Milky Way, most of them within the Sun's orbit.
      .globulars = {.count = 170,
                    .spacing_ly = 700,
                    .least_radius_ly = 90,
                    .most_radius_ly = 240,
                    .least_concentration = 70,
                    .most_concentration = 220,
                    .model = {.raggedness = 0.12F, .adds = {0, 0, 0, 1.5F}}},
      .black_hole_solar = 4.2e6,
      .spawn_clearing_ly = 320,
      .local_mix = {0.004F, 0.16F, 0.726F, 0.11F},
      .uniform_mix = {0.004F, 0.16F, 0.726F, 0.11F},
      .census = CensusOfVersion1(),
      .names = &NameRulesOf(1)};
}

// Fitted to the counts and classes of the stars that can be seen from the Sun, and to the census.
GalaxyRules Version2() {
  GalaxyRules rules = Version1();
  rules.census =
      CensusOfVersion2({.percent_at_one_sun = 18,
                        .slopes = {{1.7, 2.17}, {3, 4.33}, {8, 1.59}, {100, 2.05}},
                        .eras = {{kNewborn, 0, 0.03, 1}, {kYoung, 0.03, 1, 9}, {kDisc, 1, 10, 9}}});
  rules.local_mix = {0.0074F, 0.237F, 0.6456F, 0.11F};
  rules.uniform_mix = {0.0004F, 0.2F, 0.6896F, 0.11F};
  ShapeRules& shape = rules.shape;
  shape.disc_heights[kNewborn] = 0.0016F;
  shape.disc_heights[kYoung] = 0.0063F;
  shape.painted_newborn = 16;
  shape.painted_young = 2.2F;
  shape.local_dust = 4.8e-4F;
  shape.dust_lanes = 6;
  shape.dust_feathers = 3.5F;
  rules.names = &NameRulesOf(2);
  return rules;
}

}  // namespace

const GalaxyRules& GalaxyRulesOf(int version) {
  static const std::array<GalaxyRules, kGalaxyVersion> kVersions = {Version1(), Version2()};
  return RulesOf<GalaxyRules>("the galaxy", kVersions, version);
}

}  // namespace farfield
