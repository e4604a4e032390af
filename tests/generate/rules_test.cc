// Each layer follows the Rules that it is given, and every version's keep what the code relies on.

#include <gtest/gtest.h>

#include <algorithm>

#include "core/error.h"
#include "generate/galaxy/rules.h"
#include "generate/generator.h"
#include "generate/surfaces.h"
#include "generate/system/rules.h"

namespace farfield {
namespace {

TEST(Rules, AGalaxyFollowsItsOwn) {
  GalaxyRules rules = GalaxyRulesOf(1);
  rules.shape.bulge *= 2;
  rules.disc_features.at(0).model.dust *= 2;
  NameRules names = *rules.names;
  std::ranges::reverse(names.long_word[0]);
  rules.names = &names;
  const Generator usual(1, {}, {}, {});
  const Generator changed(1, {.rules = &rules}, {}, {});
  const auto stars = [](const Generator& generator) {
    GeneratedChunk chunk;
    generator.Chunk(0, Cell::Of(Position{} + Vec3{0, 0, 3000}, generator.tiers()[0].chunk_log2_ly),
                    chunk);
    return static_cast<double>(chunk.stars.count);
  };
  const auto dimming = [](const Generator& generator) {
    double sum = 0;
    for (const Structure& one :
         generator.FeaturesIn(Box::Around(generator.galaxy_field().spawn_site(), 2000)))
      sum += generator.Describe(one).dimming;
    return sum;
  };
  EXPECT_GT(stars(changed), 1.2 * stars(usual));
  EXPECT_GT(dimming(changed), 1.2 * dimming(usual));
  EXPECT_NE(changed.names().StarName({}), usual.names().StarName({}));
}

TEST(Rules, SystemsFollowTheirOwn) {
  SystemRules rules = SystemRulesOf(1);
  rules.asteroid_belt_chance = rules.icy_belt_chance = 0;
  const auto belts = [](const SystemSettings& settings) {
    const Generator generator(1, {.shape = Shape::kUniform}, {}, settings);
    GeneratedChunk chunk;
    generator.Chunk(0, {}, chunk);
    size_t count = 0;
    for (size_t row = 0; row < chunk.stars.count; ++row) {
      count += std::ranges::count_if(
          generator.SystemOf(chunk.stars[row], SystemDepth::kEverything).bodies,
          [](const Body& body) { return body.belt_au.outer > 0; });
    }
    return count;
  };
  EXPECT_GT(belts({}), 100);
  EXPECT_EQ(belts({.rules = &rules}), 0);
}

TEST(Rules, APlanetFollowsItsOwn) {
  surface::TerrainRules terrain = surface::TerrainRulesOf(1);
  surface::SettlementRules settlements = surface::SettlementRulesOf(1);
  terrain.plain_height *= 2;
  settlements.stems = {"Only"};
  const surface::Settings small{.earth_width = 2048, .max_width = 2048};
  const surface::Planet usual({.seed = 1}, small);
  const surface::Planet changed({.seed = 1}, small, {terrain, settlements});
  const surface::Rect equator{0, 512, 2048, 1};
  EXPECT_NE(changed.Read(equator).height, usual.Read(equator).height);
  const auto& zones = changed.LayoutOf(0).city->zones;
  EXPECT_TRUE(
      std::ranges::any_of(zones, [](const auto& zone) { return zone.name.starts_with("Only"); }));
}

TEST(Rules, AVersionThatThisBuildLacksIsRefused) {
  EXPECT_THROW(Generator({.galaxy_version = kGalaxyVersion + 1}), Error);
  EXPECT_THROW(Generator({.systems_version = 0}), Error);
  EXPECT_THROW(MakeSurface({.radius_earth = 1}, {{}, surface::kVersion + 1, {}}), Error);
}

TEST(Rules, FeaturesStayWithinTheirReachAndThereAreNamesEnough) {
  for (int version = 1; version <= kGalaxyVersion; ++version) {
    const GalaxyRules& rules = GalaxyRulesOf(version);
    for (const DiscFeature& feature : rules.disc_features) {
      const double wander = feature.tries > 1 ? DiscFeature::kWander * feature.spacing : 0;
      EXPECT_LT(feature.most_radius + wander, rules.feature_reach_ly);
      EXPECT_LT(3.5 * feature.height, rules.feature_height_ly);
    }
    uint64_t words = 1;
    for (const auto& sounds : rules.names->long_word) words *= sounds.size();
    EXPECT_GE(words, uint64_t{1} << 27);
  }
}

}  // namespace
}  // namespace farfield
