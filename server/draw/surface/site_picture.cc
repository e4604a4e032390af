#include "draw/surface/site_picture.h"

#include <algorithm>
#include <optional>

#include "core/hash.h"
#include "core/meter.h"
#include "draw/canvas/blots.h"
#include "wire/sites.h"

namespace farfield {
namespace {

// Dots along a tile, as the built-in tile sheet has.
constexpr int kDots = 16;

constexpr std::array kRoofs = {Colour::Hex(0xb8c0cc), Colour::Hex(0x6c88a8), Colour::Hex(0xb0785c),
                               Colour::Hex(0x70a098), Colour::Hex(0xc8b484), Colour::Hex(0x8c80a4),
                               Colour::Hex(0x808890), Colour::Hex(0xa86468)};
constexpr Colour kOutline = Colour::Hex(0x282c38);
constexpr Colour kApron = Colour::Hex(0xa8a49c);
constexpr Colour kGlass = Colour::Hex(0x9cd8f0);
constexpr Colour kNobodys = Colour::Hex(0xe0e0d8);

struct Dab {
  Colour colour;
  float opacity = 1;
};

// One object's look, dot by dot from its north-west corner.
class SiteArt {
 public:
  explicit SiteArt(const v1::Object& object)
      : width_(static_cast<int>(object.site().width()) * kDots),
        height_(static_cast<int>(object.site().height()) * kDots),
        facing_(object.site().facing()),
        takes_room_(!object.site().takes_no_room()),
        seed_(Hash(0, object.kind())),
        roof_(kRoofs[seed_ % kRoofs.size()]),
        trim_(object.owner().empty() ? kNobodys : ColourOfOwner(object.owner())) {}

  // `step` is how many dots a pixel spans.
  Dab At(int x, int y, int step) const {
    const int edge = std::min({x, y, width_ - 1 - x, height_ - 1 - y});
    if (!takes_room_)
      return width_ * height_ == kDots * kDots && step < kDots / 2 ? Crate(x, y)
                                                                   : Zone(x, y, edge, step);
    if (step >= kDots / 4) return {edge < step ? trim_ : roof_};
    return Building(x, y);
  }

 private:
  Dab Zone(int x, int y, int edge, int step) const {
    const bool corner = std::min(x, width_ - 1 - x) < 5 && std::min(y, height_ - 1 - y) < 5;
    if (step >= kDots / 4) return {trim_, edge < step ? 0.9F : 0.16F};
    if (corner) return {edge == 0 ? kOutline : trim_};
    if (edge < 3 && (x + y) / 8 % 2 == 0) return edge < 2 ? Dab{trim_} : Dab{kOutline, 0.6F};
    return {trim_, edge < 2 ? 0.45F : 0.12F};
  }

  Dab Crate(int x, int y) const {
    if (x < 3 || y < 3 || x > 12 || y > 12)
      return {{}, x > 3 && y > 3 && x < 15 && y < 15 ? 0.3F : 0};
    if (x == 3 || y == 3 || x == 12 || y == 12) return {kOutline};
    return {(x == 7 || x == 8 ? trim_ : roof_) * (y > 8 ? 0.7F : 1.05F)};
  }

  // It is seen from the south and above, with a step on the side that it faces.
  Dab Building(int x, int y) const {
    const int step = std::min(width_, height_) > kDots ? 5 : 3;
    const int left = facing_ == "west" ? step : 1;
    const int top = facing_ == "north" ? step : 1;
    const int right = width_ - 1 - (facing_ == "east" ? step : 2);
    const int bottom = height_ - 1 - (facing_ == "south" ? step : 2);
    const int eaves = bottom - (height_ > kDots ? 11 : 5);
    const bool upright = facing_ == "north" || facing_ == "south";
    const int from_door =
        upright ? std::abs(2 * x - left - right) / 2 : std::abs(2 * y - top - eaves) / 2;
    const int door = step - 1;
    if (x < left || x > right || y < top || y > bottom) {
      const bool before_door = facing_ == "north"   ? y < top
                               : facing_ == "south" ? y > bottom
                               : facing_ == "west"  ? x < left
                                                    : x > right;
      if (before_door && from_door <= door)
        return {from_door == door ? kOutline : trim_ * ((upright ? y : x) % 2 == 0 ? 1 : 0.8F)};
      const bool shaded = x > left + 1 && y > top + 1 && x <= right + 2 && y <= bottom + 2;
      return {kApron * (shaded ? 0.62F : 1)};
    }
    if (x == left || x == right || y == top || y == bottom || y == eaves) return {kOutline};
    if (y < eaves) return {Roof(x - left, y - top, right - left, eaves - top)};
    if (facing_ == "south" && from_door <= door && y > eaves + 1)
      return {from_door == door || y == eaves + 2 ? trim_ : kOutline};
    // Windows are spaced from the middle, so that they balance.
    const int along = std::abs(2 * x - left - right) / 2;
    const bool window = (along + 3) % 10 < 6 &&
                        along / 10 * 10 + (along % 10 > 6 ? 14 : 4) < (right - left) / 2 &&
                        (facing_ != "south" || along > 6) && y > eaves + 2 && y < bottom - 3;
    if (window) return {kGlass * (y == eaves + 3 ? 0.65F : 1)};
    return {Blend(roof_, kNobodys, 0.55F) * (y == eaves + 1    ? 0.55F
                                             : y >= bottom - 1 ? 0.66F
                                                               : 0.82F)};
  }

  // Within its outline, which is at 0 and at the other two.
  Colour Roof(int x, int y, int right, int bottom) const {
    const int edge = std::min({x, y, right - x, bottom - y});
    if (edge <= (std::min(right, bottom) > kDots ? 2 : 1))
      return trim_ * (x == edge || y == edge ? 1 : 0.78F);
    if (x == 3 || y == 3) return roof_ * 0.78F;
    // Panels, of which some have a skylight or a vent.
    const int columns = std::max((right - 6) / 14, 1);
    const int rows = std::max((bottom - 6) / 12, 1);
    const int column = (x - 3) * columns / (right - 5);
    const int row = (y - 3) * rows / (bottom - 5);
    const int u = x - 3 - (column * (right - 5) + columns - 1) / columns;
    const int v = y - 3 - (row * (bottom - 5) + rows - 1) / rows;
    if (std::min(right, bottom) <= kDots) return roof_;
    if (u == 0 || v == 0) return roof_ * 0.88F;
    const uint64_t fitting = Hash(seed_, column, row) % 5;
    if (fitting < 2 && u >= 4 && u <= 11 && v >= 3 && v <= 9) {
      if (u == 11 || v == 9) return roof_ * 0.7F;
      if (u == 4 || u == 10 || v == 3 || v == 8) return roof_ * 1.18F;
      return fitting == 0 ? kGlass * (u + v == 11 ? 1.1F : 0.8F)
                          : roof_ * (v % 2 == 0 ? 0.45F : 0.85F);
    }
    return roof_;
  }

  const int width_;
  const int height_;
  const std::string_view facing_;
  const bool takes_room_;
  const uint64_t seed_;
  const Colour roof_;
  const Colour trim_;
};

// A faceted stone on most tiles, each of its own size.
struct CairnArt {
  Dab At(int x, int y, int step) const {
    if (step >= kDots / 2) return {colour};
    const uint64_t bits = Hash(seed, x / kDots, y / kDots);
    if (tiles > 2 && bits % 4 == 0) return {colour * 0.5F, 0.25F};
    const int reach = tiles == 1 ? 14 : 10 + static_cast<int>(bits >> 8 & 3) * 2;
    const int east = 2 * (x % kDots) - kDots + 1;
    const int south = 2 * (y % kDots) - kDots + 1;
    const int out = std::abs(east) + (south < 0 ? -south : 3 * south / 2);
    if (out > reach + 2) return {colour * 0.5F, tiles > 1 ? 0.25F : 0};
    if (out > reach - 1) return {kOutline};
    return {south > 1  ? colour * (east < 0 ? 0.8F : 0.6F)
            : east < 0 ? Blend(colour, kNobodys, 0.45F)
                       : colour};
  }

  Colour colour;
  uint64_t seed;
  uint32_t tiles;
};

// With its west edge at this tile from the picture's.
void PaintSiteAt(const v1::Area& site, const auto& art, int west, const PictureFrame& frame,
                 Image& image) {
  const int north = site.y() - frame.corner.y;
  const auto first = [&](int tile) {
    return surface::FloorDivide(tile * frame.pixels, frame.tiles);
  };
  // However small it is, it takes a pixel.
  const auto count = [&](int tile, uint32_t tiles) {
    return std::max(first(tile + static_cast<int>(tiles)) - first(tile), 1);
  };
  const surface::Rect rect{first(west), first(north), count(west, site.width()),
                           count(north, site.height())};
  const int step = std::max(kDots * frame.tiles / frame.pixels, 1);
  const auto dot = [&](int64_t pixel, int pixels, uint32_t tiles) {
    return static_cast<int>((2 * pixel + 1) * tiles * kDots / (2 * int64_t{pixels}));
  };
  rect.Intersect({0, 0, image.width, image.height}).ForEach([&](int x, int y) {
    const auto [colour, opacity] = art.At(dot(x - rect.x, rect.width, site.width()),
                                          dot(y - rect.y, rect.height, site.height()), step);
    Rgba& pixel = image.At(x, y);
    const std::array parts = {colour.r, colour.g, colour.b};
    for (int c = 0; c < 3; ++c)
      pixel[c] = static_cast<uint8_t>(static_cast<float>(pixel[c]) * (1 - opacity) +
                                      255 * Saturate(parts[c]) * opacity);
  });
}

void PaintSite(const v1::Object& object, const auto& art, const PictureFrame& frame, Image& image) {
  Meter::Check();
  const v1::Area area = AreaOf(object);
  const int tiles_across = (image.width * frame.tiles + frame.pixels - 1) / frame.pixels;
  for (int west = surface::Wrap(area.x() - frame.corner.x, frame.planet_width) - frame.planet_width;
       west < tiles_across; west += frame.planet_width)
    PaintSiteAt(area, art, west, frame, image);
}

}  // namespace

void PaintSites(std::span<const v1::Object> objects, const PictureFrame& frame, Image& image) {
  // Wide zones lie lowest, then buildings, then what has been dropped.
  std::vector<const v1::Object*> sorted;
  for (const v1::Object& object : objects) sorted.push_back(&object);
  std::ranges::stable_sort(sorted, {}, [](const v1::Object* object) {
    const int64_t tiles = int64_t{object->site().width()} * object->site().height();
    return !object->site().takes_no_room() ? 0 : tiles == 1 ? 1 : -tiles;
  });
  for (const v1::Object* object : sorted) PaintSite(*object, SiteArt(*object), frame, image);
}

void PaintGroundSite(const v1::Object& site, uint32_t colour, const PictureFrame& frame,
                     Image& image) {
  PaintSite(site, CairnArt{Colour::Hex(colour), Hash(0, site.id()), AreaOf(site).width()}, frame,
            image);
}

}  // namespace farfield
