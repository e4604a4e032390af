#include "maps/surface_pictures.h"

#include <algorithm>

#include "core/error.h"
#include "core/hash.h"
#include "core/text.h"
#include "draw/surface/relief_map.h"
#include "draw/surface/site_picture.h"
#include "generate/planet/planet.h"
#include "generate/planet/vegetation.h"
#include "maps/tally_layers.h"
#include "wire/surfaces.h"

namespace farfield {
namespace {

using surface::Cover;
using surface::FloorDivide;
using surface::Overview;
using surface::Point;
using surface::Rect;

constexpr int kPicturePixels = 256;
// Where a tile is one pixel, and where it is 64.
constexpr int kPixelZoom = 6;
constexpr int kMaxZoom = 12;
// How far outside an overview a marker may lie, in pixels.
constexpr int kMarkerReach = 6;

Point PixelOf(const Overview& overview, int x, int y) {
  return {FloorDivide(x - overview.corner.x, overview.step),
          FloorDivide(y - overview.corner.y, overview.step)};
}

void ShowEdits(const Surface& surface, const Rect& area, Overview& overview) {
  const Rect frame{0, 0, overview.columns, overview.rows};
  const auto paint = [&](int x, int y, const v1::EditedTile& edits) {
    const Point at = PixelOf(overview, x, y);
    if (!frame.Contains(at.x, at.y)) return;
    surface::OverviewPixel& pixel = overview.At(at.x, at.y);
    // A pixel of several tiles takes the height of one of them.
    if ((x - overview.corner.x) % overview.step == 0 &&
        (y - overview.corner.y) % overview.step == 0)
      pixel.height =
          (edits.has_elevation() ? static_cast<float>(edits.elevation()) : pixel.height) +
          static_cast<float>(edits.raised());
    if (edits.has_ground()) {
      pixel.ground = static_cast<surface::Ground>(edits.ground());
      pixel.river = 0;
    }
    if (edits.has_cover()) pixel.road = 0;
    if (edits.has_cover() ||
        (edits.razed() && (pixel.cover == Cover::kBuilding || pixel.cover >= Cover::kLandmark)))
      pixel.cover = static_cast<Cover>(edits.cover());
  };
  const auto unmark = [&](const v1::Object& object) {
    if (!object.gone() || object.kind() != kSettlementKind) return;
    const v1::Tile& centre = object.place().centre();
    std::erase_if(overview.markers, [&](const Overview::Marker& marker) {
      const int west = overview.corner.x + marker.at.x * overview.step;
      return marker.at.y == PixelOf(overview, 0, centre.y()).y &&
             surface::Wrap(centre.x() - west, surface.planet().width()) < overview.step;
    });
  };
  surface.ForEachEdit(area.Grown(kMarkerReach * overview.step), paint, unmark);
}

// Each pixel takes the nearest one of `from`.
Image Resized(const Image& from, int width, int height) {
  Image image(width, height);
  Rect{0, 0, width, height}.ForEach([&](int64_t x, int64_t y) {
    image.At(static_cast<int>(x), static_cast<int>(y)) =
        from.At(static_cast<int>((2 * x + 1) * from.width / (2 * width)),
                static_cast<int>((2 * y + 1) * from.height / (2 * height)));
  });
  return image;
}

void PaintObjects(const Surface& surface, const Rect& area, int pixels, int tiles, Image& image) {
  // From farther off, generated sites would hide the land.
  constexpr int kFarthestSites = 2;
  const PictureFrame frame = FrameOf(surface, area, pixels, tiles);
  const auto& rules = surface.world().generator().game().grounded();
  for (const v1::Object& site :
       tiles <= kFarthestSites ? surface.SitesIn(area) : std::vector<v1::Object>()) {
    const auto rule =
        std::ranges::find(rules, site.kind(), [](const auto& entry) { return entry.first->kind; });
    PaintGroundSite(site, rule->first->colour, frame, image);
  }
  PaintSites(surface.ObjectsIn(area), frame, image);
}

Zoning ZoningOf(const std::string& word) {
  const auto found = std::ranges::find(kZoningNames, word.empty() ? "off" : Lowered(word));
  if (found == kZoningNames.end()) {
    throw Error(ErrorCode::kInvalidArgument, "zones is {}, and must be off, plain, kind or faction",
                Quoted(word));
  }
  return static_cast<Zoning>(found - kZoningNames.begin());
}

}  // namespace

PictureFrame FrameOf(const Surface& surface, const Rect& area, int pixels, int tiles) {
  return {{area.x, area.y}, pixels, tiles, surface.planet().width()};
}

surface::Tiles ReadWithBorder(const Surface& surface, const Rect& area) {
  surface::Tiles tiles = surface.Read(area);
  surface::AddBorder(Hash(surface.record().body.seed(), "surface border"), tiles);
  return tiles;
}

namespace {

Image BareOverview(const Surface& surface, const Rect& area, int step, bool border) {
  Overview overview = surface.planet().Sketch(
      {{area.x, area.y}, (area.width + step - 1) / step, (area.height + step - 1) / step, step});
  ShowEdits(surface, area, overview);
  if (border) {
    const surface::Tiles tiles = ReadWithBorder(surface, area);
    area.ForEach([&](int x, int y) {
      const auto [column, row] = PixelOf(overview, x, y);
      surface::OverviewPixel& pixel = overview.At(column, row);
      const Cover cover = tiles.cover[area.Index(x, y)];
      if (cover == Cover::kBarrier) pixel.road = pixel.river = 0;
      if (cover == Cover::kBarrier || (step == 1 && pixel.cover == Cover::kBuilding))
        pixel.cover = cover;
    });
  }
  return DrawReliefMap(overview);
}

Image BareTiles(const Surface& surface, const TileSet& tile_set, const Rect& area, int pixels,
                bool border) {
  if (area.size() > TileSet::kMostPixels / (pixels * pixels)) {
    throw Error(ErrorCode::kTooLarge, "{} x {} tiles of {} pixels make more than {} pixels",
                area.width, area.height, pixels, TileSet::kMostPixels);
  }
  int shrink = std::max(tile_set.tile_pixels() / pixels, 1);
  while (tile_set.tile_pixels() % shrink != 0) --shrink;
  Image image = tile_set.Draw(
      border ? ReadWithBorder(surface, area) : surface.Read(area, kPictureMargin), area, shrink);
  if (image.width != area.width * pixels)
    image = Resized(image, area.width * pixels, area.height * pixels);
  return image;
}

}  // namespace

Image DrawOverview(const Surface& surface, const Rect& area, int step, bool border) {
  Image image = BareOverview(surface, area, step, border);
  PaintObjects(surface, area, 1, step, image);
  return image;
}

Image DrawWithTiles(const Surface& surface, const TileSet& tile_set, const Rect& area, int pixels,
                    bool border) {
  Image image = BareTiles(surface, tile_set, area, pixels, border);
  PaintObjects(surface, area, pixels, 1, image);
  return image;
}

void PaintCities(const Surface& surface, Zoning zoning, const Rect& area, int pixels, int tiles,
                 Image& image) {
  if (zoning == Zoning::kOff) return;
  const Rect near = area.Grown(kLabelReach * tiles / pixels + 1);
  v1::SettlementsQuery query;
  query.set_kind("city");
  *query.mutable_area() = MakeArea(near.x, near.y, std::min(near.width, kMaxSurfaceWidth),
                                   std::min(near.height, kMaxSurfaceWidth));
  if (std::max(near.width, near.height) > kMaxSurfaceWidth) query.clear_area();
  for (const size_t index : surface.FindSettlements(query)) {
    PaintCity(surface.SettlementAt(index, /*brief=*/false), zoning,
              FrameOf(surface, area, pixels, tiles), image);
  }
}

Image DrawPicture(const Surface& surface, const v1::SurfacePicture& picture) {
  const int zoom = picture.z();
  if (zoom < 0 || zoom > kMaxZoom)
    throw Error(ErrorCode::kNotFound, "the zoom is {}, and must be from 0 to {}", zoom, kMaxZoom);
  const int span = kPicturePixels << kPixelZoom >> zoom;
  const int width = surface.planet().width();
  const int last_row = (surface.planet().height() - 1) / span;
  if (picture.y() < 0 || picture.y() > last_row) {
    throw Error(ErrorCode::kNotFound, "y is {}, and at zoom {} this planet has 0 to {}",
                picture.y(), zoom, last_row);
  }
  const int top = picture.y() * span;
  const Rect area{static_cast<int>(int64_t{picture.x()} * span % width), top, std::min(span, width),
                  std::min(span, surface.planet().height() - top)};
  const Zoning zoning = ZoningOf(picture.zones());
  const int pixels = 1 << std::max(zoom - kPixelZoom, 0);
  const int step = 1 << std::max(kPixelZoom - zoom, 0);
  Image map = pixels > 1 ? BareTiles(surface, *TileSetOf(surface), area, pixels, /*border=*/false)
                         : BareOverview(surface, area, step, /*border=*/false);
  if (!picture.bare()) PaintObjects(surface, area, pixels, step, map);
  if (!picture.layer().empty())
    PaintTallies(surface, ParseSurfaceLayer(picture.layer()), FrameOf(surface, area, pixels, step),
                 map);
  PaintCities(surface, zoning, area, pixels, step, map);
  if (pixels > 1) return map;
  Image image(kPicturePixels, kPicturePixels, {0, 0, 0, 0});
  Rect{0, 0, kPicturePixels, map.height}.ForEach(
      [&](int x, int y) { image.At(x, y) = map.At(x % map.width, y); });
  return image;
}

std::shared_ptr<const TileSet> TileSetOf(const Surface& surface) {
  if (std::shared_ptr<const TileSet> own = surface.Settings()->tile_set) return own;
  if (surface.character()) return std::make_shared<TileSet>(surface.character());
  return {std::shared_ptr<void>(), &TileSet::Default()};
}

}  // namespace farfield
