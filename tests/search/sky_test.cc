// The parts that searches are built from.

#include "search/sky.h"

#include <gtest/gtest.h>

#include <map>

#include "core/random.h"
#include "generate/scatter/place.h"
#include "search/dust.h"
#include "search/outward.h"

namespace farfield {
namespace {

TEST(Outward, CoversEachPlaceOnceAndNearestFirst) {
  const GalaxyField galaxy_field(1, {});
  const StarField stars(galaxy_field, {});
  const Position centre = Position{} + Vec3{-0.5, 1e15, 3};
  Outward outward(stars, centre, 4, [](const Box& box) {
    return Length(box.SizeLy()) > 40 ? Outward::Verdict::kTooLarge : Outward::Verdict::kFits;
  });
  std::vector<Box> boxes;
  for (const double within_ly : {30, 100}) {
    while (const std::optional<Box> box = outward.Next(within_ly)) boxes.push_back(*box);
    EXPECT_LE(boxes.back().DistanceLy(centre), within_ly);
  }
  EXPECT_TRUE(
      std::ranges::is_sorted(boxes, {}, [&](const Box& box) { return box.DistanceLy(centre); }));
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    // Whole numbers often fall on the boxes' faces.
    Vec3 offset;
    for (double& ly : offset) ly = 4 * (random.Below(29) - 14);
    EXPECT_EQ(
        std::ranges::count_if(boxes, [&](const Box& box) { return box.Contains(centre + offset); }),
        1);
  }
}

TEST(GalaxyDust, MissesNoCloudInAFlatGalaxyOrATiltedOne) {
  const GalaxyField galaxy_field(7, {});
  std::vector<Galaxy> galaxies = galaxy_field.GalaxiesCentredIn(Box::Around({}, 1e7));
  std::erase_if(galaxies, [](const Galaxy& galaxy) {
    return galaxy.shape != Shape::kBarred && galaxy.shape != Shape::kSpiral;
  });
  for (const Galaxy& galaxy : {galaxies.at(0), galaxies.at(1)}) {
    const Box all = Box::Around(galaxy.centre, galaxy.extent_ly());
    const FeatureList features = galaxy_field.FeaturesTouching(galaxy, all);
    GalaxyDust dust(galaxy_field, galaxy, all);
    Random random(2);
    const auto place = [&](double height) {
      Vec3 own;
      for (double& ly : own) ly = random.Between(-0.8, 0.8) * galaxy.radius_ly;
      return galaxy.ToWorld({own[0], own[1], own[2] * height});
    };
    int clouded = 0;
    for (int line = 0; line < 300; ++line) {
      const Vec3 from = place(line % 3 == 0 ? 1 : 0.004);
      const Vec3 to = place(0.004);
      const float expected = Extinction(galaxy, features.features, from, to);
      EXPECT_EQ(dust.Along(from, to), expected);
      clouded += expected > Extinction(galaxy, {}, from, to) ? 1 : 0;
    }
    EXPECT_GT(clouded, 30);
  }
}

TEST(GeneratedSky, IsEveryStarThatIsBrightEnoughThroughTheDust) {
  constexpr double kMagnitude = 3.5;
  const GalaxyField galaxy_field(3, {.rules = &GalaxyRulesOf(kGalaxyVersion)});
  const StarField stars(galaxy_field, {});
  for (const double height_ly : {0, 700}) {
    const Position eye = galaxy_field.spawn_site() + Vec3{0, 0, height_ly};
    Budget budget(1e9, "");
    DustView dust(galaxy_field, eye, 30000, budget);
    std::map<Position, double> expected;
    StarBatch batch;
    for (int band = 0; band < kBands; ++band) {
      const double reach_ly =
          33 * Exp10((kMagnitude - stars.populations().brightest_magnitude[band]) / 5);
      stars.Generate(Box::Around(eye, reach_ly), {BandFloorStep(band), BandCeilingStep(band)},
                     batch);
      for (size_t row = 0; row < batch.count; ++row) {
        const Star star = batch[row];
        const double magnitude =
            ApparentMagnitude(LuminositySolar(star.luminosity_step), star.temperature_k,
                              Length(star.position - eye)) +
            dust.To(star.position);
        if (magnitude <= kMagnitude) expected[star.position] = magnitude;
      }
    }
    ASSERT_GT(expected.size(), 20);
    const std::vector<SeenStar> seen = GeneratedSky(stars, eye, kMagnitude, budget);
    EXPECT_EQ(seen.size(), expected.size());
    for (const auto& [star, magnitude] : seen)
      EXPECT_NEAR(magnitude, expected[star.position], 1e-9);
  }
}

double MeanHeat(const std::vector<PlacedPoint>& points) {
  double sum = 0;
  for (const PlacedPoint& point : points) sum += point.heat;
  return sum / static_cast<double>(points.size());
}

TEST(Place, TheBestOfNOnARampAveragesNOverNPlusOne) {
  std::vector<uint16_t> ramp(256 * 256);
  for (size_t i = 0; i < ramp.size(); ++i) ramp[i] = static_cast<uint16_t>(i % 256 * 257);
  for (const int tries : {1, 2, 9}) {
    EXPECT_NEAR(MeanHeat(PlaceOnHeatmap({256, 256, ramp}, 5, 4000, tries)), tries / (tries + 1.0),
                0.02);
  }
}

TEST(Place, NoPointLandsOnBlackAndMorePointsKeepTheFirst) {
  std::vector<uint16_t> pixels(40 * 20);
  pixels[30] = 9;
  const Heatmap spot(40, 20, pixels);
  const std::vector<PlacedPoint> points = PlaceOnHeatmap(spot, 5, 50, 2);
  for (const PlacedPoint& point : points) {
    EXPECT_NEAR(point.x, 0.525, 0.05);
    EXPECT_NEAR(point.y, 0.475, 0.05);
  }
  EXPECT_EQ(PlaceOnHeatmap(spot, 5, 10, 2).back().x, points[9].x);
}

}  // namespace
}  // namespace farfield
