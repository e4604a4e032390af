#include "draw/surface/relief_map.h"

#include <algorithm>
#include <cmath>

#include "generate/planet/paint.h"

namespace farfield {
namespace {

using surface::Colouring;
using surface::Cover;
using surface::Ground;
using surface::Overview;
using surface::OverviewPixel;
using surface::Paint;
using surface::PaintOf;

// From -1 in full shade to 1 in full light.
float Light(const Overview& overview, int x, int y) {
  const auto height = [&](int dx, int dy) { return overview.At(x + dx, y + dy).height; };
  const float rise = height(1, 0) - height(-1, 0) + height(0, 1) - height(0, -1);
  // Slopes average out over a wide pixel, so they are steepened to match.
  const float slope = rise * 0.17F / std::pow(static_cast<float>(overview.step), 0.72F);
  return slope / std::sqrt(1 + slope * slope);
}

void DrawMarker(const Overview::Marker& marker, int step, Image& image) {
  const int size = static_cast<int>(marker.kind) - (step > 8) - (step > 16);
  // From farthest away, markers would hide the land.
  if (size < 0 || step > 32) return;
  const int fill = (size + 1) / 2;
  const surface::Rect frame{0, 0, image.width, image.height};
  surface::Rect::Around(marker.at, fill + 1).Intersect(frame).ForEach([&](int x, int y) {
    const int across = std::abs(x - marker.at.x);
    const int down = std::abs(y - marker.at.y);
    if (across + down > 2 * fill + 1) return;
    const bool rim = std::max(across, down) > fill;
    image.At(x, y) = Paint(rim ? 0x502828 : marker.large ? 0xf85040 : 0xfff0d0).Pixel();
  });
}

}  // namespace

Image DrawReliefMap(const Overview& overview) {
  Image image(overview.columns, overview.rows);
  const auto step = static_cast<float>(overview.step);
  const Colouring& colouring = overview.colouring;
  const Paint river =
      colouring.character
          ? PaintOf(colouring.character->biomes[surface::Character::kFreshWater].colour)
      : colouring.liquid == Ground::kLava ? 0xf87820
                                          : 0x4898d8;
  surface::Rect{0, 0, image.width, image.height}.ForEach([&](int x, int y) {
    const OverviewPixel& at = overview.At(x, y);
    const bool liquid = at.ground == Ground::kWater || at.ground == Ground::kLava;
    const bool frozen =
        colouring.character ? at.biome == surface::Character::kSeaIce : at.ground == Ground::kIce;
    const bool sea = at.height < 0 && (liquid || frozen);
    Paint paint = PaintOf(colouring, at, overview.step > 4);
    const float light = Light(overview, x, y) * (sea ? 0.3F : liquid ? 0 : 1);
    paint =
        light > 0 ? paint.Towards(0xfffae8, light * 0.5F) : paint.Towards(0x181c38, -light * 0.7F);
    // Thin lines are drawn bolder than they are, or they would fade away.
    if (!liquid) paint = paint.Towards(river, at.river * (0.9F + step * 0.2F));
    if (at.cover != Cover::kBuilding) {
      paint = paint.Towards(0xf4e4b8, at.road * (0.9F + std::min(step, 16.F) * 0.45F));
    }
    image.At(x, y) = paint.Pixel();
  });
  for (const Overview::Marker& marker : overview.markers) DrawMarker(marker, overview.step, image);
  return image;
}

}  // namespace farfield
