#include "maps/tally_layers.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "draw/canvas/blots.h"
#include "edits/limits.h"
#include "generate/planet/planet.h"
#include "store/tallies.h"
#include "wire/sites.h"

namespace farfield {
namespace {

// In pixels: the least radius of an owner's spot and of a glow, and how far the widest reaches.
constexpr float kLeastSpot = 3;
constexpr float kLeastGlow = 7;
constexpr double kMarginPixels = 24;

// Their owners point into the tallies.
struct Blots {
  Tallies tallies;
  std::vector<Blot> list;
};

Tallies Read(const World& world, const TallyGrid& grid, const Cell& low, const Cell& high) {
  Tallies tallies;
  if (world.edits())
    world.edits()->Inspect([&](Sql& db) { tallies = tables::ReadTallies(db, grid, low, high); });
  return tallies;
}

// `covered` is the radius of all that its objects cover. A cell that has several may be full.
Blot BlotOf(const TallyKey& key, const Tally& tally, CanvasPoint centre, double cell_pixels,
            double covered) {
  const auto spread = static_cast<float>(std::min(cell_pixels, 16.0) *
                                         (1 - 1 / std::sqrt(static_cast<double>(tally.count))));
  const float radius = key.grid.owners
                           ? std::max({kLeastSpot, 0.6F * spread, static_cast<float>(covered)})
                           : std::max(kLeastGlow, 1.5F * spread);
  return {centre,
          {radius, radius},
          key.grid.surface.has_value() && covered > kLeastSpot,
          key.owner,
          tally.count};
}

Blots InSpace(const World& world, MapLayer layer, const Slab& slab,
              const std::optional<Box>& fence) {
  const TallyGrid grid = TallyGrid::For(layer == MapLayer::kOwners, std::nullopt, slab.pixel_ly);
  const int log2 = grid.width_log2();
  const double cell_ly = std::ldexp(1.0, log2);
  const Box box = slab.Bounds(kMarginPixels)
                      .Grown(grid.owners ? kMaxClaimLy : 0)
                      .Intersect(world.generator().stars().bounds().Grown(1));
  Blots blots{box.Empty() ? Tallies()
                          : Read(world, grid, Cell::Of(box.low, log2), Cell::Of(box.high, log2))};
  for (const auto& [key, tally] : blots.tallies) {
    Box cell = key.cell.Bounds(log2);
    const Position middle = cell.low + Scaled(tally.Middle(), cell_ly);
    if (world.info().dimensions() == 2) cell.high[2] = 1;
    if (tally.count <= 0 || (fence && cell.Intersect(*fence) != cell)) continue;
    const Vec3 at = slab.Project(middle);
    // Of a sphere, the widest part that is in the slab.
    const double radius_ly = std::min(std::sqrt(static_cast<double>(tally.area)) / 16, kMaxClaimLy);
    const double off_ly = std::max(std::abs(at[2]) - slab.thickness_ly / 2, 0.0);
    if (off_ly > radius_ly) continue;
    blots.list.push_back(BlotOf(
        key, tally, {static_cast<float>(at[0]), static_cast<float>(at[1])}, cell_ly / slab.pixel_ly,
        std::sqrt(radius_ly * radius_ly - off_ly * off_ly) / slab.pixel_ly));
  }
  return blots;
}

class GroundBlots {
 public:
  GroundBlots(const Surface& surface, const PictureFrame& frame, const Image& image)
      : surface_(surface),
        frame_(frame),
        scale_(static_cast<double>(frame.pixels) / frame.tiles),
        area_{frame.corner.x, frame.corner.y, static_cast<int>(std::ceil(image.width / scale_)),
              static_cast<int>(std::ceil(image.height / scale_))} {}

  // Where tiles can be made out: each footprint, and each building that has an owner.
  void AddObjects() {
    objects_ = surface_.ObjectsIn(area_.Grown(static_cast<int>(kMarginPixels / scale_) + 1),
                                  /*parts=*/true);
    std::map<std::string_view, const v1::Object*> parts;
    for (const v1::Object& object : objects_) {
      if (object.owner().empty() || object.gone()) continue;
      if (object.has_site() || object.kind() == kSettlementKind) {
        AddArea(AreaOf(object), object.owner());
      } else {
        parts[object.id()] = &object;
      }
    }
    if (parts.empty()) return;
    v1::SettlementsQuery query;
    *query.mutable_area() = MakeArea(area_.x, area_.y, area_.width, area_.height);
    for (const size_t index : surface_.FindSettlements(query)) {
      const v1::Settlement settlement = surface_.SettlementAt(index, /*brief=*/false);
      for (const KindOfParts& kind : kKindsOfParts) {
        for (const v1::SettlementPart& part : (settlement.*kind.list)()) {
          const auto owned = parts.find(part.id());
          if (owned == parts.end() || part.tiles().empty()) continue;
          AddArea(kind.built ? BoundsOf(settlement, part, frame_.planet_width)
                             : MakeArea(part.marker().x(), part.marker().y(), 1, 1),
                  owned->second->owner());
        }
      }
    }
  }

  void AddTallies(bool owners) {
    const TallyGrid grid = TallyGrid::For(owners, surface_.record().id, 1 / scale_);
    const int log2 = grid.width_log2();
    const surface::Rect near = area_.Grown(static_cast<int>(kMarginPixels / scale_) + 1 +
                                           (owners ? kMaxSiteTiles / 2 : 2 << log2));
    const int width = frame_.planet_width;
    const int west = surface::Wrap(near.x, width);
    // The second is for what lies across the wrap.
    for (const int left : {west, west - width}) {
      if (left + near.width <= 0) continue;
      tallies_.merge(Read(surface_.world(), grid, {std::max(left, 0) >> log2, near.y >> log2, 0},
                          {(left + near.width) >> log2, near.bottom() >> log2, 0}));
    }
    const double cell = std::ldexp(1.0, log2);
    for (const auto& [key, tally] : tallies_) {
      if (tally.count <= 0) continue;
      const Vec3 middle = tally.Middle();
      const double side = std::min(std::sqrt(static_cast<double>(tally.area)),
                                   std::max<double>(cell, kMaxSiteTiles));
      Blot blot = BlotOf(key, tally, {}, cell * scale_, side / 2 * scale_);
      // Several edits may be anywhere in their cell.
      const double glow = cell * scale_ * (1.1 - 0.8 / std::sqrt(static_cast<double>(tally.count)));
      if (!owners) blot.reach.x = blot.reach.y = std::max(blot.reach.x, static_cast<float>(glow));
      Add(blot, (static_cast<double>(key.cell[0]) + middle[0]) * cell,
          (static_cast<double>(key.cell[1]) + middle[1]) * cell);
    }
  }

  const std::vector<Blot>& list() const { return list_; }

 private:
  void AddArea(const v1::Area& area, std::string_view owner) {
    const auto half = [&](uint32_t tiles) {
      return std::max(static_cast<float>(tiles * scale_ / 2), 1.5F);
    };
    Add({.reach = {half(area.width()), half(area.height())}, .square = true, .owner = owner},
        area.x() + area.width() / 2.0, area.y() + area.height() / 2.0);
  }

  // At a place in tiles, on each turn of the planet that the picture may show.
  void Add(Blot blot, double x, double y) {
    const double width = frame_.planet_width;
    blot.centre.y = static_cast<float>((y - area_.y) * scale_);
    for (double east = std::fmod(x - area_.x, width) - width; east < area_.width + width;
         east += width) {
      blot.centre.x = static_cast<float>(east * scale_);
      if (blot.centre.x + blot.reach.x > -2 &&
          blot.centre.x - blot.reach.x < area_.width * scale_ + 2)
        list_.push_back(blot);
    }
  }

  const Surface& surface_;
  const PictureFrame& frame_;
  // Pixels to a tile.
  const double scale_;
  const surface::Rect area_;
  std::vector<v1::Object> objects_;
  Tallies tallies_;
  std::vector<Blot> list_;
};

Image Painted(MapLayer layer, const std::vector<Blot>& blots, int width, int height) {
  return layer == MapLayer::kOwners ? PaintOwners(blots, width, height)
                                    : PaintHeat(blots, width, height);
}

}  // namespace

Image PaintTallies(const World& world, MapLayer layer, const Slab& slab,
                   const std::optional<Box>& fence) {
  return Painted(layer, InSpace(world, layer, slab, fence).list, slab.width, slab.height);
}

void MeasureTallies(const World& world, MapLayer layer, const Slab& slab,
                    const std::optional<Box>& fence, v1::MapValues& values) {
  const Blots blots = InSpace(world, layer, slab, fence);
  values.mutable_values()->Resize(slab.width * slab.height, 0);
  if (layer == MapLayer::kActivity) {
    values.set_unit("edits");
    for (const Blot& blot : blots.list) {
      const auto [x, y] = blot.centre;
      if (x >= 0 && y >= 0 && x < static_cast<float>(slab.width) &&
          y < static_cast<float>(slab.height))
        (*values.mutable_values())[static_cast<int>(y) * slab.width + static_cast<int>(x)] +=
            static_cast<float>(blot.count);
    }
    return;
  }
  values.set_unit("the owner's place in owners, from 1; 0 for nobody");
  std::map<std::string_view, int> numbers;
  int pixel = 0;
  for (const Blot* top : TopBlots(blots.list, slab.width, slab.height)) {
    if (top && numbers.try_emplace(top->owner, values.owners_size() + 1).second)
      values.add_owners(std::string(top->owner));
    values.set_values(pixel++, top ? static_cast<float>(numbers[top->owner]) : 0);
  }
}

void PaintTallies(const Surface& surface, MapLayer layer, const PictureFrame& frame, Image& image) {
  GroundBlots blots(surface, frame, image);
  const bool owners = layer == MapLayer::kOwners;
  if (owners && frame.tiles == 1) {
    blots.AddObjects();
  } else {
    blots.AddTallies(owners);
  }
  const Image over = Painted(layer, blots.list(), image.width, image.height);
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    Rgba& pixel = image.pixels[i];
    const int grey = (pixel[0] + 2 * pixel[1] + pixel[2]) / 4;
    const int opacity = over.pixels[i][3] * (owners ? 4 : 3) / 4;
    for (int c = 0; c < 3; ++c)
      pixel[c] = static_cast<uint8_t>(
          ((pixel[c] + 2 * grey) / 5 * (255 - opacity) + over.pixels[i][c] * opacity) / 255);
  }
}

MapLayer ParseSurfaceLayer(std::string_view name) {
  if (name == "owners" || name == "activity") return ParseMapLayer(name);
  throw Error(ErrorCode::kInvalidArgument,
              "{} is not a layer of a surface: give owners or activity", Quoted(name));
}

}  // namespace farfield
