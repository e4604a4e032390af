#include "draw/canvas/blots.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "core/hash.h"
#include "core/meter.h"

namespace farfield {
namespace {

// Calls `visit(x, y, dx, dy)` for the pixels within `reach` of a point.
void ForEachNear(CanvasPoint centre, CanvasPoint reach, int width, int height, const auto& visit) {
  const auto limit = [](float value, int size) {
    return static_cast<int>(std::clamp(value, 0.0F, static_cast<float>(size)));
  };
  Meter::Check();
  const int right = limit(centre.x + reach.x + 1, width);
  const int bottom = limit(centre.y + reach.y + 1, height);
  for (int y = limit(centre.y - reach.y, height); y < bottom; ++y) {
    for (int x = limit(centre.x - reach.x, width); x < right; ++x)
      visit(x, y, static_cast<float>(x) + 0.5F - centre.x, static_cast<float>(y) + 0.5F - centre.y);
  }
}

// How many pixels inside its edge a point is.
float Inside(const Blot& blot, float dx, float dy) {
  return blot.square ? std::min(blot.reach.x - std::abs(dx), blot.reach.y - std::abs(dy))
                     : blot.reach.x - std::hypot(dx, dy);
}

std::vector<const Blot*> BottomFirst(std::span<const Blot> blots) {
  std::vector<const Blot*> sorted;
  sorted.reserve(blots.size());
  for (const Blot& blot : blots) sorted.push_back(&blot);
  std::ranges::sort(sorted, {}, [](const Blot* blot) {
    return std::tuple(-blot->reach.x * blot->reach.y, blot->count, blot->owner, blot->centre.x,
                      blot->centre.y);
  });
  return sorted;
}

Rgba Packed(const Colour& colour, float opacity) {
  const auto byte = [](float value) {
    return static_cast<uint8_t>(std::lrint(255 * Saturate(value)));
  };
  return {byte(colour.r), byte(colour.g), byte(colour.b), byte(opacity)};
}

void PaintOver(const Colour& colour, float opacity, Rgba& pixel) {
  const float under = static_cast<float>(pixel[3]) / 255 * (1 - opacity);
  const Colour before = Colour::Hex(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
  pixel = Packed((colour * opacity + before * under) * (1 / (opacity + under)), opacity + under);
}

Image PaintRimmed(std::span<const Blot> blots, int width, int height, const auto& colour_of) {
  Image image(width, height, {0, 0, 0, 0});
  for (const Blot* blot : BottomFirst(blots)) {
    const Colour colour = colour_of(*blot);
    // A small one is solid, and a wide one lets the map show through inside its rim.
    const float fill = 1 - 0.65F * Ease(4, 12, std::min(blot->reach.x, blot->reach.y));
    ForEachNear(blot->centre, {blot->reach.x + 2, blot->reach.y + 2}, width, height,
                [&](int x, int y, float dx, float dy) {
                  const float inside = Inside(*blot, dx, dy);
                  if (inside <= -1.5F) return;
                  if (inside < 0.5F)
                    PaintOver({}, 0.45F * Saturate(inside + 1.5F) + 1e-3F, image.At(x, y));
                  // What lies under it would muddy its colour.
                  if (inside >= 0.5F) image.At(x, y) = {0, 0, 0, 0};
                  if (inside > -0.5F)
                    PaintOver(colour,
                              Saturate(inside + 0.5F) * std::max(fill, Saturate(2.5F - inside)),
                              image.At(x, y));
                });
  }
  return image;
}

}  // namespace

Colour ColourOfOwner(std::string_view owner) {
  const uint64_t hash = Hash(Hash(0, "owner's colour"), owner);
  const auto hue = static_cast<float>(6 * UnitInterval(hash));
  const float pale = 0.12F + 0.11F * static_cast<float>(hash & 3);
  const auto part = [&](float peak) {
    return 1 - (1 - pale) * Saturate(std::abs(std::remainder(hue - peak, 6.0F)) - 1);
  };
  return {part(0), 0.92F * part(2), part(4)};
}

std::vector<const Blot*> TopBlots(std::span<const Blot> blots, int width, int height) {
  std::vector<const Blot*> top(static_cast<size_t>(width) * height);
  for (const Blot* blot : BottomFirst(blots)) {
    ForEachNear(blot->centre, blot->reach, width, height, [&](int x, int y, float dx, float dy) {
      if (Inside(*blot, dx, dy) > 0) top[static_cast<size_t>(y) * width + x] = blot;
    });
  }
  return top;
}

Image PaintOwners(std::span<const Blot> blots, int width, int height) {
  return PaintRimmed(blots, width, height,
                     [](const Blot& blot) { return ColourOfOwner(blot.owner); });
}

Image PaintDots(std::span<const Blot> blots, const Colour& colour, int width, int height) {
  return PaintRimmed(blots, width, height, [&](const Blot& /*blot*/) { return colour; });
}

Image PaintHeat(std::span<const Blot> blots, int width, int height) {
  std::vector<float> heat(static_cast<size_t>(width) * height);
  for (const Blot& blot : blots) {
    ForEachNear(blot.centre, blot.reach, width, height, [&](int x, int y, float dx, float dy) {
      const float near = Saturate(1 - (dx * dx + dy * dy) / (blot.reach.x * blot.reach.x));
      heat[static_cast<size_t>(y) * width + x] +=
          static_cast<float>(blot.count) * near * near * near;
    });
  }
  // From one edit to ten thousand.
  constexpr std::array kRamp = {Colour::Hex(0x7a3cf0), Colour::Hex(0xe83c9c), Colour::Hex(0xff7a30),
                                Colour::Hex(0xffd840), Colour::Hex(0xfffff0)};
  Image image(width, height, {0, 0, 0, 0});
  for (size_t i = 0; i < heat.size(); ++i) {
    if (heat[i] <= 0) continue;
    const float at = std::clamp(std::log10(heat[i]), 0.0F, 3.999F);
    const auto below = static_cast<size_t>(at);
    image.pixels[i] = Packed(Blend(kRamp[below], kRamp[below + 1], at - static_cast<float>(below)),
                             0.92F * std::sqrt(Saturate(1.5F * heat[i])));
  }
  return image;
}

}  // namespace farfield
