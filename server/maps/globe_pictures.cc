#include "maps/globe_pictures.h"

#include <bit>
#include <cmath>

#include "core/meter.h"
#include "draw/globe/glb.h"
#include "draw/globe/portrait.h"
#include "maps/surface_pictures.h"
#include "queries/searches.h"

namespace farfield {
namespace {

using surface::Rect;

// Calls `take(x, y, point)` for each pixel. It goes in squares, whose tiles lie close together.
void ForEachPixel(const Globe& globe, int width, int height, bool finished,
                  const auto& direction_at, const auto& take) {
  constexpr int kSquare = 64;
  for (int top = 0; top < height; top += kSquare) {
    for (int left = 0; left < width; left += kSquare) {
      Meter::Check();
      const Rect square = Rect{left, top, kSquare, kSquare}.Intersect({0, 0, width, height});
      std::vector<Vec3> directions;
      square.ForEach([&](int x, int y) { directions.push_back(direction_at(x, y)); });
      const std::vector<Globe::Point> points = globe.At(directions, finished);
      square.ForEach([&](int x, int y) { take(x, y, points[square.Index(x, y)]); });
    }
  }
}

auto OnEquirectangle(int width) {
  return [degrees = 360.0 / width](int x, int y) {
    return DirectionOf(LatLon{90 - (y + 0.5) * degrees, (x + 0.5) * degrees - 180});
  };
}

// Where a tile spans several pixels, the tile sheet shows more than its colour does.
void PaintTiles(const Globe& globe, const std::vector<Vec3>& directions, double pixels_a_tile,
                Image& image) {
  const Surface surface(globe.world(), *globe.surface());
  const int width = surface.planet().width();
  const surface::GlobeSampler sampler(width, directions);
  const Rect& area = sampler.area();
  if (area.Empty()) return;
  const auto tile_set = TileSetOf(surface);
  const int pixels =
      std::min<int>(static_cast<int>(std::bit_floor(static_cast<unsigned>(pixels_a_tile * 1.4))),
                    tile_set->tile_pixels());
  const Image tiles = DrawWithTiles(surface, *tile_set, area, pixels);
  for (size_t i = 0; i < directions.size(); ++i) {
    const auto [x, y] = sampler.places()[i];
    const auto column = static_cast<int>(std::fmod(x - area.x + width, width) * pixels);
    const auto row = static_cast<int>(std::floor((y - area.y) * pixels));
    if (column < tiles.width && row >= 0 && row < tiles.height)
      image.pixels[i] = tiles.At(column, row);
  }
}

}  // namespace

Image DrawGlobeMap(const Globe& globe, int width) {
  Image image(width, width / 2);
  ForEachPixel(globe, width, width / 2, /*finished=*/false, OnEquirectangle(width),
               [&](int x, int y, const Globe::Point& point) { image.At(x, y) = point.colour; });
  return image;
}

Image DrawPatch(const Globe& globe, const PatchAddress& patch, int side) {
  constexpr double kLeastForTiles = 3;
  const std::vector<Vec3> directions = patch.Pixels(side);
  const double pixels_a_tile =
      globe.surface() ? std::ldexp(4.0 * side, patch.level) / globe.description().width() : 0;
  Image image(side, side, {});
  if (pixels_a_tile >= kLeastForTiles) PaintTiles(globe, directions, pixels_a_tile, image);
  if (std::ranges::count(image.pixels, Rgba{}) == 0) return image;
  ForEachPixel(
      globe, side, side, /*finished=*/pixels_a_tile >= 1,
      [&](int x, int y) { return directions[static_cast<size_t>(y) * side + x]; },
      [&](int x, int y, const Globe::Point& point) {
        if (image.At(x, y) == Rgba{}) image.At(x, y) = point.colour;
      });
  return image;
}

std::string EncodeHeights(const Globe& globe, const std::optional<PatchAddress>& patch, int width) {
  if (!globe.surface())
    throw Error(ErrorCode::kNotFound, "{} is a giant, which has no heights",
                Quoted(globe.description().name()));
  const int height = patch ? width : width / 2;
  std::vector<uint16_t> values(static_cast<size_t>(width) * height);
  const auto direction_at = [&, whole = OnEquirectangle(width)](int x, int y) {
    return patch ? patch->DirectionAt(x / (width - 1.0), y / (width - 1.0)) : whole(x, y);
  };
  ForEachPixel(globe, width, height, /*finished=*/false, direction_at,
               [&](int x, int y, const Globe::Point& point) {
                 values[static_cast<size_t>(y) * width + x] = static_cast<uint16_t>(
                     std::clamp<int64_t>(32768 + std::lround(point.height_m), 0, UINT16_MAX));
               });
  return EncodeGreyPng(values, width);
}

std::string EncodeMesh(const Globe& globe, const std::vector<PatchAddress>& patches,
                       double exaggeration) {
  const double radius_m = globe.description().radius_m();
  std::vector<PatchMesh> meshes;
  for (const PatchAddress& address : patches) {
    PatchMesh& mesh = meshes.emplace_back(PatchMesh{address});
    for (const Globe::Point& point :
         globe.At(address.Samples(),
                  std::cmp_greater_equal(address.level, globe.description().finished_level()))) {
      mesh.radii_m.push_back(std::max(radius_m + point.water_m * exaggeration, radius_m / 10));
      mesh.colours.push_back(point.colour);
    }
  }
  return EncodeGlb(meshes);
}

Image DrawGlobe(const Globe& globe, const LatLon& middle, int side) {
  const v1::Globe& description = globe.description();
  // A small body's hills are drawn as an Earth's would be.
  const double per_metre = globe.surface() ? 40 / description.metres_per_height() / 6.371e6 : 0;
  const auto source = [&](std::span<const Vec3> directions) {
    std::vector<PortraitPoint> points;
    for (const Globe::Point& point : globe.At(directions, /*finished=*/false))
      points.push_back({point.colour, static_cast<float>(point.water_m * per_metre),
                        point.ground == surface::Ground::kLava});
    return points;
  };
  const std::string& sky = description.sky_colour();
  return DrawPortrait(source, middle, side,
                      sky.empty()
                          ? std::nullopt
                          : std::optional(Colour::Hex(std::stoul(sky.substr(1), nullptr, 16))));
}

Image DrawNearestPlanets(const World& world, int count, int width) {
  v1::NearestQuery query;
  query.set_count(count);
  query.mutable_filter()->add_kinds("planet");
  query.mutable_filter()->set_where(std::string(kSolidBodies));
  const std::vector<v1::Object> planets = FindNearest(world, query, 2e8);
  const int columns = std::min(count, static_cast<int>(std::ceil(std::sqrt(2.0 * count))));
  const int side = std::max(width / columns, 16);
  const float letters = std::max(static_cast<float>(side) / 15, 9.F);
  const int row_height = side + static_cast<int>(letters * 2.8F);
  Image sheet(side * columns, row_height * ((count + columns - 1) / columns));
  std::vector<std::string> kinds;
  for (int n = 0; n < std::ssize(planets); ++n) {
    const Globe globe(world, planets[n].id());
    const Image portrait = DrawGlobe(globe, globe.BestSide(), side);
    Rect{0, 0, side, side}.ForEach([&](int x, int y) {
      sheet.At(n % columns * side + x, n / columns * row_height + y) = portrait.At(x, y);
    });
    kinds.push_back(globe.description().planet_kind().empty() ? globe.description().kind()
                                                              : globe.description().planet_kind());
  }
  Canvas canvas(sheet);
  for (int n = 0; n < std::ssize(planets); ++n) {
    const int left = n % columns * side;
    const int below = n / columns * row_height + side;
    const CanvasPoint at{static_cast<float>(left) + static_cast<float>(side) / 2,
                         static_cast<float>(below) + letters * 0.8F};
    canvas.Text(at, planets[n].name(),
                {letters, Colour::Hex(0xd8dce4), 0.5F, static_cast<float>(side)});
    canvas.Text({at.x, at.y + letters * 1.2F}, kinds[n],
                {letters, Colour::Hex(0x8890a0), 0.5F, static_cast<float>(side)});
  }
  return canvas.ToImage();
}

}  // namespace farfield
