#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "core/random.h"
#include "draw/space/projection.h"
#include "generate/galaxy/spectral.h"
#include "tests/generate/galaxy/starry.h"

namespace farfield {
namespace {

bool IsHot(const Star& star) {
  const char letter = SpectralTypes()[star.type][0];
  return letter == 'O' || letter == 'B';
}
bool IsOld(const Star& star) { return star.population == kOld; }

Vec3 RandomOffset(Random& random, double reach) {
  Vec3 offset;
  for (double& part : offset) part = random.Between(-reach, reach);
  return offset;
}

float PatternAt(const Galaxy& galaxy, Population population, const Vec3& own_ly) {
  return DiscPattern(galaxy, population, {&own_ly, 1})[0];
}

// The places at the Sun's radius where young stars are commonest and rarest.
std::pair<Position, Position> ArmAndGap(const Galaxy& galaxy) {
  std::vector<Vec3> ring;
  for (int i = 0; i < 360; ++i)
    ring.push_back({26600 * std::cos(i * kPi / 180), 26600 * std::sin(i * kPi / 180), 0});
  const auto [gap, arm] =
      std::ranges::minmax(ring, {}, [&](const Vec3& at) { return PatternAt(galaxy, kYoung, at); });
  return {galaxy.centre + galaxy.ToWorld(arm), galaxy.centre + galaxy.ToWorld(gap)};
}

std::shared_ptr<Heatmap> HalfPainted() {
  std::vector<uint16_t> pixels(size_t{64} * 64);
  for (size_t i = 0; i < pixels.size(); ++i)
    pixels[i] = i % 64 < 32 ? 0 : i < pixels.size() / 2 ? 65535 : 16384;
  return std::make_shared<Heatmap>(64, 64, pixels);
}

TEST(GalaxyField, DensityNeverExceedsItsBound) {
  Random random(1);
  for (const Shape shape :
       {Shape::kBarred, Shape::kSpiral, Shape::kElliptical, Shape::kIrregular, Shape::kPainted}) {
    const Starry world(1, {.shape = shape, .heatmap = HalfPainted()});
    std::vector<Galaxy> galaxies = world.galaxy_field.GalaxiesCentredIn(Box::Around({}, 4e6));
    galaxies.resize(4);
    for (int i = 0; i < 2500; ++i) {
      const Galaxy& galaxy = galaxies[i % 2 == 0 ? 0 : random.Below(4)];
      Vec3 own = RandomOffset(random, random.LogBetween(0.01, 2) * galaxy.radius_ly);
      own[2] *= random.LogBetween(1e-4, 1);
      const Position centre = galaxy.centre + galaxy.ToWorld(own);
      const double reach = random.LogBetween(0.5, 4000);
      const int band = random.Below(kBands);
      const Field field = Field(world.galaxy_field, band, 1e9, Field::Detail::kWithFeatures)
                              .Within(Box::Around(centre, reach));
      for (int point = 0; point < 12; ++point) {
        Vec3 offset = RandomOffset(random, reach * 1.5);
        for (double& part : offset)
          part = std::clamp(part, -reach, reach);  // faces and corners too
        ASSERT_LE(world.galaxy_field.populations().DensityDownTo(band, field.At(centre + offset)),
                  field.range().high)
            << FormatPosition(centre) << " within " << reach;
      }
    }
  }
}

TEST(GalaxyField, TheDefaultHoldsTensOfBillionsAndAGiantOverATrillion) {
  const double usual = Starry(1).field.Estimate(Box::Around({}, 125000), 0);
  EXPECT_GT(usual, 2e10);
  EXPECT_LT(usual, 1e11);
  EXPECT_GT(Starry(1, {.radius_ly = 150000}).field.Estimate(Box::Around({}, 375000), 0), 1.2e12);
}

TEST(GalaxyField, TheBulgeTheHaloAndGlobularClustersAreOld) {
  const Starry world(1);
  const Position cluster = world.home().At(world.Features(FeatureKind::kGlobularCluster)[0].centre);
  for (const Box& box :
       {Box::Around(Position{} + Vec3{1000, 0, 600}, 60),
        Box::Around(Position{} + Vec3{0, 0, 15000}, 700), Box::Around(cluster, 25)}) {
    const std::vector<Star> stars = world.In(box);
    ASSERT_GT(stars.size(), 3000);
    EXPECT_GT(ShareOf(stars, IsOld), 0.9);
    EXPECT_EQ(ShareOf(stars, IsHot), 0);
  }
  EXPECT_EQ(ShareOf(world.In(Box::Around({}, 1500), {.low = 9000}), IsHot), 0);
}

TEST(GalaxyField, HotStarsTraceTheArms) {
  const Starry world(1);
  const auto [arm, gap] = ArmAndGap(world.home());
  const auto hot = [&](const Position& at) {
    return std::ranges::count_if(world.In(Box::Around(at, 500), {.low = 8000}), IsHot);
  };
  EXPECT_GT(hot(gap), 10);
  EXPECT_GT(hot(arm), 6 * hot(gap));
}

TEST(GalaxyField, OtherGalaxiesVaryAndKeepApartWithoutEnd) {
  const Starry world(1);
  for (const char* place : {"0,0,0", "1e17,-1e17,1e17"}) {
    const std::vector<Galaxy> galaxies =
        world.galaxy_field.GalaxiesCentredIn(Box::Around(ParsePosition(place), 2e7));
    ASSERT_GT(galaxies.size(), 500);
    std::set<Shape> shapes;
    double poles = 0;
    for (size_t i = 0; i < galaxies.size(); ++i) {
      shapes.insert(galaxies[i].shape);
      poles += std::abs(galaxies[i].axes[2][2]) / static_cast<double>(galaxies.size());
      for (size_t j = 0; j < i; ++j) {
        ASSERT_GE(Length(galaxies[i].centre - galaxies[j].centre),
                  galaxies[i].extent_ly() + galaxies[j].extent_ly() + GalaxyField::kGapLy);
      }
    }
    EXPECT_EQ(shapes.size(), 4);
    EXPECT_NEAR(poles, 0.5, 0.05);

    // Its stars lie along its own plane.
    const Galaxy& spiral = *std::ranges::find(galaxies, Shape::kSpiral, &Galaxy::shape);
    const auto count = [&](const Vec3& radii) {
      return world
          .In(Box::Around(spiral.centre + spiral.ToWorld(Scaled(radii, spiral.radius_ly)), 64))
          .size();
    };
    EXPECT_GT(count({0.5, 0, 0}), 1000);
    EXPECT_LT(count({0, 0, 0.5}), 100);
  }
}

TEST(GalaxyField, APaintedGalaxyFollowsItsPicture) {
  const Starry world(1, {.shape = Shape::kPainted, .features = 0, .heatmap = HalfPainted()});
  const auto density = [&](double x, double y) {
    return static_cast<double>(
               world.In({Position{} + Vec3{x, y, -10}, Position{} + Vec3{x + 2000, y + 2000, 10}})
                   .size()) /
           8e7;
  };
  EXPECT_NEAR(density(20000, 20000) / kLocalDensity, 1, 0.02);
  EXPECT_NEAR(density(20000, -20000) / kLocalDensity, 0.25, 0.01);
  EXPECT_EQ(density(-20000, 20000), 0);
}

TEST(GalaxyField, TheSpawnFindsOneDotOfPaint) {
  std::vector<uint16_t> pixels(size_t{1024} * 512);
  pixels[100 * 1024 + 900] = 65535;
  const Starry world(
      1, {.shape = Shape::kPainted, .heatmap = std::make_shared<Heatmap>(1024, 512, pixels)});
  EXPECT_GT(world.In(Box::Around(world.galaxy_field.spawn_site(), 32)).size(), 200);
}

TEST(GalaxyField, AWiderBoxIsEstimatedAtMoreStarsWhateverTheHomeGalaxy) {
  const Starry world(1, {.radius_ly = 500});
  EXPECT_GT(world.field.Estimate(Box::Around({}, 6e6), 0),
            world.field.Estimate(Box::Around({}, 3e6), 0));
}

TEST(Features, EachKindKeepsItsDistanceAndCanBeFoundAgain) {
  const Starry world(1);
  EXPECT_EQ(world.Features(FeatureKind::kBlackHole).size(), 1);
  EXPECT_NEAR(world.Features(FeatureKind::kGlobularCluster).size(), 160, 50);
  for (size_t kind = 0; kind + 1 < kFeatureWords.size(); ++kind) {
    std::vector<Feature> features = world.Features(static_cast<FeatureKind>(kind));
    ASSERT_GT(features.size(), 100);
    features.resize(std::min<size_t>(features.size(), 1500));
    for (size_t i = 0; i < features.size(); ++i) {
      ASSERT_EQ(world.galaxy_field.FindFeature(world.home(), features[i].kind, features[i].sector)
                    ->centre,
                features[i].centre);
      for (size_t j = 0; j < i; ++j) {
        ASSERT_GT(Length(world.home().At(features[i].centre) - world.home().At(features[j].centre)),
                  75);
      }
    }
  }
}

TEST(Features, AreFoundFromEveryBoxThatTheyTouch) {
  const Starry world(1);
  Random random(2);
  std::vector<Galaxy> galaxies = world.galaxy_field.GalaxiesCentredIn(Box::Around({}, 5e6));
  std::erase_if(galaxies, [](const Galaxy& galaxy) { return galaxy.shape == Shape::kElliptical; });
  galaxies.resize(6);
  for (const Galaxy& galaxy : galaxies) {
    const FeatureList all =
        world.galaxy_field.FeaturesTouching(galaxy, Box::Around(galaxy.centre, 1e6));
    for (size_t i = 0; i < all.features.size(); i += 5) {
      const Feature& feature = *all.features[i];
      const Vec3 direction = RandomOffset(random, 1);
      const Position rim = galaxy.At(feature.centre) +
                           Scaled(direction, 0.999 * feature.radius_ly / Length(direction));
      const FeatureList near = world.galaxy_field.FeaturesTouching(galaxy, Box::Around(rim, 0.01));
      ASSERT_EQ(std::ranges::count(near.features, feature.seed, &Feature::seed), 1);
    }
  }
}

TEST(Features, NebulaeLieAlongTheArms) {
  const Starry world(1);
  std::vector<double> excess;
  for (const Feature& nebula : world.Features(FeatureKind::kNebula)) {
    const Vec3 at = world.home().ToOwn(world.home().At(nebula.centre) - Position{});
    double ring = 0;
    for (int i = 0; i < 32; ++i) {
      ring +=
          PatternAt(world.home(), kNewborn,
                    {Length(at) * std::cos(i * kPi / 16), Length(at) * std::sin(i * kPi / 16), 0}) /
          32;
    }
    excess.push_back(PatternAt(world.home(), kNewborn, at) / ring);
  }
  std::ranges::sort(excess);
  EXPECT_GT(excess[excess.size() / 2], 2);
}

TEST(Features, ChangeDensityAndAgeWithNoStep) {
  const Starry world(1);
  const auto at = [&](FeatureKind kind, double radii, Field::Detail detail) {
    const Feature feature = world.Features(kind)[0];
    return world.field.DensitiesAt(
        world.home().At(feature.centre) + Vec3{radii * feature.radius_ly, 0, 0}, detail);
  };
  const auto gain = [&](FeatureKind kind, Population population) {
    return at(kind, 0, Field::Detail::kWithFeatures)[population] /
           at(kind, 0, Field::Detail::kSmooth)[population];
  };
  EXPECT_LT(gain(FeatureKind::kVoid, kDisc), 0.1);
  EXPECT_GT(gain(FeatureKind::kYoungRegion, kNewborn), 1.5);
  EXPECT_GT(gain(FeatureKind::kOpenCluster, kYoung), 20);

  const Feature hollow = world.Features(FeatureKind::kVoid)[0];
  double last = 0;
  for (int ly = -1200; ly <= 1200; ++ly) {
    const Position place = world.home().At(hollow.centre) + Vec3{1.0 * ly, 0, 0};
    const double kept = world.field.DensitiesAt(place, Field::Detail::kWithFeatures)[kDisc] /
                        world.field.DensitiesAt(place, Field::Detail::kSmooth)[kDisc];
    ASSERT_TRUE(ly == -1200 || std::abs(kept - last) < 0.02) << ly;
    last = kept;
  }
}

TEST(Features, CountsFollowASteepGradientSliceBySlice) {
  const Starry world(1, {.features = 0});
  const Position foot = world.galaxy_field.spawn_site();
  for (int z = 0; z < 2048; z += 32) {
    const Box slice{foot + Vec3{-200, -200, 1.0 * z}, foot + Vec3{200, 200, z + 32.0}};
    const double expected = world.field.Estimate(slice, 0);
    ASSERT_NEAR(world.In(slice).size(), expected, 4 * std::sqrt(expected) + 0.01 * expected) << z;
  }
}

TEST(Features, TheMinimumHoldsInTheDensestCluster) {
  const Starry world(1);
  const std::vector<Feature> clusters = world.Features(FeatureKind::kGlobularCluster);
  const Feature densest =
      std::ranges::max(clusters, {}, [](const Feature& feature) { return feature.adds[kOld]; });
  const std::vector<Star> stars = world.In(Box::Around(world.home().At(densest.centre), 16));
  EXPECT_NEAR(static_cast<double>(stars.size()) / (32 * 32 * 32) / world.field.max_density(), 1,
              0.1);
  EXPECT_GE(ClosestPair(stars), 1);
}

TEST(Features, DustDimsWhatLiesBehindIt) {
  const Starry world(1);
  const Feature cloud = world.Features(FeatureKind::kDustCloud)[0];
  const std::array<const Feature*, 1> only{&cloud};
  const Vec3 centre = world.home().At(cloud.centre) - Position{};
  const auto added = [&](double from_ly, double to_ly) {
    const Vec3 from{centre[0] + from_ly, centre[1], centre[2]};
    const Vec3 to{centre[0] + to_ly, centre[1], centre[2]};
    return Extinction(world.home(), only, from, to) - Extinction(world.home(), {}, from, to);
  };
  EXPECT_EQ(added(-2000, -600), 0);
  EXPECT_GT(added(-2000, 600), 0.4);
  EXPECT_NEAR(added(-2000, 600), added(600, -2000), 0.01);
}

TEST(Maps, DensityAgreesWithCountedStars) {
  const Starry world(1);
  const auto [arm, gap] = ArmAndGap(world.home());
  const auto centre_of = [&](FeatureKind kind) {
    return world.home().At(world.Features(kind)[0].centre);
  };
  struct Place {
    const char* name;
    Position centre;
    double width_ly, depth_ly;
  };
  for (const Place& place : {Place{"core", {}, 24, 100000},
                             {"arm", arm, 128, 100000},
                             {"gap", gap, 128, 100000},
                             {"thin slab", arm, 512, 100},
                             {"halo", Position{} + Vec3{9000, 0, 25000}, 1024, 20000},
                             {"cluster", centre_of(FeatureKind::kGlobularCluster), 256, 256},
                             {"void", centre_of(FeatureKind::kVoid), 512, 256}}) {
    for (const bool edge_on : {false, true}) {
      if (edge_on && place.depth_ly > 50000) continue;
      const Slab slab{place.centre,
                      {Vec3{1, 0, 0}, edge_on ? Vec3{0, 0, 1} : Vec3{0, 1, 0},
                       edge_on ? Vec3{0, -1, 0} : Vec3{0, 0, 1}},
                      place.width_ly / 32,
                      place.depth_ly,
                      32,
                      32};
      const Amounts amounts = ProjectAmounts(world.field, slab);
      double systems = 0;
      double old = 0;
      for (int i = 0; i < 32 * 32; ++i) {
        systems += amounts.systems.At(i % 32, i / 32) * slab.pixel_ly * slab.pixel_ly;
        old += amounts.old.At(i % 32, i / 32) * slab.pixel_ly * slab.pixel_ly;
      }
      const std::vector<Star> stars = world.In(slab.Bounds(0));
      ASSERT_GT(stars.size(), 10000) << place.name;
      EXPECT_NEAR(systems / static_cast<double>(stars.size()), 1, 0.05) << place.name;
      EXPECT_NEAR(old / systems, ShareOf(stars, IsOld), 0.04) << place.name;
    }
  }
}

}  // namespace
}  // namespace farfield
