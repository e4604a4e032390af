#include "generate/scatter/close_pairs.h"

#include <gtest/gtest.h>

#include <set>

#include "core/random.h"
#include "generate/scatter/interference.h"
#include "tests/generate/scatter/targets.h"

namespace farfield {
namespace {

constexpr int32_t kMargin = 9001;
using Pairs = std::set<std::pair<uint32_t, uint32_t>>;

void Add(Points& points, const Extent& at, float rank = 0) {
  points.Reserve(points.count + 1);
  for (int axis = 0; axis < 3; ++axis) points.steps[axis][points.count] = at[axis];
  points.level[points.count++] = rank;
}

// Each second point is as far from the one before as a neighbour can be.
Points Strewn(size_t count, const Extent& extent, int dimensions) {
  Points points;
  for (Random random(count); points.count < count;) {
    Extent at{};
    Extent beside{};
    for (int axis = 0; axis < dimensions; ++axis) {
      at[axis] = static_cast<int32_t>(random.Between(0, extent[axis]));
      beside[axis] = at[axis] + (random.Between(0, 1) < 0.5 ? -kMargin : kMargin);
    }
    Add(points, at);
    Add(points, beside);
  }
  return points;
}

Pairs ByTryingAll(const Points& points) {
  Pairs pairs;
  for (uint32_t j = 0; j < points.count; ++j) {
    for (uint32_t i = 0; i < j; ++i) {
      if (std::ranges::all_of(points.steps,
                              [&](const auto& at) { return std::abs(at[i] - at[j]) <= kMargin; })) {
        pairs.emplace(i, j);
      }
    }
  }
  return pairs;
}

TEST(ClosePairs, MissesNoneAndAddsFewInBlocksOfAnyShape) {
  constexpr int32_t kWidest = 1 << Scatter::kMaxBlockStepBits;
  for (const auto& [count, dimensions, extent] : std::vector<std::tuple<size_t, int, Extent>>{
           {2, 3, {1, 1, 1}},
           {3000, 3, {400000, 300000, 200000}},
           {3000, 3, {kWidest, kWidest, kWidest}},
           {3000, 3, {1, 900000, 900000}},
           {3000, 3, {kWidest, 1, 1}},
           {3000, 2, {900000, 700000, 1}},
           {500, 3, {20000, 20000, 20000}}}) {  // so crowded that one sweep is not enough
    const Points points = Strewn(count, extent, dimensions);
    const Pairs expected = ByTryingAll(points);
    OnEveryTarget([&, dimensions = dimensions, &extent = extent] {
      Pairs found;
      VisitClosePairs(points, extent, dimensions, kMargin, [&](std::span<const uint32_t> pairs) {
        for (const uint32_t pair : pairs) {
          found.insert(std::minmax<uint32_t>(pair >> kPairIndexBits, pair % kMostPairedPoints));
        }
      });
      EXPECT_TRUE(std::ranges::includes(found, expected)) << points.count << " in " << extent[0];
      // Places wrap, so along a mere line each point has a false neighbour or two.
      EXPECT_LT(found.size(), 2 * expected.size() + points.count) << extent[0];
    });
  }
}

TEST(CullInPairs, TheHigherRankLosesAndATieCullsBoth) {
  const PairRule rule({.min_distance_ly = 1, .interference_ly = 1}, -13);
  OnEveryTarget([&] {
    Points points;
    Add(points, {0, 0, 0}, 2);
    Add(points, {100, 0, 0}, 1);
    Add(points, {50000, 0, 0}, 3);
    Add(points, {50000, 100, 0}, 3);
    Add(points, {0, 50000, 0}, 3);
    CullInPairs(rule, {60000, 60000, 60000}, points);
    EXPECT_EQ(std::vector(points.level.data(), points.level.data() + points.count),
              (std::vector<float>{INFINITY, 1, INFINITY, INFINITY, 3}));
  });
}

}  // namespace
}  // namespace farfield
