#include <gtest/gtest.h>

#include "core/random.h"
#include "generate/scatter/best_of_n.h"
#include "generate/scatter/heatmap.h"

namespace farfield {
namespace {

TEST(Heatmap, HasYUpAndKeepsItsProportions) {
  const Heatmap heatmap(4, 2, {65535, 0, 0, 0, 0, 0, 0, 0});
  EXPECT_EQ(heatmap.At(-0.75, 0.25), 1);
  EXPECT_EQ(heatmap.At(-0.5, 0.25), 0.5);
  EXPECT_EQ(heatmap.At(-0.75, -0.25), 0);
  EXPECT_EQ(heatmap.At(-0.75, 0.9), 0);
}

TEST(Heatmap, PeakIsNeverExceeded) {
  Random random(4);
  std::vector<uint16_t> pixels(size_t{37} * 21);
  for (uint16_t& pixel : pixels) pixel = random.Chance(0.05) ? random.Below(65536) : 0;
  const Heatmap heatmap(37, 21, pixels);
  for (int i = 0; i < 20000; ++i) {
    std::array<float, 6> at;
    for (float& value : at) value = static_cast<float>(random.LogBetween(1e-3, 2.4));
    const float x = at[0] - 1.2F;
    const float y = at[1] - 1.2F;
    ASSERT_LE(heatmap.At(x, y), heatmap.Peak(x - at[2], x + at[3], y - at[4], y + at[5]) + 1e-6);
  }
}

TEST(BestOfN, MoreTriesGatherPointsAtThePeak) {
  Random random(5);
  for (const int tries : {1, 3, 9}) {
    double sum = 0;
    for (int i = 0; i < 4000; ++i)
      sum += BestOfN(
          tries, [&] { return random.Unit(); }, [](double x) { return x; });
    EXPECT_NEAR(sum / 4000, tries / (tries + 1.0), 0.02);
  }
}

}  // namespace
}  // namespace farfield
