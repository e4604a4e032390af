#include "draw/globe/portrait.h"

#include <cmath>

namespace farfield {
namespace {

// Of the picture's half width, which leaves room for the air.
constexpr float kDisc = 0.94F;
// Small pictures are drawn this much finer, and then averaged.
constexpr int kFinestSide = 1024;
constexpr int kRowsAtOnce = 16;
constexpr std::array<float, 3> kLight = {-0.46F, 0.4F, 0.79F};
// Real mountains would hardly show.
constexpr float kSteepening = 95;

class Portraitist {
 public:
  Portraitist(const PortraitSource& source, const LatLon& middle, int side,
              std::optional<Colour> sky)
      : side_(side), sky_(sky), points_(static_cast<size_t>(side) * side) {
    const Vec3 out = DirectionOf(middle);
    const Vec3 east = DirectionOf(LatLon{0, middle.longitude + 90});
    const Vec3 north = DirectionOf(LatLon{middle.latitude + 90, middle.longitude});
    for (int top = 0; top < side; top += kRowsAtOnce) {
      std::vector<Vec3> directions;
      for (int y = top; y < std::min(top + kRowsAtOnce, side); ++y) {
        for (int x = 0; x < side; ++x) {
          // What lies outside repeats the rim.
          const double scale = 1 / std::max<double>(1, std::hypot(Across(x), Across(y)));
          const double u = Across(x) * scale, v = -Across(y) * scale;
          const double w = std::sqrt(std::max(0.0, 1 - u * u - v * v));
          Vec3& direction = directions.emplace_back();
          for (int axis = 0; axis < 3; ++axis)
            direction[axis] = east[axis] * u + north[axis] * v + out[axis] * w;
        }
      }
      std::ranges::copy(source(directions), &points_[static_cast<size_t>(top) * side]);
    }
  }

  Colour At(int x, int y) const {
    const float u = Across(x), v = -Across(y);
    const float out = std::hypot(u, v);
    const float w = std::sqrt(std::max(0.F, 1 - out * out));
    const float facing = u * kLight[0] + v * kLight[1] + w * kLight[2];
    const float day = Ease(-0.45F, 0.55F, facing);
    if (out >= 1)
      return sky_ ? *sky_ * (day * 0.8F * std::exp((1 - out) * 60) * Ease(1.06F, 1.03F, out))
                  : Colour();
    const auto height = [&](int dx, int dy) { return PointAt(x + dx, y + dy).height; };
    const float rise = (height(1, 0) - height(-1, 0) + height(0, 1) - height(0, -1)) *
                       static_cast<float>(side_) / 8 * w;
    const float slope = rise * kSteepening * std::pow(400.F / static_cast<float>(side_), 0.25F);
    const PortraitPoint& point = PointAt(x, y);
    const float light = (0.1F + 0.97F * std::pow(Saturate(facing * 0.85F + 0.15F), 0.62F)) *
                        (1 + 0.5F * slope / std::sqrt(1 + slope * slope));
    const Colour ground =
        Colour::Hex(point.colour[0] << 16 | point.colour[1] << 8 | point.colour[2]) *
        (point.shines ? 1 : light);
    return sky_ ? Blend(ground, *sky_ * day, 0.75F * std::pow(1 - w, 3.F)) : ground;
  }

 private:
  float Across(int pixel) const {
    return (static_cast<float>(2 * pixel + 1) / static_cast<float>(side_) - 1) / kDisc;
  }
  const PortraitPoint& PointAt(int x, int y) const {
    return points_[static_cast<size_t>(std::clamp(y, 0, side_ - 1)) * side_ +
                   std::clamp(x, 0, side_ - 1)];
  }

  int side_;
  std::optional<Colour> sky_;
  std::vector<PortraitPoint> points_;
};

}  // namespace

Image DrawPortrait(const PortraitSource& source, const LatLon& middle, int side,
                   std::optional<Colour> sky) {
  const int fine = side <= kFinestSide ? 2 : 1;
  const Portraitist portraitist(source, middle, side * fine, sky);
  Image image(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      Colour sum;
      for (int part = 0; part < fine * fine; ++part)
        sum = sum + portraitist.At(x * fine + part % fine, y * fine + part / fine);
      const auto byte = [&](float value) {
        return static_cast<uint8_t>(255 * Saturate(value / static_cast<float>(fine * fine)));
      };
      image.At(x, y) = {byte(sum.r), byte(sum.g), byte(sum.b), 255};
    }
  }
  return image;
}

}  // namespace farfield
