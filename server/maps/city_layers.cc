#include "maps/city_layers.h"

#include <fmt/core.h>

#include <algorithm>

#include "generate/planet/planet.h"
#include "generate/terrain/raster.h"
#include "wire/surfaces.h"

namespace farfield {
namespace {

using surface::Point;
using surface::Rect;

tiled::Spot Corner(int x, int y) { return {static_cast<double>(x), static_cast<double>(y)}; }

class CityLayers {
 public:
  CityLayers(const Surface& surface, const Rect& area) : surface_(surface), area_(area) {}

  void Add(const v1::Settlement& city) {
    for (const v1::SettlementPart& district : city.districts()) {
      tiled::Object object = ObjectOf(district);
      const auto holder =
          std::ranges::find(city.factions(), district.faction(), &v1::SettlementPart::id);
      if (holder != city.factions().end()) {
        object.properties.insert({{"faction", holder->id()},
                                  {"faction_name", holder->name()},
                                  {"faction_colour", holder->colour()}});
      }
      AddOutlines(district, object, districts_);
    }
    for (const v1::SettlementPart& zone : city.zones()) AddOutlines(zone, ObjectOf(zone), zones_);
    for (const v1::SettlementPart& landmark : city.landmarks()) {
      if (landmark.gone()) continue;
      tiled::Object object = ObjectOf(landmark);
      AddOutlines(landmark, object, landmarks_);
      const Point at = Placed(landmark.marker());
      object.spots = {{at.x + 0.5, at.y + 0.5}};
      if (area_.Contains(at.x, at.y)) markers_.objects.push_back(object);
    }
    const Point corner =
        Placed(MakeTile(city.area().x() + city.area().width() - 1, city.area().y()));
    const auto side = static_cast<int>(city.area().width());
    AddStreets(area_.Intersect({corner.x - side + 1, corner.y, side, side}));
  }

  std::vector<tiled::ObjectLayer> Layers() && {
    return {districts_, zones_, streets_, landmarks_, markers_};
  }

 private:
  static tiled::Object ObjectOf(const v1::SettlementPart& part) {
    tiled::Object object{
        .name = part.name(), .type = part.type(), .properties = {{"id", part.id()}}};
    for (const auto& [name, value] : part.parameters())
      object.properties[name] = fmt::format("{}", value);
    return object;
  }

  // On the first turn of the planet that is not west of the area.
  Point Placed(const v1::Tile& tile) const {
    return {area_.x + surface::Wrap(tile.x() - area_.x, surface_.planet().width()), tile.y()};
  }

  // Tiled's polygons have no holes, so a hole is a polygon of its own that says so.
  void AddOutlines(const v1::SettlementPart& part, const tiled::Object& like,
                   tiled::ObjectLayer& layer) const {
    std::vector<Point> tiles;
    for (const v1::Tile& tile : part.tiles()) {
      if (const Point at = Placed(tile); area_.Contains(at.x, at.y)) tiles.push_back(at);
    }
    if (tiles.empty()) return;
    for (const std::vector<Point>& corners : surface::OutlinesOf(tiles)) {
      tiled::Object& object = layer.objects.emplace_back(like);
      object.shape = tiled::Object::Shape::kPolygon;
      int64_t signed_area = 0;
      Point last = corners.back();
      for (const Point& corner : corners) {
        object.spots.push_back(Corner(corner.x, corner.y));
        signed_area += int64_t{corner.x} * (corner.y - last.y);
        last = corner;
      }
      if (signed_area >= 0) continue;
      object.name.clear();
      object.properties["hole"] = "true";
    }
  }

  // As rectangles that do not overlap.
  void AddStreets(const Rect& part) {
    if (part.Empty()) return;
    surface::Tiles tiles = surface_.Read(part);
    part.ForEach([&](int x, int y) {
      const surface::Cover cover = tiles.cover[part.Index(x, y)];
      if (cover != surface::Cover::kRoad && cover != surface::Cover::kBridge) return;
      const auto is_alike = [&](const Rect& rect) {
        bool alike = rect.Intersect(part) == rect;
        rect.ForEach([&](int at_x, int at_y) {
          alike = alike && tiles.cover[part.Index(at_x, at_y)] == cover;
        });
        return alike;
      };
      Rect street{x, y, 1, 1};
      while (is_alike({street.right(), y, 1, 1})) ++street.width;
      while (is_alike({x, street.bottom(), street.width, 1})) ++street.height;
      street.ForEach([&](int at_x, int at_y) { tiles.cover[part.Index(at_x, at_y)] = {}; });
      streets_.objects.push_back(
          {.type = std::string(surface::kCoverNames[static_cast<size_t>(cover)]),
           .shape = tiled::Object::Shape::kRectangle,
           .spots = {Corner(x, y), Corner(street.right(), street.bottom())}});
    });
  }

  const Surface& surface_;
  Rect area_;
  // They would hide the tiles, so they start unseen.
  tiled::ObjectLayer districts_{"districts", "#f04868", false};
  tiled::ObjectLayer zones_{"zones", "#38e060", false};
  tiled::ObjectLayer streets_{"streets", "#f0f0f0", false};
  tiled::ObjectLayer landmarks_{"landmarks", "#9058f0", false};
  tiled::ObjectLayer markers_{"markers", "#ffe060"};
};

}  // namespace

std::vector<tiled::ObjectLayer> CityLayersOf(const Surface& surface, const Rect& area) {
  v1::SettlementsQuery query;
  query.set_kind("city");
  *query.mutable_area() = MakeArea(area.x, area.y, area.width, area.height);
  const std::vector<size_t> cities = surface.FindSettlements(query);
  if (cities.empty()) return {};
  CityLayers layers(surface, area);
  for (const size_t index : cities) layers.Add(surface.SettlementAt(index, /*brief=*/false));
  return std::move(layers).Layers();
}

}  // namespace farfield
