#include "maps/maps.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "maps/game_layers.h"
#include "maps/map_layers.h"
#include "maps/tally_layers.h"
#include "wire/convert.h"
#include "world/region.h"

namespace farfield {
namespace {

constexpr double kMaxGalaxies = 30000;
constexpr double kMaxSpanLy = 1e12;
constexpr double kLeastPixelLy = 0x1p-20;

Galaxy GalaxyOf(const World& world, const std::string& id_or_name) {
  const auto found = world.generator().names().StructureWithId(world.Resolve(id_or_name).id());
  if (!found || found->feature)
    throw Error(ErrorCode::kNotFound, "{} is not a galaxy", Quoted(id_or_name));
  return found->galaxy;
}

// Right, up, and towards the viewer.
std::array<Vec3, 3> AxesOf(const std::string& plane) {
  const std::string name = Lowered(plane);
  if (name.empty() || name == "xy") return {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
  if (name == "xz") return {Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, -1, 0}};
  if (name == "yz") return {Vec3{0, 1, 0}, Vec3{0, 0, 1}, Vec3{1, 0, 0}};
  throw Error(ErrorCode::kInvalidArgument,
              "{} is not a plane: give xy (face-on), xz or yz (edge-on)", Quoted(plane));
}

void CheckWindow(const MapWindow& window) {
  if (std::min(window.width, window.height) < 1 ||
      std::max(window.width, window.height) > MapWindow::kMaxPixels) {
    throw Error(ErrorCode::kTooLarge, "a map may have from 1 to {} pixels each way",
                MapWindow::kMaxPixels);
  }
  if (window.zoom < 0 || window.zoom > MapWindow::kMaxZoom) {
    throw Error(ErrorCode::kNotFound, "the zoom goes from 0 to {}", MapWindow::kMaxZoom);
  }
  if (std::min(window.x, window.y) < 0 || std::max(window.x, window.y) >> window.zoom > 0) {
    throw Error(ErrorCode::kNotFound, "at zoom {}, tiles go from 0 to {} each way", window.zoom,
                (1 << window.zoom) - 1);
  }
}

// Galaxies that lie one behind another are each drawn in full.
void CheckLayers(const GalaxyField& galaxy_field, const Slab& slab) {
  constexpr double kFeaturesPixels =
      60000;  // making a galaxy's features takes about this much work
  const double limit = 8.0 * slab.width * slab.height + 1e6;
  double pixels = 0;
  for (const Galaxy& galaxy : galaxy_field.GalaxiesTouching(slab.Bounds(0))) {
    const double radius = std::max(galaxy.radius_ly / slab.pixel_ly, 4.0);
    const PixelRect rect = slab.Around(slab.Project(galaxy.centre), radius * Galaxy::kExtentRadii);
    pixels +=
        (rect.right - rect.left) * (rect.bottom - rect.top) + (radius > 40 ? kFeaturesPixels : 0);
  }
  if (pixels > limit) {
    throw Error(ErrorCode::kTooLarge,
                "that map's galaxies would cover {:.3g} pixels, and the limit is {:.3g}: ask for a "
                "thinner slab or a smaller span",
                pixels, limit);
  }
}

}  // namespace

MapLayer ParseMapLayer(std::string_view name) {
  const auto* found = std::ranges::find(kMapLayerNames, name == "color" ? "colour" : name);
  if (found == kMapLayerNames.end()) {
    throw Error(ErrorCode::kNotFound, "{} is not a layer; the layers are {}", Quoted(name),
                fmt::join(kMapLayerNames, ", "));
  }
  return static_cast<MapLayer>(found - kMapLayerNames.begin());
}

Slab SlabOf(const World& world, MapLayer layer, const v1::MapQuery& query,
            const MapWindow& window) {
  CheckWindow(window);
  const GalaxyField& galaxy_field = world.generator().galaxy_field();
  const std::optional<Galaxy> galaxy =
      query.galaxy().empty() ? galaxy_field.home() : GalaxyOf(world, query.galaxy());
  Slab slab{.axes = AxesOf(query.plane()), .width = window.width, .height = window.height};
  if (world.info().dimensions() == 2 && slab.axes[2][2] != 1) {
    throw Error(ErrorCode::kInvalidArgument, "this world is flat, so its only plane is xy");
  }
  if (!query.galaxy().empty()) {
    for (Vec3& axis : slab.axes) axis = galaxy->ToWorld(axis);
  }
  slab.centre = query.has_centre() ? PositionOf(query.centre())
                : galaxy           ? galaxy->centre
                                   : Position{};
  CheckInWorld(world.info(), slab.centre);

  const double whole_ly = galaxy ? std::exp2(std::ceil(std::log2(2.3 * galaxy->radius_ly))) : 4096;
  const double span_ly =
      CheckedAmount("the span", query.span_ly()) > 0 ? query.span_ly() : whole_ly;
  const double tile_ly = std::ldexp(span_ly, -window.zoom);
  slab.pixel_ly = tile_ly / window.width;
  const bool shows_stars =
      slab.pixel_ly <= kStarPixelLy &&
      (layer == MapLayer::kColour || layer == MapLayer::kFeatures || layer == MapLayer::kSites);
  const double deep_ly = galaxy ? std::max(2 * galaxy->extent_ly(), tile_ly / 4) : tile_ly;
  slab.thickness_ly = CheckedAmount("the slab", query.slab_ly()) > 0 ? query.slab_ly()
                      : shows_stars                                  ? tile_ly
                                                                     : deep_ly;
  if (slab.pixel_ly < kLeastPixelLy || std::max(span_ly, slab.thickness_ly) > kMaxSpanLy) {
    throw Error(ErrorCode::kInvalidArgument,
                "a pixel must be at least {:.0e} ly wide, and a map at most {:.0e} ly",
                kLeastPixelLy, kMaxSpanLy);
  }
  const double middle = std::ldexp(0.5, window.zoom) - 0.5;
  slab.centre = slab.centre +
                Scaled(slab.axes[0], (static_cast<double>(window.x) - middle) * tile_ly) +
                Scaled(slab.axes[1], (middle - static_cast<double>(window.y)) * tile_ly);
  if (const double galaxies = galaxy_field.MostGalaxies(slab.Bounds(8).Grown(kMaxOtherRadiusLy));
      galaxies > kMaxGalaxies) {
    throw Error(ErrorCode::kTooLarge,
                "that map could hold {:.3g} galaxies, and the limit is {}: ask for a smaller span "
                "or a thinner slab",
                galaxies, kMaxGalaxies);
  }
  CheckLayers(galaxy_field, slab);
  return slab;
}

Image DrawMap(const World& world, MapLayer layer, const v1::MapQuery& query,
              const MapWindow& window) {
  const Slab slab = SlabOf(world, layer, query, window);
  if (IsOfGame(layer)) return PaintGameLayer(world, layer, slab);
  return IsTallied(layer) ? PaintTallies(world, layer, slab, window.fence)
                          : PaintLayer(world, layer, slab);
}

v1::MapValues ValuesOver(const Slab& slab) {
  v1::MapValues values;
  values.set_width(slab.width);
  values.set_height(slab.height);
  SetPosition(slab.centre, *values.mutable_centre());
  values.set_pixel_ly(slab.pixel_ly);
  values.set_slab_ly(slab.thickness_ly);
  return values;
}

v1::MapValues MapValues(const World& world, MapLayer layer, const v1::MapQuery& query,
                        const MapWindow& window) {
  const Slab slab = SlabOf(world, layer, query, window);
  v1::MapValues values = ValuesOver(slab);
  if (IsTallied(layer)) {
    MeasureTallies(world, layer, slab, window.fence, values);
    return values;
  }
  if (IsOfGame(layer)) {
    MeasureGameLayer(world, layer, slab, values);
    return values;
  }
  Measured measured = MeasureLayer(world, layer, slab);
  values.set_unit(std::string(measured.unit));
  for (int y = 0; y < slab.height; ++y)
    values.mutable_values()->Add(measured.values.Row(y), measured.values.Row(y) + slab.width);
  return values;
}

}  // namespace farfield
