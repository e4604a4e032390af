#include "draw/space/sight_lines.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/random.h"
#include "draw/space/march.h"
#include "tests/generate/galaxy/starry.h"
#include "tests/generate/scatter/targets.h"

namespace farfield {
namespace {

SightLines LinesTo(const std::vector<Vec3>& directions) {
  SightLines lines{.count = directions.size()};
  for (int i = 0; i < 3; ++i) {
    lines.direction[i].Reserve(lines.count);
    std::fill_n(lines.seen[i].Reserve(lines.count), lines.count, 0.F);
    std::fill_n(lines.clear[i].Reserve(lines.count), lines.count, 1.F);
    for (size_t n = 0; n < lines.count; ++n)
      lines.direction[i][n] = static_cast<float>(directions[n][i] / Length(directions[n]));
  }
  return lines;
}

TEST(SightLines, GatherTheLightAndTheDustThatLieAlongThem) {
  const Starry world(1);
  const Galaxy& galaxy = *world.galaxy_field.home();
  Galaxy dustless = galaxy;
  dustless.dust = 0;
  // From so far off that no star is drawn alone, and the dust has no wisps.
  const Vec3 eye{20000, 0, 90000};
  std::vector<Vec3> directions;
  directions.reserve(21);
  for (int i = 0; i < 21; ++i) directions.push_back({-1500.0 * i, 12000, -90000});
  std::vector<double> light;
  double magnitudes = 0;
  for (const Vec3& direction : directions) {
    constexpr int kSteps = 4000;
    const auto at = [&](double share) {
      return galaxy.centre + eye + Scaled(direction, 2 * share);
    };
    light.push_back(0);
    for (int step = 0; step < kSteps; ++step) {
      const Densities here = DensitiesAt(galaxy, {}, at((step + 0.5) / kSteps));
      for (int p = 0; p < kPopulations; ++p)
        light.back() += here[p] * kPopulationLight[p][0] * 2 * Length(direction) / kSteps;
    }
    magnitudes += Extinction(galaxy, {}, eye, at(1) - galaxy.centre);
  }
  OnEveryTarget([&] {
    SightLines lines = LinesTo(directions);
    Trace(dustless, eye, {}, lines);
    for (size_t n = 0; n < lines.count; ++n) EXPECT_NEAR(lines.seen[0][n] / light[n], 1, 0.1);
    Trace(galaxy, eye, {}, lines);
    double halvings = 0;
    for (size_t n = 0; n < lines.count; ++n) halvings -= std::log2(lines.clear[0][n]);
    EXPECT_NEAR(halvings / kReddening[0] / magnitudes, 1, 0.1);
  });
}

TEST(SightLines, ACloudDimsThoseThatCrossItByItsExtinction) {
  const Starry world(1);
  Galaxy galaxy = *world.galaxy_field.home();
  galaxy.dust = 0;
  const Feature feature{.radius_ly = 300, .concentration = 2, .dust = 0.01F};
  const Vec3 eye{0, 0, 90000};
  SightLines lines = LinesTo({{0, 0, -1}, {400, 0, -90000}});
  Trace(galaxy, eye, std::array{Cloud{&feature, {0, 0, -90000}}}, lines);
  EXPECT_NEAR(-std::log2(lines.clear[0][0]) / kReddening[0],
              Extinction(galaxy, std::array{&feature}, eye, {0, 0, -90000}), 0.1);
  EXPECT_LT(lines.clear[0][0], 0.3);
  EXPECT_NEAR(lines.clear[0][1], 1, 1e-4);
}

}  // namespace
}  // namespace farfield
