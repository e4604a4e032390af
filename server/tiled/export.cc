#include "tiled/export.h"

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "tiled/file.h"

namespace farfield::tiled {
namespace {

using Json = nlohmann::json;
using surface::Rect;
using surface::Tiles;

constexpr int RowsOf(const Part& part) { return (part.size() + part.columns - 1) / part.columns; }

// Tiled counts the blank end of a picture's last row as tiles too.
constexpr int kFirstGroundId = 1;
constexpr int kFirstCoverId = kFirstGroundId + RowsOf(kGroundPart) * kGroundPart.columns;

// What Tiled tints the corners with, in the order of Ground.
constexpr std::array<const char*, kGrounds> kGroundTints = {
    "#3f7fd0", "#e8d49a", "#62b04e", "#a07848", "#8a8580",
    "#f4f8fc", "#b0dcf0", "#b8b0a4", "#403c44", "#f06020"};

struct CoverBrush {
  const char* name;
  SheetRow row;
  const char* tint;
};
constexpr CoverBrush kThicketBrushes[] = {{"forest", kBroadleafRow, "#2f7d32"},
                                          {"pines", kPineRow, "#1f5c46"},
                                          {"snowy pines", kSnowyPineRow, "#bfe0d4"},
                                          {"crags", kCragRow, "#77706a"},
                                          {"snowy crags", kSnowyCragRow, "#d8dce4"}};
constexpr CoverBrush kWayBrushes[] = {{"road", kRoadRow, "#c8b088"},
                                      {"bridge", kBridgeRow, "#8a5a30"},
                                      {"field", kFieldRow, "#d0b040"}};

std::string ImageName(const std::string& stem, const Part& part) {
  return fmt::format("{}.{}.png", stem, part.name);
}

Json PropertiesJson(const Properties& properties) {
  Json list = Json::array();
  // Tiled cuts whole numbers to 32 bits, so all are strings.
  for (const auto& [name, value] : properties) {
    list.push_back({{"name", name}, {"type", "string"}, {"value", value}});
  }
  return list;
}

Json WangColour(std::string_view name, const char* tint, int tile) {
  return {{"name", name}, {"color", tint}, {"tile", tile}, {"probability", 1}};
}

// A Wang id goes clockwise from the top side, by sides and corners in turn. 0 is no colour.
Json WangTile(int tile, const std::array<int, 8>& id) { return {{"tileid", tile}, {"wangid", id}}; }

Json GroundWangSet() {
  constexpr int kAllAlike = (kCornerPictures - 1) / (kGrounds - 1);
  Json set = {{"name", "ground"}, {"type", "corner"}, {"tile", -1}};
  for (int ground = 0; ground < kGrounds; ++ground) {
    set["colors"].push_back(
        WangColour(surface::kGroundNames[ground], kGroundTints[ground], ground * kAllAlike));
  }
  for (int tile = 0; tile < kGroundPart.size(); ++tile) {
    const GroundCorners corners = CornersOf(kGroundPart.PictureOf(tile)).value();
    const auto colour = [&](int corner) { return static_cast<int>(corners[corner]) + 1; };
    set["wangtiles"].push_back(
        WangTile(tile, {0, colour(1), 0, colour(3), 0, colour(2), 0, colour(0)}));
  }
  return set;
}

// `bits` gives, for each place in a Wang id, its bit in a picture's column.
Json CoverWangSet(const char* name, const char* type, std::span<const CoverBrush> brushes,
                  const std::array<int, 8>& bits) {
  Json set = {{"name", name}, {"type", type}, {"tile", -1}};
  int colour = 0;
  for (const CoverBrush& brush : brushes) {
    ++colour;
    const int first = (brush.row - kBroadleafRow) * kSheetColumns;
    set["colors"].push_back(WangColour(brush.name, brush.tint, first + kSheetColumns - 1));
    for (int column = 1; column < kSheetColumns; ++column) {
      std::array<int, 8> id{};
      for (size_t i = 0; i < id.size(); ++i) id[i] = column & bits[i] ? colour : 0;
      set["wangtiles"].push_back(WangTile(first + column, id));
    }
  }
  return set;
}

Json SetJson(const Part& part, int first_id, int pixels, const std::string& stem, Json wang_sets) {
  return {{"firstgid", first_id},
          {"name", part.name},
          {"image", ImageName(stem, part)},
          {"imagewidth", part.columns * pixels},
          {"imageheight", RowsOf(part) * pixels},
          {"columns", part.columns},
          {"tilecount", RowsOf(part) * part.columns},
          {"tilewidth", pixels},
          {"tileheight", pixels},
          {"margin", 0},
          {"spacing", 0},
          {"properties", PropertiesJson({{kPartProperty, part.name}})},
          {"wangsets", std::move(wang_sets)}};
}

Json SetsJson(int pixels, const std::string& stem) {
  Json cover_sets =
      Json::array({CoverWangSet("woods and crags", "corner", kThicketBrushes,
                                {0, kNorthEast, 0, kSouthEast, 0, kSouthWest, 0, kNorthWest}),
                   CoverWangSet("roads and fields", "edge", kWayBrushes,
                                {kNorth, 0, kEast, 0, kSouth, 0, kWest, 0})});
  return Json::array(
      {SetJson(kGroundPart, kFirstGroundId, pixels, stem, Json::array({GroundWangSet()})),
       SetJson(kCoverPart, kFirstCoverId, pixels, stem, std::move(cover_sets))});
}

// Tiled takes a layer without `opacity` and `visible` to be invisible.
Json LayerJson(int id, std::string_view name, const char* type, bool visible = true) {
  return {{"id", id}, {"name", name}, {"type", type},      {"x", 0},
          {"y", 0},   {"opacity", 1}, {"visible", visible}};
}

template <typename CellAt>
Json TileLayerJson(const Part& part, const Rect& area, const CellAt& cell_at) {
  const Rect cells = CellsOf(area);
  Json layer = LayerJson(part.layer_id, part.name, "tilelayer");
  layer["width"] = cells.width;
  layer["height"] = cells.height;
  Json& data = layer["data"];
  cells.ForEach([&](int x, int y) { data.push_back(cell_at(area.x + x, area.y + y)); });
  return layer;
}

Json ObjectJson(const Object& object, int id, const Rect& area, int pixels) {
  const Spot first = object.spots.at(0);
  Json json = {{"id", id},
               {"name", object.name},
               {"type", object.type},
               {"x", (first.x - area.x) * pixels},
               {"y", (first.y - area.y) * pixels},
               {"width", 0},
               {"height", 0},
               {"rotation", 0},
               {"visible", true},
               {"properties", PropertiesJson(object.properties)}};
  if (object.shape == Object::Shape::kPoint) {
    json["point"] = true;
  } else if (object.shape == Object::Shape::kRectangle) {
    json["width"] = (object.spots.at(1).x - first.x) * pixels;
    json["height"] = (object.spots.at(1).y - first.y) * pixels;
  } else {
    Json& points = json["polygon"];
    for (const Spot& spot : object.spots) {
      points.push_back({{"x", (spot.x - first.x) * pixels}, {"y", (spot.y - first.y) * pixels}});
    }
  }
  return json;
}

// It goes by the pictures, since a barrier is shown as a crag, and a game's own kinds as ours.
std::string Original(const Tiles& tiles, const Rect& area) {
  std::vector<uint32_t> original;
  area.Grown(1).ForEach([&](int x, int y) {
    const auto ground = CornersOf(GroundPicture(tiles, x, y))->back();
    const auto picture = area.Contains(x, y) ? CoverPicture(tiles, x, y) : std::nullopt;
    const auto cover = picture ? CoverOf(*picture).value() : surface::Cover::kNone;
    original.push_back(static_cast<uint32_t>(ground) | static_cast<uint32_t>(cover)
                                                           << kOriginalCoverShift);
  });
  return PackCells(original);
}

Properties MapProperties(const Source& source, const Tiles& tiles) {
  const Rect& area = source.area;
  Properties properties = {{kWorldProperty, source.world},
                           {kPlanetProperty, source.planet},
                           {kOriginalProperty, Original(tiles, area)}};
  const std::array numbers = {area.x, area.y, area.width, area.height};
  for (size_t i = 0; i < numbers.size(); ++i) {
    properties[kAreaProperties[i]] = std::to_string(numbers[i]);
  }
  return properties;
}

}  // namespace

void CheckExportArea(const Rect& area) {
  if (!area.Empty() && area.size() > kMostTiles) {
    throw Error(ErrorCode::kTooLarge, "a Tiled map may have {} tiles, and {} x {} is more",
                kMostTiles, area.width, area.height);
  }
}

std::string ExportMap(const Source& source, const Tiles& tiles,
                      const std::vector<ObjectLayer>& object_layers, const TileSet& tile_set,
                      const std::string& stem) {
  const Rect& area = source.area;
  CheckExportArea(area);
  const int pixels = tile_set.tile_pixels();
  Json layers = Json::array();
  layers.push_back(TileLayerJson(kGroundPart, area, [&](int x, int y) {
    return kFirstGroundId + kGroundPart.TileOf(GroundPicture(tiles, x, y));
  }));
  layers[0]["offsetx"] = layers[0]["offsety"] = -pixels / 2;
  layers.push_back(TileLayerJson(kCoverPart, area, [&](int x, int y) {
    const auto picture = area.Contains(x, y) ? CoverPicture(tiles, x, y) : std::nullopt;
    return picture ? kFirstCoverId + kCoverPart.TileOf(*picture) : 0;
  }));
  int next_layer = kCoverPart.layer_id + 1;
  int next_object = 1;
  for (const ObjectLayer& from : object_layers) {
    Json layer = LayerJson(next_layer++, from.name, "objectgroup", from.visible);
    layer["color"] = from.colour;
    layer["draworder"] = "index";
    Json& objects = layer["objects"] = Json::array();
    for (const Object& object : from.objects) {
      objects.push_back(ObjectJson(object, next_object++, area, pixels));
    }
    layers.push_back(std::move(layer));
  }
  Json map = {{"type", "map"},
              {"version", "1.8"},
              {"orientation", "orthogonal"},
              {"renderorder", "right-down"},
              {"infinite", false},
              {"width", CellsOf(area).width},
              {"height", CellsOf(area).height},
              {"tilewidth", pixels},
              {"tileheight", pixels},
              {"nextlayerid", next_layer},
              {"nextobjectid", next_object},
              {"properties", PropertiesJson(MapProperties(source, tiles))}};
  map["tilesets"] = SetsJson(pixels, stem);
  map["layers"] = std::move(layers);
  return map.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::vector<Attachment> ExportAttachments(const TileSet& tile_set, const std::string& stem) {
  const Image complete = tile_set.CompleteSheet();
  const int pixels = tile_set.tile_pixels();
  std::vector<Attachment> attachments;
  for (const Part& part : {kGroundPart, kCoverPart}) {
    Image image(part.columns * pixels, RowsOf(part) * pixels, {});
    for (int tile = 0; tile < part.size(); ++tile) {
      const int picture = part.PictureOf(tile);
      for (int y = 0; y < pixels; ++y) {
        std::copy_n(&complete.At(picture % kCompleteSheetColumns * pixels,
                                 picture / kCompleteSheetColumns * pixels + y),
                    pixels,
                    &image.At(tile % part.columns * pixels, tile / part.columns * pixels + y));
      }
    }
    attachments.push_back({ImageName(stem, part), std::move(image)});
  }
  return attachments;
}

}  // namespace farfield::tiled
