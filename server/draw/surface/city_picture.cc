#include "draw/surface/city_picture.h"

#include <algorithm>
#include <charconv>

#include "draw/canvas/canvas.h"
#include "draw/surface/tile_art.h"
#include "draw/surface/tile_sheet.h"
#include "generate/settlements/city.h"

namespace farfield {
namespace {

using surface::FloorDivide;
using surface::Point;
using surface::Rect;

// By ZoneKind.
constexpr std::array<uint32_t, surface::kZoneKindNames.size()> kKindColours = {
    0xf8d048, 0xf04868, 0x585068, 0x9058f0, 0x38e060,
    0x106838, 0x906040, 0x20b8f0, 0x2090e8, 0x1858c8};
constexpr uint32_t kUnheld = 0x808088;
constexpr uint32_t kInk = 0x181c28;

class Painter {
 public:
  // `east` brings the city to the picture's turn of the planet.
  Painter(const v1::Settlement& city, Zoning zoning, const PictureFrame& frame, int east,
          Image& image)
      : city_(city),
        zoning_(zoning),
        frame_(frame),
        east_(east),
        image_(image),
        area_{city.area().x() + east, city.area().y(), static_cast<int>(city.area().width()),
              static_cast<int>(city.area().height())} {}

  void PaintZones() {
    std::vector<Region> regions(1);
    std::vector<uint16_t> region_at(area_.size());
    const auto add = [&](const v1::SettlementPart& part, const Region& region) {
      for (const v1::Tile& tile : part.tiles()) {
        const Point at = Placed(tile);
        region_at[area_.Index(at.x, at.y)] = static_cast<uint16_t>(regions.size());
      }
      regions.push_back(region);
    };
    for (const v1::SettlementPart& part : city_.districts()) add(part, RegionOf(part));
    for (const v1::SettlementPart& part : city_.zones()) {
      if (zoning_ == Zoning::kKind) add(part, RegionOf(part));
    }
    const auto region_of = [&](int x, int y) {
      const auto tile = [&](int pixel) {
        return FloorDivide(pixel * frame_.tiles + frame_.tiles / 2, frame_.pixels);
      };
      const Point at{frame_.corner.x + tile(x), frame_.corner.y + tile(y)};
      return area_.Contains(at.x, at.y) ? region_at[area_.Index(at.x, at.y)] : 0;
    };
    const Point first = PixelOf({area_.x, area_.y});
    const Point last = PixelOf({area_.right(), area_.bottom()});
    const int rim = std::clamp(frame_.pixels * 2 / 3, 1, 5);
    Rect{first.x, first.y, last.x - first.x, last.y - first.y}.Intersect(Whole()).ForEach(
        [&](int x, int y) {
          const int here = region_of(x, y);
          if (here == 0) return;
          const Region& region = regions[here];
          bool frontier = false;
          for (const auto [dx, dy] : {Point{rim, 0}, {-rim, 0}, {0, rim}, {0, -rim}}) {
            frontier |= regions[region_of(x + dx, y + dy)].colour != region.colour;
          }
          // Grey does not muddy the colour, and in red the streets stand out from the grass.
          Rgba& under = image_.At(x, y);
          const auto grey = static_cast<uint8_t>(std::min(under[0] * 6 / 5, 255));
          under = {grey, grey, grey, 255};
          Blend(image_.At(x, y), art::Colour(region.colour, frontier ? 235 : region.opacity));
          if (frame_.pixels > 1 && (region_of(x + 1, y) != here || region_of(x, y + 1) != here)) {
            Blend(image_.At(x, y), art::Colour(kInk, 170));
          }
        });
  }

  // Where names would overlap, the first wins.
  void PaintNames() {
    if (frame_.tiles > 8) return;
    const Point centre = PixelOf({city_.x() + east_, city_.y()});
    for (const v1::SettlementPart& landmark : city_.landmarks()) {
      if (!landmark.gone() && frame_.tiles == 1) Mark(PixelOf(Placed(landmark.marker())));
    }
    if (frame_.pixels < 8) Label(centre, city_.name(), frame_.tiles > 1 ? 12 : 20, 0xffffff);
    if (frame_.pixels < 2) return;
    const int size = frame_.pixels < 4 ? 10 : frame_.pixels < 8 ? 12 : 15;
    const auto label = [&](const v1::SettlementPart& part, int below, const std::string& text,
                           int of_size, uint32_t colour) {
      const Point at = PixelOf(Placed(part.marker()));
      return Label({at.x, at.y + below}, text, of_size, colour);
    };
    for (const v1::SettlementPart& district : city_.districts()) {
      // It may step aside.
      for (const int below : {0, -2 * size, 2 * size}) {
        if (zoning_ == Zoning::kPlain ||
            !label(district, below, district.name(), size + 1, 0xffffff))
          continue;
        const v1::SettlementPart* faction = HolderOf(district);
        if (zoning_ == Zoning::kKind || faction) {
          label(district, below + size + 2,
                zoning_ == Zoning::kKind ? district.type() : faction->name(), size - 1, 0xd8dce8);
        }
        break;
      }
    }
    if (frame_.pixels < 4) return;
    for (const v1::SettlementPart& landmark : city_.landmarks()) {
      if (landmark.gone() || label(landmark, size + 2, landmark.name(), size - 1, 0xffe890))
        continue;
      label(landmark, -size - 2, landmark.name(), size - 1, 0xffe890);
    }
    for (const v1::SettlementPart& zone : city_.zones()) {
      if (zoning_ == Zoning::kKind) label(zone, 0, zone.name(), size - 1, 0xc8f8e0);
    }
  }

 private:
  struct Region {
    uint32_t colour = UINT32_MAX;
    uint8_t opacity = 0;
  };

  const v1::SettlementPart* HolderOf(const v1::SettlementPart& district) const {
    const auto found =
        std::ranges::find(city_.factions(), district.faction(), &v1::SettlementPart::id);
    return found == city_.factions().end() ? nullptr : &*found;
  }

  Region RegionOf(const v1::SettlementPart& part) const {
    if (zoning_ == Zoning::kKind) {
      const auto kind = std::ranges::find(surface::kZoneKindNames, part.type());
      return {kKindColours.at(kind - surface::kZoneKindNames.begin()), 120};
    }
    Region region{kUnheld, 135};
    if (const v1::SettlementPart* faction = HolderOf(part)) {
      const std::string& hex = faction->colour();
      std::from_chars(hex.data() + 1, hex.data() + hex.size(), region.colour, 16);
    }
    return region;
  }

  Rect Whole() const { return {0, 0, image_.width, image_.height}; }

  Point Placed(const v1::Tile& tile) const {
    return {area_.x + surface::Wrap(tile.x() - area_.x, frame_.planet_width), tile.y()};
  }

  // The middle of a tile.
  Point PixelOf(Point tile) const {
    const auto pixel = [&](int along) {
      return FloorDivide(along * frame_.pixels + frame_.pixels / 2, frame_.tiles);
    };
    return {pixel(tile.x - frame_.corner.x), pixel(tile.y - frame_.corner.y)};
  }

  // `draw` gets a canvas of the whole box, so what it draws is the same wherever the picture ends.
  template <typename Draw>
  void DrawIn(const Rect& box, const Draw& draw) {
    taken_.push_back(box);
    const Rect shown = box.Intersect(Whole());
    if (shown.Empty()) return;
    Image patch(box.width, box.height);
    shown.ForEach([&](int x, int y) { patch.At(x - box.x, y - box.y) = image_.At(x, y); });
    Canvas canvas(patch);
    draw(canvas);
    patch = canvas.ToImage();
    shown.ForEach([&](int x, int y) { image_.At(x, y) = patch.At(x - box.x, y - box.y); });
  }

  void Mark(Point at) {
    const int reach = frame_.pixels < 2 ? 2 : frame_.pixels < 4 ? 4 : 6;
    DrawIn(Rect::Around(at, reach), [&](Canvas& canvas) {
      const auto radius = static_cast<float>(reach);
      canvas.Dot({radius + 0.5F, radius + 0.5F}, radius, Colour::Hex(kInk));
      canvas.Dot({radius + 0.5F, radius + 0.5F}, radius * 0.72F, Colour::Hex(0xffe060));
    });
  }

  bool Label(Point at, const std::string& text, int size, uint32_t colour) {
    const auto points = static_cast<float>(size);
    const int reach = std::min(static_cast<int>(TextWidth(text, points) / 2) + 3, kLabelReach);
    const Rect box{at.x - reach, at.y - (size + 3) / 2, 2 * reach, size + 3};
    const auto overlaps = [&](const Rect& other) {
      return !box.Grown(-1).Intersect(other).Empty();
    };
    if (std::ranges::any_of(taken_, overlaps)) return false;
    DrawIn(box, [&](Canvas& canvas) {
      const CanvasPoint middle{static_cast<float>(reach), points};
      canvas.Shade(middle, middle, [](float, float, Colour& pixel) {
        pixel = Blend(pixel, Colour::Hex(kInk), 0.72F);
      });
      canvas.Text({middle.x, points - 1}, text,
                  {.size = points, .colour = Colour::Hex(colour), .max_width = 2 * middle.x - 3});
    });
    return true;
  }

  const v1::Settlement& city_;
  Zoning zoning_;
  const PictureFrame& frame_;
  int east_;
  Image& image_;
  Rect area_;
  // By markers and names, in pixels.
  std::vector<Rect> taken_;
};

}  // namespace

void PaintCity(const v1::Settlement& city, Zoning zoning, const PictureFrame& frame, Image& image) {
  const int reach = static_cast<int>(city.area().width()) + kLabelReach * frame.tiles;
  const int west = frame.corner.x - reach;
  const int end = frame.corner.x + image.width * frame.tiles / frame.pixels + reach;
  for (int x = west + surface::Wrap(city.x() - west, frame.planet_width); x < end;
       x += frame.planet_width) {
    Painter painter(city, zoning, frame, x - city.x(), image);
    if (zoning != Zoning::kPlain) painter.PaintZones();
    painter.PaintNames();
  }
}

}  // namespace farfield
