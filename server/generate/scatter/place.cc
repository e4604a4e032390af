#include "generate/scatter/place.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/random.h"
#include "generate/scatter/best_of_n.h"

namespace farfield {
namespace {

constexpr int64_t kMaxColdDraws = 200'000'000;
constexpr int kNoiseSide = 512;
constexpr int kOctaves = 4;

// Gradient noise. Coordinates must not be negative.
double Noise(uint64_t seed, double x, double y) {
  const auto column = static_cast<int64_t>(x);
  const auto row = static_cast<int64_t>(y);
  const auto ease = [](double t) { return t * t * t * (t * (t * 6 - 15) + 10); };
  double sum = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const uint64_t bits = Hash(seed, column + corner % 2, row + (corner >> 1));
    const double dx = x - static_cast<double>(column + corner % 2);
    const double dy = y - static_cast<double>(row + (corner >> 1));
    const double slope = (UnitInterval(bits) - 0.5) * dx + (UnitInterval(bits << 32) - 0.5) * dy;
    sum += slope * ease(1 - std::abs(dx)) * ease(1 - std::abs(dy));
  }
  return sum;
}

}  // namespace

std::vector<PlacedPoint> PlaceOnHeatmap(const Heatmap& heatmap, uint64_t seed, int count,
                                        int tries) {
  std::vector<PlacedPoint> points;
  int64_t cold_draws = 0;
  for (int index = 0; index < count; ++index) {
    Random random(Hash(seed, index));
    const auto draw = [&] {
      PlacedPoint point;
      point.x = random.Between(-1, 1) * heatmap.half_width();
      point.y = random.Between(-1, 1) * heatmap.half_height();
      point.heat = heatmap.At(static_cast<float>(point.x), static_cast<float>(point.y));
      return point;
    };
    PlacedPoint best = BestOfN(tries, draw, [](const PlacedPoint& point) { return point.heat; });
    for (; best.heat == 0; best = draw()) {
      if (++cold_draws <= kMaxColdDraws) continue;
      throw Error(ErrorCode::kTooLarge,
                  "{} draws, which is the limit, fell where the heatmap is black: crop it, or ask "
                  "for fewer points",
                  kMaxColdDraws);
    }
    points.push_back(best);
  }
  return points;
}

Heatmap NoiseHeatmap(uint64_t seed, double hills) {
  std::vector<double> heights;
  for (int row = 0; row < kNoiseSide; ++row) {
    for (int column = 0; column < kNoiseSide; ++column) {
      double height = 0;
      for (int octave = 0; octave < kOctaves; ++octave) {
        const double scale = 1.5 * hills * (1 << octave) / kNoiseSide;
        // The shifts keep the octaves' lattices apart.
        height +=
            Noise(Hash(seed, octave), column * scale + 0.37 * octave, row * scale + 0.71 * octave) /
            (1 << octave);
      }
      heights.push_back(height);
    }
  }
  const auto [lowest, highest] = std::ranges::minmax(heights);
  std::vector<uint16_t> pixels;
  pixels.reserve(heights.size());
  for (const double height : heights)
    pixels.push_back(static_cast<uint16_t>(1 + 65534 * (height - lowest) / (highest - lowest)));
  return {kNoiseSide, kNoiseSide, pixels};
}

}  // namespace farfield
