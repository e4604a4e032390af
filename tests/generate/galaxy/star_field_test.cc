#include <gtest/gtest.h>

#include <cmath>
#include <thread>

#include "core/random.h"
#include "generate/galaxy/spectral.h"
#include "tests/generate/galaxy/starry.h"

namespace farfield {
namespace {

constexpr StarSettings kSpaced{2, 4, 4};

TEST(StarField, EveryTierHasItsDensityWithinTwoPerCent) {
  for (const double interference_ly : {4, 50}) {
    const Starry world(1, UniformGalaxy(), {2, interference_ly, 4});
    for (int floor = 4000; floor <= 11000; floor += 1000) {
      const LuminosityRange tier{floor == 4000 ? 0 : floor,
                                 floor == 11000 ? kLuminositySteps : floor + 1000};
      const auto down_to = [&](int step) {
        return world.field.populations().DensityDownTo(BandOfStep(step),
                                                       world.galaxy_field.rules().uniform_mix);
      };
      const double density =
          0.0035 * (down_to(tier.low) - (floor == 11000 ? 0 : down_to(tier.high)));
      StarBatch batch;
      world.field.Generate(Box::Around({}, std::cbrt(60000 / density) / 2), tier, batch);
      EXPECT_NEAR(batch.count, 60000, 1200) << "from step " << tier.low;
    }
  }
}

TEST(StarField, ALuminosityFloorGivesAnExactSubset) {
  const Starry world(1);
  for (const Position& centre : {world.galaxy_field.spawn_site(), Position{},
                                 world.home().At(world.Features(FeatureKind::kNebula)[0].centre)}) {
    const Box box = Box::Around(centre, centre == Position{} ? 50 : 160);
    const std::vector<Star> all = world.In(box);
    for (const int floor : {1, 4321, 6000, 7499}) {
      std::vector<Star> expected;
      std::ranges::copy_if(all, std::back_inserter(expected),
                           [&](const Star& star) { return star.luminosity_step >= floor; });
      ASSERT_GT(expected.size(), 50);
      EXPECT_TRUE(world.In(box, {.low = floor}) == expected) << floor;
    }
  }
}

TEST(StarField, TheMinimumHoldsAcrossChunksAndTiersMadeAlone) {
  const Starry world(1, UniformGalaxy(), kSpaced);
  std::vector<Star> stars;
  for (int i = 0; i < 8; ++i) {
    const Box chunk = Cell{-(i & 1), -(i >> 1 & 1), -(i >> 2)}.Bounds(6);
    for (const LuminosityRange tier : {LuminosityRange{0, 5000}, {5000, 6000}, {6000}}) {
      std::ranges::copy(world.In(chunk, tier), std::back_inserter(stars));
    }
  }
  std::ranges::sort(stars, {}, &Star::position);
  EXPECT_TRUE(stars == world.In({Cell{-1, -1, -1}.Bounds(6).low, Cell{}.Bounds(6).high}));
  EXPECT_GE(ClosestPair(stars), 2);
  EXPECT_LT(ClosestPair(stars), 2.3);
}

TEST(StarField, DetailIsTheSameOutToTheEdgeOfTheWorld) {
  const Starry world(1, UniformGalaxy(), kSpaced);
  const Ticks edge = world.field.bounds().high[0];
  for (const Ticks at : {Ticks{0}, PowerOfTwoLy(31), PowerOfTwoLy(53), edge - PowerOfTwoLy(7),
                         PowerOfTwoLy(7) - edge}) {
    const std::vector<Star> stars = world.In(Box::Around({at, at, at}, 100));
    EXPECT_NEAR(stars.size(), 28000, 560);
    EXPECT_GE(ClosestPair(stars), 2);
    EXPECT_NEAR(
        ShareOf(stars,
                [](const Star& star) { return (star.position[0] & PowerOfTwoLy(-12)) != 0; }),
        0.5, 0.02);
    EXPECT_NEAR(ShareOf(stars, [](const Star& star) { return star.star_count > 1; }), 0.28, 0.02);
  }
  EXPECT_TRUE(world.In(Box::Around({edge + PowerOfTwoLy(7), 0, 0}, 100)).empty());
}

TEST(StarField, AFlatWorldHasItsDensityInOnePlane) {
  const std::vector<Star> stars = Starry(1, UniformGalaxy(2), kSpaced).In(Box::Around({}, 2000));
  EXPECT_NEAR(stars.size(), 56000, 1120);
  EXPECT_EQ(ShareOf(stars, [](const Star& star) { return star.position[2] == 0; }), 1);
  EXPECT_GE(ClosestPair(stars), 2);
}

TEST(StarField, SectorsLeadBackToTheirStars) {
  const Starry world(1);
  for (const Position& centre :
       {world.galaxy_field.spawn_site(),
        world.home().At(world.Features(FeatureKind::kOpenCluster)[0].centre)}) {
    for (const Star& star : world.In(Box::Around(centre, 25))) {
      const Cell sector = Cell::Of(star.position, world.field.scatter().sector_log2_ly());
      ASSERT_TRUE(world.field.InSector(sector) == star);
      ASSERT_FALSE(world.field.InSector({sector[0] + 1, sector[1], sector[2]}) == star);
    }
  }
}

// Of the 10 parsec sample (Reylé et al. 2021).
TEST(StarField, TheSpawnMatchesTheCensus) {
  for (uint64_t seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    const Starry world(seed, {.shape = seed < 6 ? Shape::kBarred : Shape::kSpiral});
    const Position& site = world.galaxy_field.spawn_site();
    std::vector<Star> stars = world.In(Box::Around(site, 300));
    std::erase_if(stars, [&](const Star& star) { return Length(star.position - site) > 300; });
    EXPECT_NEAR(static_cast<double>(stars.size()) / (4 * kPi / 3 * 27e6) / 0.00186, 1, 0.1);
    for (const auto& [letter, share] : {std::pair{'A', 0.011},
                                        {'F', 0.021},
                                        {'G', 0.048},
                                        {'K', 0.101},
                                        {'M', 0.76},
                                        {'D', 0.056}}) {
      const auto is_one = [wanted = letter](const Star& star) {
        return SpectralTypes()[star.type][0] == wanted;
      };
      EXPECT_NEAR(ShareOf(stars, is_one) / share, 1, share < 0.03 ? 0.25 : 0.16) << letter;
    }
    EXPECT_NEAR(
        ShareOf(stars, [](const Star& star) { return KindOfType(star.type) == StarKind::kGiant; }) /
            0.004,
        1, 0.25);
    EXPECT_NEAR(ShareOf(stars, [](const Star& star) { return star.star_count > 1; }) / 0.28, 1,
                0.1);
  }
}

TEST(StarField, BrownDwarfsComeOnTopOfTheStarsOnlyWhenAskedFor) {
  const auto is_brown = [](const Star& star) {
    return std::string_view("LTY").find(SpectralTypes()[star.type][0]) != std::string_view::npos;
  };
  GalaxySettings galaxy = UniformGalaxy();
  const std::vector<Star> without = Starry(1, galaxy).In(Box::Around({}, 120));
  galaxy.brown_dwarfs = true;
  const std::vector<Star> with = Starry(1, galaxy).In(Box::Around({}, 120));
  EXPECT_EQ(ShareOf(without, is_brown), 0);
  const double share = ShareOf(with, is_brown);
  EXPECT_NEAR(share, 0.19, 0.05);
  EXPECT_NEAR(with.size() * (1 - share) / without.size(), 1, 0.03);
}

TEST(StarField, TypesAgreeWithTemperatureAndLuminosity) {
  const Starry world(1, UniformGalaxy());
  for (const int floor : {0, 8000}) {
    for (const Star& star : world.In(Box::Around({}, floor == 0 ? 70 : 700), {.low = floor})) {
      const std::string& type = SpectralTypes()[star.type];
      const auto typical = ParseSpectralType(type);
      ASSERT_TRUE(typical) << type;
      if (typical->kind == StarKind::kWhiteDwarf) {
        ASSERT_LT(LuminositySolar(star.luminosity_step), 0.05);
        continue;
      }
      ASSERT_NEAR(star.temperature_k / typical->temperature_k, 1, 0.14) << type;
      ASSERT_NEAR(std::log10(LuminositySolar(star.luminosity_step) / typical->luminosity_solar), 0,
                  typical->kind == StarKind::kDwarf ? 0.6 : 1.5)
          << type;
    }
  }
}

TEST(SpectralTypes, AreReadAsCataloguesWriteThem) {
  EXPECT_EQ(ParseSpectralType("g2 v")->spectral_type, "G2V");
  EXPECT_NEAR(ParseSpectralType("G2V")->luminosity_solar, 1, 0.03);
  EXPECT_EQ(ParseSpectralType("M5.5Ve")->spectral_type, "M5.5Ve");
  EXPECT_EQ(ParseSpectralType("B8Ia")->kind, StarKind::kSupergiant);
  EXPECT_NEAR(ParseSpectralType("DA2")->temperature_k, 25200, 1);
  for (const char* text : {"", "Q2V", "G22", "G2IIII", "Dog", "G2V<"})
    EXPECT_FALSE(ParseSpectralType(text)) << text;
}

// Logs and designs hold such text, and their stars must stay as they were made.
TEST(SpectralTypes, KeepTheMeaningThatStoredWorldsGaveThem) {
  for (const auto& [stored, same] : {std::pair{"K0:III", "K0V"},
                                     {"M3eIII", "M3V"},
                                     {"M3e III", "M3V"},
                                     {"Bh", "B5V"},
                                     {"BH", "B5V"}}) {
    const TypicalStar star = ParseSpectralType(stored).value();
    EXPECT_EQ(star.kind, StarKind::kDwarf) << stored;
    EXPECT_EQ(star.temperature_k, ParseSpectralType(same)->temperature_k) << stored;
    EXPECT_EQ(star.luminosity_solar, ParseSpectralType(same)->luminosity_solar) << stored;
  }
}

TEST(SpectralTypes, RareOnesAreStoredAsTheyAreReadAndHaveTheirLight) {
  for (const auto& [type, kelvin, suns] : {std::tuple{"L5", 1700, 8e-5},
                                           {"T8", 720, 1.6e-6},
                                           {"Y0", 450, 4e-7},
                                           {"WC8", 57500, 1.8e5},
                                           {"WN6", 56000, 4e5},
                                           {"C5", 3300, 4e3},
                                           {"S5", 3300, 3.2e3},
                                           {"G2VI", 5770, 0.26},
                                           {"sdB", 28000, 20.0},
                                           {"DA11", 4580, 6.2e-5},
                                           {"NS", 300000, 2.2e-3},
                                           {"BH*", 1, 0.0}}) {
    const TypicalStar star = ParseSpectralType(type).value();
    EXPECT_EQ(star.spectral_type, type);
    EXPECT_NEAR(star.temperature_k, kelvin, 5) << type;
    EXPECT_NEAR(star.luminosity_solar, suns, suns / 30) << type;
  }
}

TEST(StarField, GivesTheSameStarsInAnyOrderOnAnyThreads) {
  const Starry alone(3);
  const Starry shared(3);
  const auto chunk = [&](int i) {
    return Box::Around(alone.galaxy_field.spawn_site() + Vec3{-400.0 * i, 90.0 * i, 0}, 32);
  };
  constexpr int kChunks = 48;
  std::vector<std::vector<Star>> made(kChunks);
  {
    std::vector<std::jthread> threads;
    for (int thread = 0; thread < 4; ++thread) {
      threads.emplace_back([&, thread] {
        for (int i = thread; i < kChunks; i += 4)
          made[i * 29 % kChunks] = shared.In(chunk(i * 29 % kChunks));
      });
    }
  }
  for (int i = 0; i < kChunks; ++i) EXPECT_TRUE(made[i] == alone.In(chunk(i))) << i;
}

}  // namespace
}  // namespace farfield
