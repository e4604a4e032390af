#include "generate/terrain/landmarks.h"

#include <algorithm>
#include <set>

#include "core/error.h"
#include "generate/terrain/raster.h"

namespace farfield::surface {
namespace {

bool IsBlank(char letter) { return letter == '.' || letter == ' '; }

const FootprintMark* MarkOf(char letter) {
  const auto mark = std::ranges::find(kFootprintMarks, letter, &FootprintMark::letter);
  return mark == kFootprintMarks.end() ? nullptr : &*mark;
}

std::vector<Point> TilesOf(const Footprint& footprint) {
  std::vector<Point> tiles;
  for (int y = 0; y < std::ssize(footprint); ++y) {
    for (int x = 0; x < std::ssize(footprint[y]); ++x) {
      if (!IsBlank(footprint[y][x])) tiles.push_back({x, y});
    }
  }
  return tiles;
}

}  // namespace

std::optional<FootprintFault> FaultOf(const Footprint& footprint) {
  const std::vector<Point> tiles = TilesOf(footprint);
  if (tiles.empty()) return FootprintFault{0, "is empty: draw its tiles with #"};
  for (const auto [x, y] : tiles) {
    if (MarkOf(footprint[y][x])) continue;
    std::string letters;
    for (const FootprintMark& mark : kFootprintMarks) letters += {mark.letter, ' '};
    return FootprintFault{static_cast<size_t>(y),
                          fmt::format("has an unknown character at the start of {}: tiles are {}"
                                      "and a gap is a dot or a space",
                                      Quoted(footprint[y].substr(x)), letters)};
  }
  const Rect bounds = BoundsOf(tiles);
  if (std::max(bounds.width, bounds.height) > LandmarkType::kLongestSide) {
    return FootprintFault{0, fmt::format("is {} x {} tiles, but no side may be longer than {}",
                                         bounds.width, bounds.height, LandmarkType::kLongestSide)};
  }
  const Rect frame = bounds.Grown(1);
  std::vector<uint8_t> set(frame.size());
  for (const auto [x, y] : tiles) set[frame.Index(x, y)] = true;
  std::vector<size_t> first_rows;
  ForEachPatch(set, frame.width, [&](const std::vector<int>& patch) {
    first_rows.push_back(frame.y + patch[0] / frame.width);
  });
  if (first_rows.size() == 1) return std::nullopt;
  return FootprintFault{
      first_rows[1],
      fmt::format("is disconnected: its {} pieces must join by their sides", first_rows.size())};
}

Footprint Tidied(const Footprint& footprint) {
  const std::vector<Point> tiles = TilesOf(footprint);
  const Rect bounds = BoundsOf(tiles);
  Footprint tidied(bounds.height, std::string(bounds.width, '.'));
  for (const auto [x, y] : tiles) tidied[y - bounds.y][x - bounds.x] = footprint[y][x];
  return tidied;
}

void Validate(const Catalogue& catalogue) {
  if (catalogue.size() > kMostLandmarkTypes) {
    throw Error(ErrorCode::kInvalidArgument, "a catalogue has at most {} types of landmark",
                kMostLandmarkTypes);
  }
  std::set<std::string_view> names;
  for (const LandmarkType& type : catalogue) {
    const auto require = [&](bool holds, std::string_view why) {
      if (!holds)
        throw Error(ErrorCode::kInvalidArgument, "landmark {} {}", Quoted(type.name), why);
    };
    require(!type.name.empty() && type.name.size() <= LandmarkType::kMostNameBytes,
            "has a name that is empty or too long");
    require(names.insert(type.name).second, "is repeated");
    require(type.min >= 0 && type.min <= type.max && type.max <= LandmarkType::kMostCount,
            "has counts out of order or out of range");
    require(std::min(type.length, type.width) >= 1 &&
                std::max(type.length, type.width) <= LandmarkType::kLongestSide,
            "has a length or width out of range");
    require(type.footprints.size() <= LandmarkType::kMostFootprints, "has too many footprints");
    for (const Footprint& footprint : type.footprints) {
      if (const auto fault = FaultOf(footprint))
        require(false, "has a footprint that " + fault->why);
    }
  }
}

Shape Shape::Of(const Footprint& footprint) {
  Shape shape{.tiles = TilesOf(footprint)};
  const Rect bounds = BoundsOf(shape.tiles);
  shape.bounds = {0, 0, bounds.width, bounds.height};
  for (Point& tile : shape.tiles) {
    shape.covers.push_back(MarkOf(footprint[tile.y][tile.x])->cover);
    tile = {tile.x - bounds.x, tile.y - bounds.y};
  }
  return shape;
}

Shape Shape::Turned() const {
  Shape turned{{0, 0, bounds.height, bounds.width}, tiles, covers};
  for (Point& tile : turned.tiles) tile = {bounds.height - 1 - tile.y, tile.x};
  return turned;
}

}  // namespace farfield::surface
