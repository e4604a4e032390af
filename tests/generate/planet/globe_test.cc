#include "generate/planet/globe.h"

#include <map>

#include "tests/generate/planet/fixture.h"

namespace farfield::surface {
namespace {

using Globes = EachVersion;
INSTANTIATE_TEST_SUITE_P(Version, Globes, Versions(), testing::PrintToStringParamName());

std::vector<GlobeSample> SamplesAt(const Planet& planet, const std::vector<Vec3>& directions,
                                   bool finished = false) {
  return GlobeSampler(planet.width(), directions).Sample(planet, finished, nullptr);
}

TEST_P(Globes, APlaceIsTheSameInEveryPatchThatHasIt) {
  for (const Body& body : {LivingBodies()[0], kAirless}) {
    const Planet planet = Make(body);
    std::map<Vec3, GlobeSample> seen;
    for (int n = 0; n < kGlobeFaces * 5; ++n) {
      const PatchAddress face{n % kGlobeFaces};
      const std::vector<Vec3> directions =
          (n < kGlobeFaces ? face : face.Child(n / kGlobeFaces - 1)).Samples();
      const std::vector<GlobeSample> samples = SamplesAt(planet, directions);
      for (size_t i = 0; i < samples.size(); ++i) {
        const GlobeSample& first = seen.emplace(directions[i], samples[i]).first->second;
        ASSERT_TRUE(first.height == samples[i].height && first.water == samples[i].water &&
                    first.look.ground == samples[i].look.ground);
      }
    }
    // So every edge is shared, and each level lies within the next.
    EXPECT_EQ(seen.size(), 6U * 128 * 128 + 2);
  }
}

TEST_P(Globes, AreTheTileMapBetweenThePolarCircles) {
  Body body = LivingBodies()[1];
  body.life = false;
  const Planet planet = Make(body);
  for (const Rect area :
       {Rect{-40, 0, 80, 60}, {500, 400, 200, 120}, {900, planet.height() - 50, 60, 50}}) {
    const Tiles tiles = planet.Read(area);
    std::vector<Vec3> middles;
    area.ForEach([&](int x, int y) {
      middles.push_back(DirectionOf(MapPlace{x + 0.5, y + 0.5}, planet.width()));
    });
    const std::vector<GlobeSample> near = SamplesAt(planet, middles, /*finished=*/true);
    const std::vector<GlobeSample> far = SamplesAt(planet, middles);
    for (size_t i = 0; i < area.size(); ++i) {
      const bool fresh = tiles.ground[i] == Ground::kWater && tiles.height[i] >= 0;
      ASSERT_NEAR(near[i].height, tiles.height[i] + (fresh ? -0.5 : 0.5), 1e-3) << i;
      ASSERT_EQ(near[i].height, far[i].height) << i;
      ASSERT_TRUE(near[i].look.ground == tiles.ground[i] && near[i].look.cover == tiles.cover[i])
          << i;
      ASSERT_EQ(near[i].water > near[i].height + 0.01, fresh || tiles.height[i] < 0) << i;
    }
  }
}

// Rings of small steps, each compared with the same at the equator.
TEST_P(Globes, HaveNoSeamAtTheDateLineOrACapAndNoPinchAtAPole) {
  const Planet planet = Make({11, BodyKind::kRocky, 0.5, 250, 0, 0, false});
  const double tile = 360.0 / planet.width();
  const auto roughness = [&](const auto& from, const auto& to) {
    std::vector<Vec3> directions;
    for (int n = 0; n < 1440; ++n)
      directions.insert(directions.end(), {DirectionOf(from(n / 4.0)), DirectionOf(to(n / 4.0))});
    const std::vector<GlobeSample> samples = SamplesAt(planet, directions);
    double sum = 0;
    for (size_t i = 0; i < samples.size(); i += 2)
      sum += std::abs(samples[i].height - samples[i + 1].height);
    return sum / 1440;
  };
  const auto across = [&](double latitude) {
    return roughness(
        [&](double east) {
          return LatLon{latitude - tile * 0.2, east};
        },
        [&](double east) {
          return LatLon{latitude + tile * 0.2, east};
        });
  };
  const double usual = across(60);
  ASSERT_GT(usual, 0.1);
  for (double latitude = 66; latitude < 75; latitude += tile * 0.4) {
    ASSERT_LT(std::max(across(latitude), across(-latitude)), 2.5 * usual) << latitude;
  }
  EXPECT_LT(roughness(
                [&](double n) {
                  return LatLon{n / 2 - 90, 180 - tile / 4};
                },
                [&](double n) {
                  return LatLon{n / 2 - 90, tile / 4 - 180};
                }),
            2 * usual);
  for (const double pole : {90.0, -90.0}) {
    const double near = pole - std::copysign(tile / 20, pole);
    EXPECT_LT(roughness(
                  [&](double) {
                    return LatLon{pole, 0};
                  },
                  [&](double east) {
                    return LatLon{near, east};
                  }),
              2 * usual);
    EXPECT_GT(across(pole * 0.9), usual / 3);
  }
}

TEST(Globe, AViewersPatchesCoverItOnceAndAreFinestBelow) {
  const Vec3 under = DirectionOf(LatLon{35, 179.9});
  const std::vector<PatchAddress> patches = PatchesFor(Scaled(under, 1.001), 0.02, 0.002, 12);
  double faces = 0;
  for (const PatchAddress& patch : patches) faces += std::ldexp(1, -2 * patch.level);
  EXPECT_EQ(faces, kGlobeFaces);
  EXPECT_LT(patches.size(), 300U);
  EXPECT_EQ(patches.back().level, 11);
  EXPECT_GT(Dot(patches.back().DirectionAt(0.5, 0.5), under), 0.99999);
  EXPECT_EQ(PatchesFor(Scaled(under, 100), 0.02, 0.002, 12).size(), 6U);
}

TEST(Globe, AGiantHasBandsAndColoursOfItsOwn) {
  const Giant giant(1, 130, 1);
  const auto change = [&](double north, double east) {
    int sum = 0;
    for (int n = -50; n < 50; ++n) {
      const auto red = [&](double step) {
        return static_cast<int>(
            giant.ColourAt(DirectionOf(LatLon{n + north * step, n * 7 + east * step})) >> 16);
      };
      sum += std::abs(red(0) - red(1));
    }
    return sum;
  };
  EXPECT_GT(change(6, 0), 2 * change(0, 6));
  EXPECT_NE(giant.ColourAt({1, 0, 0}), Giant(2, 130, 1).ColourAt({1, 0, 0}));
}

}  // namespace
}  // namespace farfield::surface
