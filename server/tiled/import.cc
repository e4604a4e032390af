#include "tiled/import.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace farfield::tiled {
namespace {

using surface::Cover;
using surface::Ground;
using surface::Point;
using surface::Rect;
using surface::Tiles;

constexpr int kFurthestTile = 1 << 24;
// Of the box round all that is painted, which on an infinite map may reach past the export.
constexpr size_t kMostPaintedCells = 4 * kMostTiles;
constexpr size_t kMostFaultsNamed = 10;

template <typename... Args>
Error Refusal(fmt::format_string<Args...> format, Args&&... args) {
  return Error(ErrorCode::kInvalidArgument, format, std::forward<Args>(args)...);
}

const std::string& Property(const MapFile& map, const char* name) {
  const auto found = map.properties.find(name);
  if (found == map.properties.end()) {
    throw Refusal("the map has no property {}; start from `farfield surface --format tmj`", name);
  }
  return found->second;
}

// In the map's cells, with the ring round the area.
Tiles OriginalOf(const MapFile& map, const Rect& area) {
  Tiles tiles(Rect{0, 0, area.width, area.height}.Grown(1));
  const std::string& packed = Property(map, kOriginalProperty);
  std::vector<uint32_t> cells;
  try {
    cells = UnpackCells(packed, "zlib", tiles.area.size());
  } catch (const Error& error) {
    throw Refusal("the map's property {} has been altered: {}", kOriginalProperty, error.what());
  }
  for (size_t i = 0; i < cells.size(); ++i) {
    tiles.ground[i] = static_cast<Ground>(cells[i] & 0xff);
    tiles.cover[i] = static_cast<Cover>(cells[i] >> kOriginalCoverShift & 0xff);
  }
  return tiles;
}

// Tiled keeps a layer's id when it is renamed, and gives a copy a new one.
const Layer& MainLayer(const MapFile& map, const Part& part) {
  auto found = std::ranges::find(map.layers, part.name,
                                 [](const Layer& layer) { return Lowered(layer.name); });
  if (found == map.layers.end()) found = std::ranges::find(map.layers, part.layer_id, &Layer::id);
  if (found == map.layers.end()) throw Refusal("the map has no tile layer named {}", part.name);
  return *found;
}

template <typename Visit>
void ForEachPainted(const Layer& layer, const Visit& visit) {
  for (const Chunk& chunk : layer.chunks) {
    chunk.area.ForEach([&](int x, int y) {
      const uint32_t cell = chunk.cells[chunk.area.Index(x, y)];
      if (cell & kIdBits) visit(Point{x, y}, cell);
    });
  }
}

GroundCorners Flipped(GroundCorners corners, uint32_t cell) {
  auto& [north_west, north_east, south_west, south_east] = corners;
  if (cell & kFlipDiagonal) std::swap(north_east, south_west);
  if (cell & kFlipHorizontal) corners = {north_east, north_west, south_east, south_west};
  if (cell & kFlipVertical) corners = {south_west, south_east, north_west, north_east};
  return corners;
}

// What the layers show, once the upper ones have covered the lower.
class Painting {
 public:
  Painting(const MapFile& map, const Rect& exported, std::vector<std::string>& hidden_layers)
      : map_(map), box_(exported) {
    const Layer& ground = MainLayer(map, kGroundPart);
    const Layer& cover = MainLayer(map, kCoverPart);
    std::vector<const Layer*> layers;
    for (const Layer& layer : map.layers) {
      // People hide one of our layers to work on the other.
      if (!layer.visible && &layer != &ground && &layer != &cover) {
        hidden_layers.push_back(layer.name);
        continue;
      }
      layers.push_back(&layer);
      ForEachPainted(layer, [&](Point at, uint32_t) { box_ = box_.Union({at.x, at.y, 1, 1}); });
    }
    if (box_.size() > kMostPaintedCells) {
      throw Error(ErrorCode::kTooLarge, "the painted cells span {} x {}, which is over {}",
                  box_.width, box_.height, kMostPaintedCells);
    }
    ground_.resize(box_.size());
    cover_.resize(box_.size());
    for (const Layer* layer : layers) {
      ForEachPainted(*layer, [&](Point at, uint32_t cell) { Paint(*layer, cover, at, cell); });
    }
  }

  const Rect& box() const { return box_; }
  const std::optional<GroundCorners>& ground(int x, int y) const {
    return ground_[box_.Index(x, y)];
  }
  Cover cover(int x, int y) const { return cover_[box_.Index(x, y)]; }

 private:
  void Paint(const Layer& layer, const Layer& grid, Point at, uint32_t cell) {
    const auto refusal = [&](const std::string& why) {
      return Refusal("cell {},{} of layer {} {}", at.x, at.y, Quoted(layer.name), why);
    };
    const uint32_t id = cell & kIdBits;
    const auto after = std::ranges::upper_bound(map_.sets, id, {}, &SetReference::first_id);
    if (after == map_.sets.begin()) throw refusal(fmt::format("has the unknown tile {}", id));
    const SetReference& set = *std::prev(after);
    if (!set.fault.empty()) throw refusal("needs the tile set " + set.fault);
    const int picture = PictureOf(set, static_cast<int>(id - set.first_id));
    const auto corners = CornersOf(picture);
    const auto cover = CoverOf(picture);
    if (!corners && !cover) {
      throw refusal(fmt::format("has an unknown tile: number {} of the tile set {} (global id {})",
                                id - set.first_id, Quoted(set.name), id));
    }
    const double offset = corners ? -map_.tile_pixels / 2.0 : 0;
    if (layer.offset_x - grid.offset_x != offset || layer.offset_y - grid.offset_y != offset) {
      throw refusal(fmt::format(
          "has a {0} tile, which belongs on a {0} layer: one whose offset is {1},{2}, not {3},{4}",
          corners ? kGroundPart.name : kCoverPart.name, grid.offset_x + offset,
          grid.offset_y + offset, layer.offset_x, layer.offset_y));
    }
    if (corners) ground_[box_.Index(at.x, at.y)] = Flipped(*corners, cell);
    if (cover) cover_[box_.Index(at.x, at.y)] = *cover;
  }

  // -1 if it is none of ours.
  static int PictureOf(const SetReference& set, int tile) {
    const auto name = set.properties.find(kPartProperty);
    if (name == set.properties.end()) return -1;
    for (const Part* part : {&kGroundPart, &kCoverPart}) {
      if (name->second == part->name && tile < part->size()) return part->PictureOf(tile);
    }
    return -1;
  }

  const MapFile& map_;
  Rect box_;
  std::vector<std::optional<GroundCorners>> ground_;
  std::vector<Cover> cover_;
};

// Gathers what the changed cells say of each tile, and where they disagree.
class Claims {
 public:
  Claims(const Rect& area, const Tiles& original, int planet_width)
      : area_(area), original_(original), planet_width_(planet_width) {}

  void AddGround(Point cell, const GroundCorners& corners) {
    const auto tile_of = [&](int i) { return Point{cell.x - 1 + i % 2, cell.y - 1 + i / 2}; };
    const auto is_new = [&](int i) {
      const auto [x, y] = tile_of(i);
      return !original_.area.Contains(x, y) ||
             original_.ground[original_.area.Index(x, y)] != corners[i];
    };
    if (!is_new(0) && !is_new(1) && !is_new(2) && !is_new(3)) return;
    // Half of a picture in the first or last row lies past the pole, and says nothing.
    if (!OnPlanet(tile_of(0)) && !OnPlanet(tile_of(2))) return PastPole(cell);
    for (int i = 0; i < 4; ++i) {
      if (OnPlanet(tile_of(i))) {
        Claim(&Tile::ground, surface::kGroundNames, cell, tile_of(i), corners[i], is_new(i));
      }
    }
  }

  void AddCover(Point cell, Cover cover) {
    const bool exported = original_.area.Contains(cell.x, cell.y);
    if (cover ==
        (exported ? original_.cover[original_.area.Index(cell.x, cell.y)] : Cover::kNone)) {
      return;
    }
    if (!OnPlanet(cell)) return PastPole(cell);
    Claim(&Tile::cover, surface::kCoverNames, cell, cell, cover, true);
  }

  template <typename... Args>
  void Fault(fmt::format_string<Args...> format, Args&&... args) {
    if (++fault_count_ > kMostFaultsNamed) return;
    faults_.push_back(fmt::format(format, std::forward<Args>(args)...));
  }

  std::vector<TileChange> Settle() {
    if (fault_count_ > faults_.size()) {
      faults_.push_back(fmt::format("and {} more", fault_count_ - faults_.size()));
    }
    if (!faults_.empty()) throw Refusal("{}", fmt::join(faults_, "; "));
    std::vector<TileChange> changes;
    for (const auto& [key, tile] : tiles_) {
      TileChange change{.at = {key.second, key.first}};
      if (tile.ground.is_new) change.ground = tile.ground.value;
      if (tile.cover.is_new) change.cover = tile.cover.value;
      if (change.ground || change.cover) changes.push_back(change);
    }
    return changes;
  }

 private:
  template <typename Value>
  struct Said {
    std::optional<Value> value;
    bool is_new = false;
    Point by;
  };
  struct Tile {
    Said<Ground> ground;
    Said<Cover> cover;
  };

  bool OnPlanet(Point tile) const {
    return area_.y + tile.y >= 0 && area_.y + tile.y < planet_width_ / 2;
  }

  void PastPole(Point cell) { Fault("cell {},{} is past the pole", cell.x, cell.y); }

  template <typename Value>
  void Claim(Said<Value> Tile::*what, std::span<const std::string_view> names, Point cell,
             Point tile, Value value, bool is_new) {
    const Point at{surface::Wrap(area_.x + tile.x, planet_width_), area_.y + tile.y};
    Said<Value>& said = tiles_[{at.y, at.x}].*what;
    if (!said.value) said = {value, is_new, cell};
    if (said.value == value) return;
    Fault("the changed cells {},{} and {},{} contradict each other: they make tile {},{} {} and {}",
          said.by.x, said.by.y, cell.x, cell.y, at.x, at.y, names[static_cast<size_t>(*said.value)],
          names[static_cast<size_t>(value)]);
  }

  Rect area_;
  const Tiles& original_;
  int planet_width_;
  // By y, then x.
  std::map<std::pair<int, int>, Tile> tiles_;
  std::vector<std::string> faults_;
  size_t fault_count_ = 0;
};

}  // namespace

Source SourceOf(const MapFile& map) {
  Source source{Property(map, kWorldProperty), Property(map, kPlanetProperty)};
  std::array<int, kAreaProperties.size()> numbers;
  for (size_t i = 0; i < numbers.size(); ++i) {
    const std::string& text = Property(map, kAreaProperties[i]);
    if (!absl::SimpleAtoi(text, &numbers[i]) || numbers[i] < -kFurthestTile ||
        numbers[i] > kFurthestTile) {
      throw Refusal("the map's property {} is {}, which is not a count of tiles",
                    kAreaProperties[i], Quoted(text));
    }
  }
  source.area = {numbers[0], numbers[1], numbers[2], numbers[3]};
  if (source.area.Empty() || source.area.size() > kMostTiles) {
    throw Refusal("the map's properties give {} x {} tiles, which no export has", numbers[2],
                  numbers[3]);
  }
  return source;
}

Changes ChangesOf(const MapFile& map, int planet_width) {
  const Rect area = SourceOf(map).area;
  const Rect exported = CellsOf(area);
  // A resized map does not say on which side it grew.
  if (!map.infinite && (map.width != exported.width || map.height != exported.height)) {
    throw Refusal("the map has been resized from {} x {} to {} x {}, so its place is not known",
                  exported.width, exported.height, map.width, map.height);
  }
  const Tiles original = OriginalOf(map, area);
  Changes changes;
  const Painting painting(map, exported, changes.hidden_layers);
  Claims claims(area, original, planet_width);
  painting.box().ForEach([&](int x, int y) {
    if (const auto& corners = painting.ground(x, y)) {
      claims.AddGround({x, y}, *corners);
    } else if (exported.Contains(x, y)) {
      claims.Fault("the ground of cell {},{} has been erased", x, y);
    }
    claims.AddCover({x, y}, painting.cover(x, y));
  });
  changes.tiles = claims.Settle();
  return changes;
}

}  // namespace farfield::tiled
