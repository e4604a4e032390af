#include "tiled/file.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "core/error.h"
#include "text/files.h"

namespace farfield::tiled {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr int kDeepest = 64;
constexpr size_t kMostSets = 64;
constexpr int kFurthestCell = 1 << 20;

void CheckDepth(int depth) {
  if (depth > kDeepest) throw Error(ErrorCode::kTooLarge, "it is nested over {} deep", kDeepest);
}

Json CellsOfXml(const pugi::xml_node& node, std::string_view encoding) {
  if (encoding == "base64") return node.child_value();
  Json cells = Json::array();
  const auto add = [&](absl::string_view text) {
    uint32_t cell = 0;
    if (!absl::SimpleAtoi(text, &cell)) {
      throw Error(ErrorCode::kMalformed, "{} is not a tile's number", Quoted(std::string(text)));
    }
    cells.push_back(cell);
  };
  for (const auto text : absl::StrSplit(node.child_value(), ',', absl::SkipWhitespace())) add(text);
  for (const auto& tile : node.children("tile")) add(tile.attribute("gid").as_string("0"));
  return cells;
}

// The parts of a TMX element that we read, as TMJ would have them.
Json FromXml(const pugi::xml_node& node, int depth) {
  CheckDepth(depth);
  Json json = {{"type", node.name()}};
  for (const char* key : {"name", "source", "orientation"}) {
    if (const auto text = node.attribute(key)) json[key] = text.value();
  }
  for (const char* key :
       {"id", "x", "y", "width", "height", "tilewidth", "firstgid", "offsetx", "offsety"}) {
    const auto text = node.attribute(key);
    if (!text) continue;
    double number = 0;
    if (!absl::SimpleAtod(text.value(), &number)) {
      throw Error(ErrorCode::kMalformed, "{} is {}, not a number", key, Quoted(text.value()));
    }
    json[key] = number;
  }
  for (const char* key : {"infinite", "visible"}) {
    if (const auto flag = node.attribute(key)) json[key] = flag.as_bool();
  }
  for (const auto& property : node.child("properties").children("property")) {
    json["properties"].push_back(
        {{"name", property.attribute("name").value()},
         {"value", property.attribute("value").as_string(property.child_value())}});
  }
  for (const auto& child : node.children()) {
    const std::string_view name = child.name();
    if (name == "tileset") json["tilesets"].push_back(FromXml(child, depth + 1));
    if (name == "layer" || name == "group") json["layers"].push_back(FromXml(child, depth + 1));
  }
  if (const auto data = node.child("data")) {
    const std::string_view encoding = data.attribute("encoding").value();
    json["type"] = "tilelayer";
    json["compression"] = data.attribute("compression").value();
    for (const auto& chunk : data.children("chunk")) {
      json["chunks"].push_back(FromXml(chunk, depth + 1));
      json["chunks"].back()["data"] = CellsOfXml(chunk, encoding);
    }
    if (!data.child("chunk")) json["data"] = CellsOfXml(data, encoding);
  }
  return json;
}

// Parsing needs no stack, but copying and printing do.
void CheckNesting(const Json& json, int depth) {
  if (!json.is_structured()) return;
  CheckDepth(depth / 2);
  for (const Json& item : json) CheckNesting(item, depth + 1);
}

Json Parse(const std::string& text) {
  const size_t first = text.find_first_of("<{");
  if (first == std::string::npos) throw Error(ErrorCode::kMalformed, "it is neither JSON nor XML");
  if (text[first] == '{') {
    Json json = Json::parse(text);
    CheckNesting(json, 0);
    return json;
  }
  pugi::xml_document document;
  if (const auto result = document.load_buffer(text.data(), text.size()); !result) {
    throw Error(ErrorCode::kMalformed, "bad XML at byte {}: {}", result.offset,
                result.description());
  }
  return FromXml(document.document_element(), 0);
}

// Puts `where` before any refusal.
template <typename Read>
void Within(const std::string& where, const Read& read) {
  try {
    read();
  } catch (const Error& error) {
    throw Error(error.code(), "{}: {}", where, error.what());
  } catch (const Json::exception& error) {
    // It starts with a code in brackets, and may quote the file.
    const std::string_view what = error.what();
    const std::string_view cause = what.substr(what.find(' ') + 1);
    throw Error(ErrorCode::kMalformed, "{}: {}", where, cause.substr(0, cause.find("; last read")));
  }
}

const Json& List(const Json& json, const char* key) {
  static const Json kEmpty = Json::array();
  return json.contains(key) ? json[key] : kEmpty;
}

int64_t Whole(const Json& json, std::string_view what, int64_t least, int64_t most) {
  const double number = json.is_number() ? json.get<double>() : NAN;
  if (!(number >= least && number <= most) || number != std::floor(number)) {
    throw Error(ErrorCode::kMalformed, "{} must be a whole number from {} to {}, not {}", what,
                least, most, Quoted(json.dump()));
  }
  return static_cast<int64_t>(number);
}

int Field(const Json& json, const char* key, int least, int most = kFurthestCell) {
  return static_cast<int>(Whole(json.value(key, Json(0)), key, least, most));
}

Properties PropertiesOf(const Json& json) {
  Properties properties;
  for (const Json& property : List(json, "properties")) {
    const Json& value = property.at("value");
    properties[property.at("name")] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return properties;
}

SetReference ReadSet(const Json& json, const fs::path& folder) {
  SetReference set{.first_id = static_cast<uint32_t>(Field(json, "firstgid", 1, kIdBits))};
  const auto describe = [&](const Json& from) {
    set.name = from.value("name", "");
    set.properties = PropertiesOf(from);
  };
  if (!json.contains("source")) {
    describe(json);
    return set;
  }
  set.name = json["source"];
  try {
    Within(Quoted(set.name), [&] {
      std::error_code ignored;
      if (!fs::is_regular_file(folder / set.name, ignored)) {
        throw Error(ErrorCode::kNotFound, "there is no such file");
      }
      describe(Parse(ReadFile(folder / set.name, kMostFileBytes)));
    });
  } catch (const Error& error) {
    set.fault = error.what();
  }
  return set;
}

class LayerReader {
 public:
  explicit LayerReader(MapFile& map) : map_(map) {}

  void ReadGroup(const Json& group, const Layer& outer) {
    for (const Json& json : List(group, "layers")) {
      Layer layer{.id = Field(json, "id", 0, kIdBits),
                  .name = json.value("name", ""),
                  .visible = outer.visible && json.value("visible", true),
                  .offset_x = outer.offset_x + json.value("offsetx", 0.0),
                  .offset_y = outer.offset_y + json.value("offsety", 0.0)};
      ReadGroup(json, layer);
      if (json.value("type", "") != "tilelayer") continue;
      Within("layer " + Quoted(layer.name), [&] {
        const std::string compression = json.value("compression", "");
        if (!map_.infinite) layer.chunks.push_back(ReadChunk(json, compression));
        for (const Json& chunk : List(json, "chunks")) {
          layer.chunks.push_back(ReadChunk(chunk, compression));
        }
      });
      map_.layers.push_back(std::move(layer));
    }
  }

 private:
  Chunk ReadChunk(const Json& json, std::string_view compression) {
    Chunk chunk{.area = {Field(json, "x", -kFurthestCell), Field(json, "y", -kFurthestCell),
                         Field(json, "width", 1), Field(json, "height", 1)}};
    const size_t count = chunk.area.size();
    if ((cells_ += count) > kMostCells) {
      throw Error(ErrorCode::kTooLarge, "the layers have over {} cells in all", kMostCells);
    }
    const Json& data = json.at("data");
    if (data.is_string()) {
      chunk.cells = UnpackCells(data.get_ref<const std::string&>(), compression, count);
      return chunk;
    }
    if (data.size() != count) {
      throw Error(ErrorCode::kMalformed, "it has {} cells, not {} x {}", data.size(),
                  chunk.area.width, chunk.area.height);
    }
    for (const Json& cell : data) chunk.cells.push_back(Whole(cell, "a cell", 0, UINT32_MAX));
    return chunk;
  }

  MapFile& map_;
  size_t cells_ = 0;
};

}  // namespace

MapFile ReadMapFile(const fs::path& path) {
  const std::string text = ReadFile(path, kMostFileBytes);
  MapFile map;
  Within(path.string(), [&] {
    const Json json = Parse(text);
    if (!json.contains("orientation")) throw Error(ErrorCode::kMalformed, "it is not a Tiled map");
    if (json["orientation"] != "orthogonal") {
      throw Error(ErrorCode::kUnsupported, "the map is {}, not orthogonal",
                  Quoted(json["orientation"].get<std::string>()));
    }
    map.width = Field(json, "width", 0);
    map.height = Field(json, "height", 0);
    map.tile_pixels = Field(json, "tilewidth", 1);
    map.infinite = json.value("infinite", false);
    map.properties = PropertiesOf(json);
    if (List(json, "tilesets").size() > kMostSets) {
      throw Error(ErrorCode::kTooLarge, "it has over {} tile sets", kMostSets);
    }
    for (const Json& set : List(json, "tilesets")) {
      map.sets.push_back(ReadSet(set, path.parent_path()));
    }
    std::ranges::sort(map.sets, {}, &SetReference::first_id);
    LayerReader(map).ReadGroup(json, {});
  });
  return map;
}

}  // namespace farfield::tiled
