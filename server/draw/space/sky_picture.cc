#include "draw/space/sky_picture.h"

#include <algorithm>
#include <cmath>

#include "core/portable_math.h"
#include "draw/space/starlight.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// The glow is smooth, and costs a line through the galaxy for each pixel.
constexpr int kMostGlowWidth = 1024;
// The brightest hundredth of the glow is shown at about this, so that a core is not all white.
constexpr float kBrightGlow = 7;
constexpr float kLeastBright = 3;

// Also deepens the contrast, as a photograph does, so that the sky away from the disc is black.
void Expose(Light& glow, const Panorama& view) {
  std::vector<float> values;
  for (int y = 0; y < view.height(); ++y) {
    for (int x = 0; x < view.width; ++x) values.push_back(glow[1].At(x, y));
  }
  const auto high = values.end() - 1 - std::ssize(values) / 100;
  std::nth_element(values.begin(), high, values.end());
  const float bright = std::max(*high, kLeastBright);
  for (int y = 0; y < view.height(); ++y) {
    for (int x = 0; x < view.width; ++x) {
      const float gain =
          kBrightGlow / bright * std::pow(std::min(glow[1].At(x, y) / bright, 1.F), 0.8F);
      for (Plane& plane : glow) plane.At(x, y) *= gain;
    }
  }
}

}  // namespace

SkyPicture::SkyPicture(const GalaxyField& galaxy_field, const Panorama& view)
    : view_(view), light_{Plane(view.pixels()), Plane(view.pixels()), Plane(view.pixels())} {
  const Panorama coarse{view.eye, view.facing, std::min(view.width, kMostGlowWidth)};
  Light glow = SkyGlow(galaxy_field, coarse);
  Expose(glow, coarse);
  const double scale = 1.0 * coarse.width / view.width;
  std::vector<float> row(coarse.width);
  for (int y = 0; y < view.height(); ++y) {
    const double place = std::clamp((y + 0.5) * scale - 0.5, 0.0, coarse.height() - 1.001);
    const auto top = static_cast<int>(place);
    const auto down = static_cast<float>(place - top);
    for (int c = 0; c < 3; ++c) {
      for (int x = 0; x < coarse.width; ++x)
        row[x] = glow[c].At(x, top) + (glow[c].At(x, top + 1) - glow[c].At(x, top)) * down;
      StretchRound(row, {light_[c].Row(y), static_cast<size_t>(view.width)});
    }
  }
}

void SkyPicture::Add(const v1::Object& star) {
  const Vec3 offset = PositionOf(star) - view_.eye;
  const auto [across, down] = view_.PlaceOf(offset);
  // Brighter stars spread, as on film. Sizes are in pixels.
  const double fineness = std::min(view_.width / 2048.0, 1.0);
  const double peak = 22 * fineness * std::pow(10, 0.42 * (6.5 - std::max(star.magnitude(), -3.0)));
  const double reach = std::max(1.1 * std::pow(peak, 0.22), 1.5);
  const double pixel = 2 * kPi / view_.width;
  const Rgb colour = BlackBodyColour(star.temperature_k());
  for (int y = std::max(static_cast<int>(down - reach), 0); y < view_.height() && y < down + reach;
       ++y) {
    const double narrowing = std::sqrt(std::sin((y + 0.5) * pixel) * std::sin(down * pixel));
    const int half =
        static_cast<int>(std::min(1.6 * reach / (narrowing + 1e-9) + 1, view_.width / 2.0));
    for (int x = static_cast<int>(across) - half; x < static_cast<int>(across) + half; ++x) {
      const double sideways = 2 * std::sin((x + 0.5 - across) * pixel / 2) * narrowing / pixel;
      const double squared = sideways * sideways + (y + 0.5 - down) * (y + 0.5 - down);
      const double core = 1 / (1 + squared * 1.5);
      const auto value = static_cast<float>(peak * core * core * core *
                                            std::max(1 - squared / (reach * reach), 0.0));
      for (int c = 0; c < 3; ++c)
        light_[c].At((x + view_.width) % view_.width, y) += value * colour[c];
    }
  }
}

Image SkyPicture::Finish() const { return Develop(view_.pixels(), light_); }

}  // namespace farfield
