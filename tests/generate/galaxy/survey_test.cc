// Each shortcut of StarField::Survey gives what the plain way does.

#include <gtest/gtest.h>

#include <set>

#include "core/random.h"
#include "generate/galaxy/ceilings.h"
#include "generate/galaxy/star_draw.h"
#include "tests/generate/galaxy/starry.h"
#include "tests/generate/scatter/targets.h"

namespace farfield {
namespace {

std::vector<Star> Surveyed(const Starry& world, const Box& box, const std::optional<Shell>& shell,
                           LuminosityRange range = {}) {
  StarBatch batch;
  world.field.Survey(box, shell, range, batch);
  std::vector<Star> stars;
  for (size_t row = 0; row < batch.count; ++row) stars.push_back(batch[row]);
  return stars;
}

// Returns the number of stars.
size_t ExpectAsGenerated(const Starry& world, const Box& box, const std::optional<Shell>& shell,
                         LuminosityRange range = {}) {
  std::vector<Star> expected = world.In(box, range);
  std::erase_if(expected,
                [&](const Star& star) { return shell && !shell->Contains(star.position); });
  std::vector<Star> found = Surveyed(world, box, shell, range);
  std::ranges::sort(found, {}, &Star::position);
  EXPECT_TRUE(found == expected) << found.size() << " for " << expected.size() << " round "
                                 << FormatPosition(box.Centre()) << " from step " << range.low;
  return expected.size();
}

GalaxySettings OfShape(Shape shape, int dimensions = 3) {
  std::vector<uint16_t> pixels(size_t{32} * 32);
  for (size_t i = 0; i < pixels.size(); ++i)
    pixels[i] = i % 3 == 0 ? 0 : static_cast<uint16_t>(Hash(1, i));
  return {.shape = shape,
          .dimensions = dimensions,
          .heatmap = std::make_shared<Heatmap>(32, 32, pixels)};
}

constexpr std::array kGalaxyShapes{Shape::kBarred, Shape::kSpiral, Shape::kElliptical,
                                   Shape::kIrregular, Shape::kPainted};

Vec3 AnyOffset(Random& random, double reach) {
  Vec3 offset;
  for (double& part : offset) part = random.Between(-reach, reach);
  return offset;
}

// In the home galaxy or a tilted one, and mostly near its plane.
std::pair<Galaxy, Position> AnyPlace(const std::vector<Galaxy>& galaxies, Random& random) {
  const Galaxy& galaxy = galaxies.at(random.Chance(0.6) ? 0 : random.Below(4));
  Vec3 own = AnyOffset(random, random.LogBetween(0.03, 1) * galaxy.radius_ly);
  own[2] *= random.LogBetween(1e-4, 1);
  return {galaxy, galaxy.centre + galaxy.ToWorld(own)};
}

TEST(Survey, FindsTheGeneratedStarsInEveryShapeOfGalaxy) {
  Random random(1);
  for (const Shape shape : kGalaxyShapes) {
    for (const int dimensions : {2, 3}) {
      const Starry world(2, OfShape(shape, dimensions));
      const std::vector<Galaxy> galaxies =
          world.galaxy_field.GalaxiesCentredIn(Box::Around({}, 8e6));
      size_t stars = 0;
      for (int i = 0; i < 20; ++i) {
        const Position centre = AnyPlace(galaxies, random).second;
        const LuminosityRange range{.low = BandFloorStep(random.Below(kBands))};
        double reach = 20000;
        while (world.field.Most(Box::Around(centre, reach), range.low) > 40000) reach /= 1.5;
        std::optional<Shell> shell;
        if (i % 2 == 0) shell = Shell{centre + AnyOffset(random, reach), 1.3 * reach, 0.6 * reach};
        stars += ExpectAsGenerated(world, Box::Around(centre, reach), shell, range);
      }
      EXPECT_GT(stars, 5000);
    }
  }
}

TEST(Survey, FindsTheGeneratedStarsRoundEachKindOfFeature) {
  for (const StarSettings& settings : {StarSettings{}, StarSettings{2, 20, 3}}) {
    const Starry world(3, {}, settings);
    const Galaxy& home = *world.galaxy_field.home();
    const FeatureList list = world.galaxy_field.FeaturesTouching(home, Box::Around({}, 20000));
    std::set<FeatureKind> kinds;
    for (const Feature* feature : list.features) {
      if (!kinds.insert(feature->kind).second) continue;
      const Position centre = home.At(feature->centre);
      EXPECT_GT(ExpectAsGenerated(world, Box::Around(centre + Vec3{9, -20, 3}, 45), {}), 0);
      ExpectAsGenerated(world, Box::Around(centre, 700), {}, {.low = FirstLuminosityStep(1000)});
    }
    EXPECT_EQ(kinds.size(), kFeatureWords.size());
  }
}

TEST(Survey, FindsTheBrightestStarsOfAWholeGalaxy) {
  const Starry world(4);
  EXPECT_GT(ExpectAsGenerated(world, Box::Around({}, 60000), {}, {.low = BandFloorStep(0)}), 1000);
}

TEST(Survey, AStarOnTheOuterSphereIsInAndOneOnTheInnerIsOut) {
  const Starry world(5, UniformGalaxy());
  for (const char* place : {"0.3,-7,11", "1e17,-1e17,0.125"}) {
    const Box box = Box::Around(ParsePosition(place), 60);
    const std::vector<Star> all = world.In(box);
    // The second is so far off that single precision cannot tell one star's distance from
    // another's.
    for (const Position& centre : {box.Centre(), box.Centre() + Vec3{3e9, 0, 1e9}}) {
      for (size_t i = 0; i < 20; ++i) {
        const Star& star = all.at(i * all.size() / 20);
        const double ly = Length(star.position - centre);
        EXPECT_EQ(std::ranges::count(Surveyed(world, box, Shell{centre, ly}), star), 1);
        EXPECT_EQ(std::ranges::count(Surveyed(world, box, Shell{centre, ly + 9, ly}), star), 0);
        ExpectAsGenerated(world, box, Shell{centre, ly});
      }
    }
    EXPECT_EQ(Surveyed(world, box, Shell{all[0].position, 1e-300}), std::vector{all[0]});
  }
}

TEST(Survey, GivesTheSameOrderOnEveryTarget) {
  const Starry world(6);
  const Position& spawn = world.galaxy_field.spawn_site();
  const auto survey = [&] {
    return Surveyed(world, Box::Around(spawn, 4000), Shell{spawn, 4000},
                    {.low = FirstLuminosityStep(3000)});
  };
  const std::vector<Star> expected = survey();
  ASSERT_GT(expected.size(), 5000);
  OnEveryTarget([&] { EXPECT_TRUE(survey() == expected); });
}

TEST(Ceilings, AreNeverUnderTheDensity) {
  Random random(7);
  for (const Shape shape : kGalaxyShapes) {
    const Starry world(8, OfShape(shape));
    const std::vector<Galaxy> galaxies = world.galaxy_field.GalaxiesCentredIn(Box::Around({}, 8e6));
    const int step_log2_ly = world.field.scatter().step_log2_ly();
    for (int i = 0; i < 150; ++i) {
      const auto [galaxy, centre] = AnyPlace(galaxies, random);
      const Box block =
          world.field.scatter().OnLattice(Box::Around(centre, random.LogBetween(2, 4000)));
      const int band = random.Below(kBands);
      const Field field =
          Field(world.galaxy_field, band, 1e9, Field::Detail::kWithFeatures).Narrowed(block);
      const Ceilings ceilings(galaxy, field.features(), field.shares(), 1e9, block, step_log2_ly,
                              0);

      // Each point's rank is the density there.
      constexpr size_t kPoints = 256;
      Points points{.origin = block.low, .step_log2_ly = step_log2_ly, .count = kPoints};
      points.Reserve(kPoints);
      for (size_t n = 0; n < kPoints; ++n) {
        for (Column<int32_t>& steps : points.steps) {
          const double share = std::clamp(random.Between(-0.1, 1.1), 0.0, 1.0);
          steps[n] = static_cast<int32_t>(share * std::ldexp(block.SizeLy()[0], -step_log2_ly));
        }
      }
      DensityColumns densities;
      field.Evaluate(points, densities);
      SumDensities(world.galaxy_field.populations(), densities, kPoints, band, points.level);
      for (size_t n = 0; n < kPoints; ++n) {
        if (points.level[n] == 0) points.level[n] = -1;
        ASSERT_LE(points.level[n], ceilings.peak());
        std::vector<Patch> patches;
        ceilings.Cover(points.level[n], 0, patches);
        ASSERT_TRUE(std::ranges::any_of(patches, [&](const Patch& patch) {
          return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
            return points.steps[axis][n] >= patch.low[axis] &&
                   points.steps[axis][n] < patch.high[axis];
          });
        })) << FormatPosition(points.At(n));
      }
      ceilings.Thin({.slope = 1, .bend = 0, .ceiling = 1e9}, 0, points);
      ASSERT_EQ(points.count, kPoints) << FormatPosition(centre);
    }
  }
}

TEST(FindCohorts, EvenDensitiesGiveWhatColumnsOfThemDo) {
  const PopulationTables tables(GalaxyRulesOf(kGalaxyVersion).census, true);
  const Densities even{0.01F, 0.2F, 0.7F, 0.1F};
  // The top of each cohort, and just under it.
  Points points;
  points.Reserve(2 * tables.cohorts.size());
  float top = 0;
  for (const Cohort& cohort : tables.cohorts) {
    top += even[cohort.population] * cohort.share;
    points.level[points.count++] = top;
    points.level[points.count++] = std::nextafter(top, 0.F);
  }
  DensityColumns columns;
  for (int p = 0; p < kPopulations; ++p)
    std::fill_n(columns[p].Reserve(points.count), points.count, even[p]);
  OnEveryTarget([&] {
    for (const LuminosityRange range : {LuminosityRange{}, LuminosityRange{kSolarLuminosityStep}}) {
      Column<int32_t> plain;
      Column<int32_t> quick;
      FindCohorts(tables, points, columns, range, plain);
      FindCohorts(tables, points, even, range, quick);
      EXPECT_EQ(std::vector(quick.data(), quick.data() + points.count),
                std::vector(plain.data(), plain.data() + points.count));
      EXPECT_EQ(plain[0], 1);
      EXPECT_EQ(plain[1], 0);
    }
  });
}

}  // namespace
}  // namespace farfield
