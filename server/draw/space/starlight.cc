#include "draw/space/starlight.h"

#include <algorithm>
#include <cmath>

#include "core/interpolate.h"

namespace farfield {
namespace {

// A function on [0, 1], sampled once so that each pixel costs a look-up.
class Curve {
 public:
  explicit Curve(float (*function)(float)) {
    for (size_t i = 0; i < values_.size(); ++i)
      values_[i] = function(static_cast<float>(i) / kSteps);
  }

  float operator()(float x) const {
    const float place = std::clamp(x, 0.F, 1.F) * kSteps;
    const auto below = static_cast<size_t>(place);
    return values_[below] +
           (values_[below + 1] - values_[below]) * (place - static_cast<float>(below));
  }

 private:
  static constexpr int kSteps = 1024;
  std::array<float, kSteps + 2> values_;
};

constexpr float kWhitePoint = 260;
// Light under this is shown in proportion, and light over it as its logarithm.
constexpr float kKnee = 0.55F;

}  // namespace

Rgb BlackBodyColour(double temperature_k) {
  struct Row {
    double kelvin, red, green, blue;
  };
  static constexpr auto kColours = std::to_array<Row>({
      {2300, 1, 0.32, 0.04},
      {3000, 1, 0.48, 0.15},
      {4000, 1, 0.65, 0.38},
      {5000, 1, 0.79, 0.63},
      {6500, 1, 0.95, 1},
      {8000, 0.77, 0.8, 1},
      {10000, 0.61, 0.69, 1},
      {15000, 0.46, 0.59, 1},
      {40000, 0.33, 0.47, 1},
  });
  const Between row(kColours, &Row::kelvin, temperature_k);
  return {static_cast<float>(row(&Row::red)), static_cast<float>(row(&Row::green)),
          static_cast<float>(row(&Row::blue))};
}

void AddStarImage(const Slab& slab, const Vec3& at, double brightness, const Rgb& colour,
                  Light& light) {
  const auto peak = static_cast<float>(std::min(7 * std::pow(brightness, 0.8), 40000.0));
  const auto reach = static_cast<float>(std::min(1.3 * std::pow(peak, 0.24), kStarReachPixels));
  const PixelRect rect = slab.Around(at, reach);
  for (int y = rect.top; y < rect.bottom; ++y) {
    for (int x = rect.left; x < rect.right; ++x) {
      const auto squared = static_cast<float>((x + 0.5 - at[0]) * (x + 0.5 - at[0]) +
                                              (y + 0.5 - at[1]) * (y + 0.5 - at[1]));
      const float core = 1 / (1 + squared * 0.9F);
      const float value = peak * core * core * core * std::max(1 - squared / (reach * reach), 0.F);
      for (int c = 0; c < 3; ++c) light[c].At(x, y) += value * colour[c];
    }
  }
}

Image Develop(const Slab& slab, const Light& light) {
  // Both take a square root, which gives dark values their share of the samples.
  static const Curve kStretch([](float root) {
    return std::pow(std::asinh(root * root * kWhitePoint / kKnee) / std::asinh(kWhitePoint / kKnee),
                    1.85F);
  });
  static const Curve kEncode([](float root) {
    const float linear = root * root;
    return 255 *
           (linear < 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F);
  });
  Image image(slab.width, slab.height);
  for (int y = 0; y < slab.height; ++y) {
    for (int x = 0; x < slab.width; ++x) {
      const Rgb in = {light[0].At(x, y), light[1].At(x, y), light[2].At(x, y)};
      const float mean = (in[0] + in[1] + in[2]) / 3;
      if (!(mean > 1e-6F)) continue;
      const float shown = kStretch(std::sqrt(mean / kWhitePoint));
      // Colours are a little stronger than life, and the brightest parts bleach, as on film.
      const float bleach = 0.9F * shown * shown * shown - 0.2F;
      for (int c = 0; c < 3; ++c) {
        const float hue = in[c] / mean;
        image.At(x, y)[c] = static_cast<uint8_t>(
            std::lrint(kEncode(std::sqrt(std::max(shown * (hue + (1 - hue) * bleach), 0.F)))));
      }
    }
  }
  return image;
}

}  // namespace farfield
