#include "maps/tiled_maps.h"

#include "core/error.h"
#include "core/hash.h"
#include "edits/limits.h"
#include "generate/planet/planet.h"
#include "maps/city_layers.h"
#include "maps/surface_pictures.h"
#include "tiled/export.h"
#include "tiled/import.h"
#include "wire/sites.h"
#include "wire/surfaces.h"

namespace farfield {
namespace {

using surface::Rect;

// It leaves out the world's id, so that a map made from a seed alone, or on a test server, fits any
// world that generates the same land.
std::string DigestOf(const Surface& surface, const Rect& area) {
  const surface::Tiles tiles = surface.planet().Read(area);
  uint64_t digest = surface.record().body.seed();
  const auto add = [&](const auto& column) {
    digest = XXH3_64bits_withSeed(column.data(), std::span(column).size_bytes(), digest);
  };
  add(tiles.height);
  add(tiles.ground);
  add(tiles.cover);
  return fmt::format("{:016x}", digest);
}

// Where a tile of the planet lies on the turn that is nearest to the area.
tiled::Spot SpotOf(const Surface& surface, const Rect& area, int x, int y) {
  const int middle = area.x + area.width / 2;
  return {middle + surface::Eastward(middle, x, surface.planet().width()) + 0.5, y + 0.5};
}

tiled::ObjectLayer SitesLayerOf(const Surface& surface, const Rect& area) {
  tiled::ObjectLayer layer{.name = "objects", .colour = "#40e0f0"};
  for (const v1::Object& object : surface.ObjectsIn(area)) {
    const v1::Site& site = object.site();
    const auto half = static_cast<int>(site.width() / 2);
    const double left = SpotOf(surface, area, site.x() + half, 0).x - half - 0.5;
    const double top = site.y();
    layer.objects.push_back(
        {.name = object.name(),
         .type = object.kind(),
         .shape = tiled::Object::Shape::kRectangle,
         .spots = {{left, top}, {left + site.width(), top + site.height()}},
         .properties = {{"id", object.id()},
                        {"owner", object.owner()},
                        {"facing", site.facing()},
                        {"takes_no_room", site.takes_no_room() ? "true" : "false"}}});
  }
  for (const v1::Object& site : surface.SitesIn(area)) {
    layer.objects.push_back(
        {.name = site.name(),
         .type = site.kind(),
         .spots = {SpotOf(surface, area, site.place().centre().x(), site.place().centre().y())},
         .properties = {{"id", site.id()}, {"owner", site.owner()}}});
  }
  return layer;
}

std::vector<tiled::ObjectLayer> ObjectLayersOf(const Surface& surface, const Rect& area) {
  v1::SettlementsQuery query;
  *query.mutable_area() = MakeArea(area.x, area.y, area.width, area.height);
  tiled::ObjectLayer settlements{.name = "settlements", .colour = "#f0e040"};
  for (const size_t index : surface.FindSettlements(query)) {
    const v1::Settlement settlement = surface.SettlementAt(index, /*brief=*/true);
    const tiled::Spot centre = SpotOf(surface, area, settlement.x(), settlement.y());
    const bool inside = area.Contains(static_cast<int>(centre.x - 0.5), settlement.y());
    if (settlement.gone() || !inside) continue;
    settlements.objects.push_back({.name = settlement.name(),
                                   .type = settlement.kind(),
                                   .spots = {centre},
                                   .properties = {{"id", settlement.id()}}});
  }
  std::vector<tiled::ObjectLayer> layers = CityLayersOf(surface, area);
  layers.insert(layers.begin(), std::move(settlements));
  if (tiled::ObjectLayer sites = SitesLayerOf(surface, area); !sites.objects.empty())
    layers.push_back(std::move(sites));
  return layers;
}

Surface SurfaceOfMap(const World& world, const tiled::Source& source) {
  try {
    Surface surface(world, source.planet);
    if (DigestOf(surface, source.area) == source.world) return surface;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNotFound && error.code() != ErrorCode::kOutOfRange) throw;
    throw Error(ErrorCode::kConflict, "the map is of another world, or its planet is gone: {}",
                error.what());
  }
  throw Error(ErrorCode::kConflict,
              "the map is of another world: here the seed or the surface settings give the planet "
              "{} other land at {},{}",
              Quoted(source.planet), source.area.x, source.area.y);
}

void DropWhatIsThere(const Surface& surface, std::vector<tiled::TileChange>& changes) {
  // The changes come along the rows, so one row of chunks is enough to keep.
  std::map<int, surface::Tiles> chunks;
  int top = -1;
  for (auto& [at, ground, cover] : changes) {
    const Rect area{at.x - at.x % kChunkSide, at.y - at.y % kChunkSide, kChunkSide, kChunkSide};
    if (std::exchange(top, area.y) != area.y) chunks.clear();
    surface::Tiles& now = chunks[area.x];
    if (now.area.Empty()) now = surface.Read(area);
    if (ground == now.ground[area.Index(at.x, at.y)]) ground.reset();
    if (cover == now.cover[area.Index(at.x, at.y)]) cover.reset();
  }
  std::erase_if(changes, [](const auto& change) { return !change.ground && !change.cover; });
}

// An edit for each run of like changes along a row.
v1::EditBatch BatchOf(const SurfaceRecord& surface, std::span<const tiled::TileChange> changes) {
  v1::EditBatch batch;
  v1::SetTiles* run = nullptr;
  tiled::TileChange next;
  for (const tiled::TileChange& change : changes) {
    if (change != next) {
      v1::Edit& edit = *batch.add_edits();
      edit.set_target(surface.planet);
      edit.set_surface_revision(surface.revision);
      run = edit.mutable_set_tiles();
      run->set_x(change.at.x);
      run->set_y(change.at.y);
      if (change.ground) {
        run->set_ground(std::string(surface::kGroundNames[static_cast<size_t>(*change.ground)]));
      }
      if (change.cover) {
        run->set_cover(std::string(surface::kCoverNames[static_cast<size_t>(*change.cover)]));
      }
    }
    run->set_width(run->width() + 1);
    next = change;
    ++next.at.x;
  }
  return batch;
}

}  // namespace

std::string ExportTiledMap(const Surface& surface, const TileSet& tile_set, const Rect& area,
                           bool border, const std::string& stem) {
  tiled::CheckExportArea(area);
  return tiled::ExportMap(
      {DigestOf(surface, area), surface.record().planet, area},
      border ? ReadWithBorder(surface, area) : surface.Read(area, kPictureMargin),
      ObjectLayersOf(surface, area), tile_set, stem);
}

MapImport PlanMapImport(const World& world, const tiled::MapFile& map) {
  const Surface surface = SurfaceOfMap(world, tiled::SourceOf(map));
  tiled::Changes changes = tiled::ChangesOf(map, surface.planet().width());
  DropWhatIsThere(surface, changes.tiles);
  if (changes.tiles.size() > kMaxBatchTiles) {
    throw Error(ErrorCode::kTooLarge, "the map changes {} tiles, and one import may change {}",
                changes.tiles.size(), kMaxBatchTiles);
  }
  return {surface.record().planet, BatchOf(surface.record(), changes.tiles), changes.tiles.size(),
          std::move(changes.hidden_layers)};
}

}  // namespace farfield
