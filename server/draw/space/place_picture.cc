#include "draw/space/place_picture.h"

#include <algorithm>
#include <cmath>

namespace farfield {
namespace {

// From cold to hot, all dark enough for the points to stand out.
constexpr auto kHeatColours = std::to_array<Rgba>(
    {{8, 10, 24, 255}, {22, 30, 72, 255}, {74, 42, 112, 255}, {168, 62, 92, 255}});
constexpr Rgba kPointColour = {255, 236, 170, 255};

Rgba Mixed(Rgba under, const Rgba& over, double share) {
  for (int i = 0; i < 3; ++i)
    under[i] = static_cast<uint8_t>(std::lround(under[i] + (over[i] - under[i]) * share));
  return under;
}

Rgba HeatColour(double heat) {
  const double along = heat * (kHeatColours.size() - 1);
  const size_t below = std::min(static_cast<size_t>(along), kHeatColours.size() - 2);
  return Mixed(kHeatColours[below], kHeatColours[below + 1], along - static_cast<double>(below));
}

}  // namespace

Image DrawPlacement(const Heatmap& heatmap, std::span<const PlacedPoint> points, int side) {
  const auto pixels = [&](double half) {
    return std::max(static_cast<int>(std::lround(half * side)), 1);
  };
  Image image(pixels(heatmap.half_width()), pixels(heatmap.half_height()));
  const double scale = side / 2.0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      image.At(x, y) =
          HeatColour(heatmap.At(static_cast<float>((x + 0.5 - image.width / 2.0) / scale),
                                static_cast<float>((image.height / 2.0 - y - 0.5) / scale)));
    }
  }
  // More points are drawn smaller, so that they stay apart.
  const double radius = std::clamp(0.09 * side / std::sqrt(static_cast<double>(points.size()) + 1),
                                   0.5, side / 200.0 + 0.5);
  for (const PlacedPoint& point : points) {
    const double across = image.width / 2.0 + point.x * scale;
    const double down = image.height / 2.0 - point.y * scale;
    for (int y = std::max(static_cast<int>(down - radius - 1), 0);
         y < image.height && y < down + radius + 1; ++y) {
      for (int x = std::max(static_cast<int>(across - radius - 1), 0);
           x < image.width && x < across + radius + 1; ++x) {
        const double cover = radius + 0.5 - std::hypot(x + 0.5 - across, y + 0.5 - down);
        image.At(x, y) = Mixed(image.At(x, y), kPointColour, std::clamp(cover, 0.0, 1.0));
      }
    }
  }
  return image;
}

}  // namespace farfield
