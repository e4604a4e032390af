#include <algorithm>
#include <cmath>

#include "core/hash.h"
#include "core/portable_math.h"
#include "draw/surface/tile_art.h"

namespace farfield::art {
namespace {

using surface::Ground;
using surface::Point;
using surface::Wrap;

enum class Edge { kSoft, kTufted, kLedge, kCliff, kShore };

struct Style {
  uint32_t base;
  uint32_t light;
  uint32_t dark;
  uint32_t outline;
  // The bright line at a shore, or the face of a cliff or ledge.
  uint32_t rim;
  Edge edge;
  // A small mark that is strewn over it, in rows: + is light and - is dark.
  std::array<std::string_view, 3> mark;
  int specks;
};

// By Ground.
constexpr std::array<Style, kGrounds> kStyles = {{
    {0x4890e0, 0x78b8f0, 0x4080d4, 0x3868a8, 0xe8f8ff, Edge::kShore, {" ++  ", "+--++"}, 0},
    {0xecd898, 0xf8ecb8, 0xdcc080, 0xd0b070, 0, Edge::kSoft, {" ++  ", "+--+ ", "   --"}, 5},
    {0x78c860, 0x98dc78, 0x58b050, 0x489848, 0, Edge::kTufted, {"+   +", "- + -", " --- "}, 4},
    {0xc89860, 0xdcb078, 0xb08050, 0xb88854, 0, Edge::kSoft, {"++ ", "---"}, 8},
    {0xa49890,
     0xc0b4a8,
     0x887c78,
     0x4c4444,
     0x746868,
     Edge::kCliff,
     {"+++  ", "---+ ", "   --"},
     6},
    {0xf0f6fc,
     0xffffff,
     0xd4e2f4,
     0xa8c0e0,
     0xc8d8f0,
     Edge::kLedge,
     {" +++ ", "-   -", " --- "},
     3},
    {0xb0e0f0, 0xe4f8ff, 0x98d0ec, 0x80b8e0, 0, Edge::kSoft, {"  + +", " + + ", "+ -  "}, 1},
    {0xb0acac, 0xc8c4c0, 0x989498, 0x88848c, 0, Edge::kSoft, {" -- ", "-  +", " ++ "}, 9},
    {0x585460, 0x6c6874, 0x44404c, 0x383440, 0, Edge::kSoft, {"--+  ", "  --+", " -  -"}, 7},
    {0xe05420,
     0xf89830,
     0xa83018,
     0x401c20,
     0xffe070,
     Edge::kShore,
     {" +++  ", "+----+", " ++-- "},
     4},
}};

// Marks keep off the picture's edge, so that any two variants join.
Image Texture(Ground ground, int variant) {
  const Style& style = kStyles[static_cast<int>(ground)];
  Image texture(kSize, kSize, Colour(style.base));
  const uint32_t key = static_cast<uint32_t>(ground) * 16 + variant;
  for (int n = 0; n < style.specks; ++n) {
    const uint32_t bits = Mix(n + 1, key * 0x9e3779b9);
    texture.At(bits % kSize, bits / kSize % kSize) = Colour(n % 2 ? style.light : style.dark);
  }
  static constexpr std::array<std::array<Point, 2>, kGroundVariants + 1> kPlaces = {
      {{{{}, {}}}, {{{2, 3}, {9, 11}}}, {{{8, 5}, {}}}, {{{3, 9}, {}}}}};
  for (const Point& place : kPlaces[variant]) {
    if (place == Point{}) continue;
    for (int y = 0; y < std::ssize(style.mark); ++y) {
      for (int x = 0; x < std::ssize(style.mark[y]); ++x) {
        if (style.mark[y][x] == ' ') continue;
        texture.At(place.x + x, place.y + y) =
            Colour(style.mark[y][x] == '+' ? style.light : style.dark);
      }
    }
  }
  return texture;
}

// The part of a picture that a ground takes. Along each side it depends only on that side's two
// corners, so pictures join. Land reaches past the middle, to hide the edge of what lies under it.
class Shape {
 public:
  Shape(int corners, Edge edge) : corners_(corners), edge_(edge), has_(area_.size()) {
    area_.ForEach([&](int x, int y) { has_[area_.Index(x, y)] = Takes(x, y); });
  }

  bool Has(int x, int y) const { return has_[area_.Index(x, y)]; }

  // To the nearest pixel on the other side of the outline, up to 5.
  double Depth(int x, int y) const {
    const bool inside = Has(x, y);
    int nearest = 25;
    surface::Rect::Around({}, 4).ForEach([&](int dx, int dy) {
      const int distance = dx * dx + dy * dy;
      if (distance < nearest && Has(x + dx, y + dy) != inside) nearest = distance;
    });
    return std::sqrt(nearest);
  }

 private:
  bool Takes(int x, int y) const {
    const auto ease = [](int pixel) {
      const double t = std::clamp((pixel + 0.5) / kSize, 0.0, 1.0);
      return t * 0.7 + t * t * (3 - 2 * t) * 0.3;
    };
    const auto along = [&](int west, int east) {
      return (corners_ & west ? 1 - ease(x) : 0) + (corners_ & east ? ease(x) : 0);
    };
    const double share =
        along(kNorthWest, kNorthEast) * (1 - ease(y)) + along(kSouthWest, kSouthEast) * ease(y);
    const double turn = 2 * kPi / kSize;
    double wobble = (Sin(x * turn + 1) + Sin(y * turn + 2)) * 0.02;
    if (edge_ == Edge::kTufted) wobble += (Wrap(x, 4) < 2) != (Wrap(y, 4) < 2) ? 0.05 : -0.05;
    if (edge_ == Edge::kCliff) wobble += (Sin(x * turn * 3) + Sin(y * turn * 2)) * 0.03;
    return share + wobble > (edge_ == Edge::kShore ? 0.46 : 0.36);
  }

  int corners_;
  Edge edge_;
  surface::Rect area_ = Canvas::kWhole.Grown(6);
  std::vector<uint8_t> has_;
};

Rgba Inside(const Style& style, const Shape& shape, int x, int y, const Rgba& texture) {
  const double depth = shape.Depth(x, y);
  switch (style.edge) {
    case Edge::kShore:
      if (depth < 1.2) return Colour(style.rim);
      if (depth < 3.1 || (depth < 4.2 && (x + y) % 2 == 0)) return Colour(style.light);
      break;
    case Edge::kCliff:
      if (depth < 1.2) return Colour(style.outline);
      if (!shape.Has(x, y + 5)) return Colour((x + y / 3) % 4 == 0 ? style.outline : style.rim);
      if (!shape.Has(x + 2, y)) return Colour(style.dark);
      if (depth < 2.3 || !shape.Has(x, y + 6)) return Colour(style.light);
      break;
    case Edge::kLedge:
      if (depth < 1.2) return Colour(shape.Has(x, y + 1) ? style.rim : style.outline);
      if (!shape.Has(x, y + 3)) return Colour(style.rim);
      break;
    case Edge::kTufted:
      if (depth < 1.2) return Colour(shape.Has(x, y + 1) ? style.dark : style.outline);
      break;
    case Edge::kSoft:
      if (depth < 1.2) return Colour(style.outline, (x + y) % 2 == 0 ? 255 : 130);
      break;
  }
  return texture;
}

// Shadows and damp, which tint whatever ground is underneath.
Rgba Outside(const Style& style, const Shape& shape, int x, int y) {
  if (style.edge == Edge::kShore) {
    if (shape.Depth(x, y) < 1.2) return Colour(style.outline, 130);
    if (shape.Has(x, y + 2) || shape.Depth(x, y) < 1.5) return Colour(0x402810, 50);
  } else if (style.edge != Edge::kSoft && shape.Has(x, y - (style.edge == Edge::kCliff ? 2 : 1))) {
    return style.edge == Edge::kCliff ? kShadow : Colour(0x102030, 30);
  }
  return {};
}

}  // namespace

void DrawGrounds(Image& sheet) {
  for (int ground = 0; ground < kGrounds; ++ground) {
    const Style& style = kStyles[ground];
    const Image plain = Texture(static_cast<Ground>(ground), 0);
    for (int corners = 1; corners < kSheetColumns; ++corners) {
      const Canvas canvas(sheet, kGroundRows + ground, corners);
      const Shape shape(corners, style.edge);
      Canvas::kWhole.ForEach([&](int x, int y) {
        canvas.Put(x, y,
                   shape.Has(x, y) ? Inside(style, shape, x, y, plain.At(x, y))
                                   : Outside(style, shape, x, y));
      });
    }
    for (int variant = 0; variant < kGroundVariants; ++variant) {
      const Canvas canvas(sheet, kVariantRows, ground * kGroundVariants + variant);
      const Image texture = Texture(static_cast<Ground>(ground), variant + 1);
      Canvas::kWhole.ForEach([&](int x, int y) { canvas.Put(x, y, texture.At(x, y)); });
    }
  }
}

}  // namespace farfield::art
