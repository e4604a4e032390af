#include "generate/scatter/scatter.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>

#include "core/hash.h"
#include "core/portable_math.h"
#include "generate/scatter/interference.h"
#include "tests/generate/scatter/targets.h"

namespace farfield {
namespace {

Box Cube(const char* corner, double size_ly) {
  const Position low = ParsePosition(corner);
  return {low, low + Vec3{size_ly, size_ly, size_ly}};
}

std::vector<Position> Sorted(std::vector<Position> positions) {
  std::ranges::sort(positions);
  return positions;
}

std::vector<Position> PlaceEvenly(const Scatter& scatter, const Box& box, double density) {
  return Sorted(scatter.Place(box, density, [&](const Position& /*at*/) { return density; }));
}

// Tries every pair of candidates, in double precision, by the rule in interference.h.
std::vector<Position> Oracle(const Scatter& scatter, const Box& block, double density) {
  const ScatterRules& rules = scatter.rules();
  Box around = block.Grown(std::ceil(rules.interference_ly) + 1);
  if (rules.dimensions == 2) {
    around.low[2] = block.low[2];
    around.high[2] = block.high[2];
  }
  Points all;
  scatter.Candidates(around, density, all);
  const double step_ly = std::ldexp(1, all.step_log2_ly);
  std::vector<Position> survivors;
  for (size_t i = 0; i < all.count; ++i) {
    bool lives = block.Contains(all.At(i));
    for (size_t j = 0; lives && j < all.count; ++j) {
      if (j == i || all.level[j] > all.level[i]) continue;
      Vec3 apart;
      for (int axis = 0; axis < 3; ++axis) apart[axis] = all.steps[axis][i] - all.steps[axis][j];
      const double distance = Length(apart) * step_ly / PairRule::kStretch;
      if (distance >= rules.interference_ly) continue;
      const uint32_t roll = std::bit_cast<uint32_t>(all.level[j]) * PairRule::kRivalKey ^
                            Mix(std::bit_cast<uint32_t>(all.level[i]), PairRule::kOwnKey);
      lives = roll * 0x1p-32 >= std::pow(rules.min_distance_ly / distance, rules.falloff);
    }
    if (lives) survivors.push_back(all.At(i));
  }
  return Sorted(survivors);
}

struct Case {
  const char* name;
  ScatterRules rules;
  double size_ly;
  // Of the most that the rules leave room for.
  double fullness;
};

class AgainstOracle : public testing::TestWithParam<Case> {};

TEST_P(AgainstOracle, TheFastPathAgreesExactlyOnEveryTarget) {
  const Scatter scatter(GetParam().rules);
  const double density = GetParam().fullness * scatter.max_density();
  for (const char* corner : {"-20,-30.5,-7", "1e17,-1e17,-3"}) {
    Box block = Cube(corner, GetParam().size_ly);
    if (scatter.rules().dimensions == 2) {
      block.low[2] = 0;
      block.high[2] = PowerOfTwoLy(scatter.step_log2_ly());
    }
    const std::vector<Position> expected = Oracle(scatter, block, density);
    ASSERT_GT(expected.size(), 300);
    OnEveryTarget([&] {
      Points survivors;
      scatter.Survivors(block, density, survivors);
      std::vector<Position> found;
      for (size_t i = 0; i < survivors.count; ++i) found.push_back(survivors.At(i));
      EXPECT_TRUE(Sorted(found) == expected) << found.size() << " for " << expected.size();
    });
  }
}

INSTANTIATE_TEST_SUITE_P(Scatter, AgainstOracle,
                         testing::Values(Case{"Defaults", {1, 3, 1, 3, 4}, 40, 0.3},
                                         Case{"Loose", {11, 3, 2, 4, 4}, 110, 0.3},
                                         Case{"LooseAndGentle", {12, 3, 1, 3, 2.5}, 90, 0.1},
                                         Case{"Full", {2, 3, 1, 3, 4}, 26, 1},
                                         Case{"Sparse", {3, 3, 1, 3, 4}, 400, 0.0004},
                                         Case{"Wide", {4, 3, 2, 50, 4}, 80, 0.48},
                                         Case{"WideAndGentle", {5, 3, 2, 30, 2.5}, 90, 0.6},
                                         Case{"Steep", {6, 3, 1.5, 20, 9}, 40, 0.5},
                                         Case{"NoFalloff", {7, 3, 1, 3, 0}, 60, 0.7},
                                         Case{"HardCore", {8, 3, 3, 3, 4}, 60, 0.8},
                                         Case{"Flat", {9, 2, 1, 3, 4}, 130, 0.7},
                                         Case{"FlatAndWide", {10, 2, 1, 50, 4}, 130, 0.7}),
                         [](const auto& test) { return test.param.name; });

TEST(Scatter, GivesTheDensityThatIsAskedFor) {
  for (const ScatterRules& rules : {ScatterRules{1, 3, 1, 3, 4},
                                    {1, 3, 2, 50, 4},
                                    {1, 3, 1, 5, 3},
                                    {1, 2, 1, 3, 4},
                                    {1, 2, 1, 9, 2}}) {
    const Scatter scatter(rules);
    for (const double fullness : {1e-6, 0.3, 0.95}) {
      const double density = fullness * scatter.max_density();
      const Box box = Cube("0,0,0", std::pow(80000 / density, 1.0 / rules.dimensions));
      EXPECT_NEAR(PlaceEvenly(scatter, box, density).size(), 80000, 0.012 * 80000)
          << rules.dimensions << " dimensions, to " << rules.interference_ly << ", " << fullness;
    }
  }
}

TEST(Scatter, FollowsAnyDensityFunctionWhateverItsCeiling) {
  const Scatter scatter({.seed = 1});
  const Box box = Cube("0,0,0", 160);
  const auto slope = [](const Position& at) { return 0.04 * ToLy(at[0]) / 160; };
  const std::vector<Position> placed = Sorted(scatter.Place(box, 0.04, slope));
  std::array<double, 4> quarters{};
  for (const Position& at : placed) ++quarters[static_cast<int>(ToLy(at[0]) / 40)];
  for (int i = 0; i < 4; ++i)
    EXPECT_NEAR(quarters[i] / (0.01 * (i + 0.5) * 40 * 160 * 160), 1, 0.04);
  EXPECT_TRUE(Sorted(scatter.Place(box, 0.07, slope)) == placed);
}

TEST(Scatter, PartsMadeAloneAddUpToTheWhole) {
  const Scatter scatter({.seed = 1});
  std::vector<Position> parts;
  for (const auto& [from, to] : {std::pair{"-40", "-0.3"}, {"-0.3", "0.01"}, {"0.01", "40"}}) {
    Box part = Cube("-40,-40,-40", 80);
    part.low[1] = ParseLy(from);
    part.high[1] = ParseLy(to);
    std::ranges::copy(PlaceEvenly(scatter, part, 0.03), std::back_inserter(parts));
  }
  EXPECT_TRUE(Sorted(parts) == PlaceEvenly(scatter, Cube("-40,-40,-40", 80), 0.03));
}

TEST(Scatter, WorksAtTheScaleOfGalaxies) {
  const Scatter scatter({.seed = 1, .min_distance_ly = 1e6, .interference_ly = 2e6});
  const std::vector<Position> placed = PlaceEvenly(scatter, Cube("-2e7,-2e7,-2e7", 4e7), 2e-20);
  EXPECT_NEAR(placed.size(), 1280, 130);
  for (size_t i = 0; i < placed.size(); ++i) {
    for (size_t j = 0; j < i; ++j) ASSERT_GE(Length(placed[i] - placed[j]), 1e6);
  }
}

// With no lattice in the points, the structure factor at any wavelength is about 1 or less.
TEST(Scatter, LeavesNoRippleAtAnyCellWidth) {
  constexpr int kSeeds = 12;
  std::array<std::array<double, 19>, 3> ripple{};
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    const Scatter scatter({seed, 3, 2, 4, 4});
    const std::vector<Position> placed = PlaceEvenly(scatter, Cube("0,0,0", 256), 0.0035);
    for (int axis = 0; axis < 3; ++axis) {
      for (int wave = 0; wave < 19; ++wave) {
        std::complex<double> sum;
        for (const Position& at : placed) {
          const double turns = std::ldexp(ToLy(at[axis]), 11 - wave);
          sum += std::polar(1.0, 2 * kPi * (turns - std::floor(turns)));
        }
        ripple[axis][wave] += std::norm(sum) / static_cast<double>(placed.size()) / kSeeds;
      }
    }
  }
  for (const auto& along_axis : ripple) EXPECT_LT(std::ranges::max(along_axis), 2.5);
}

}  // namespace
}  // namespace farfield
