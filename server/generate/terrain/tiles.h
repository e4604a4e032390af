#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace farfield::surface {

// The numbers are stored and sent, so new values go at the end.
// A game's own grounds and covers are numbered from here, which leaves room for those of later
// generators.
inline constexpr int kFirstExtra = 64;

enum class Ground : uint8_t {
  kWater,
  kSand,
  kGrass,
  kDirt,
  kRock,
  kSnow,
  kIce,
  kDust,
  kBasalt,
  kLava
};
inline constexpr auto kGroundNames = std::to_array<std::string_view>(
    {"water", "sand", "grass", "dirt", "rock", "snow", "ice", "dust", "basalt", "lava"});

enum class Cover : uint8_t {
  kNone,
  kForest,
  kRoad,
  kBridge,
  kBuilding,
  kFlowers,
  kBush,
  kBoulder,
  kCrag,
  kField,
  kWell,
  kCactus,
  kCrystal,
  kCrater,
  kBarrier,
  kLandmark,
  kPaving,
  kYard,
  kTurf,
  kStands,
  kTree,
  kFountain,
  kStall,
  kTank,
  kCrates,
  kRocket
};
inline constexpr auto kCoverNames = std::to_array<std::string_view>(
    {"none",  "forest", "road",   "bridge",   "building", "flowers", "bush",     "boulder", "crag",
     "field", "well",   "cactus", "crystal",  "crater",   "barrier", "landmark", "paving",  "yard",
     "turf",  "stands", "tree",   "fountain", "stall",    "tank",    "crates",   "rocket"});

// In [0, period), on both sides of zero.
constexpr int Wrap(int value, int period) { return (value % period + period) % period; }
constexpr int FloorDivide(int value, int by) { return (value - Wrap(value, by)) / by; }
// The shortest way east, or west if negative, on a planet of this width.
constexpr int Eastward(int from, int to, int width) {
  return Wrap(to - from + width / 2, width) - width / 2;
}

// A tile. x runs east, and y south from the north pole.
struct Point {
  int x = 0;
  int y = 0;

  auto operator<=>(const Point&) const = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  static Rect Around(Point centre, int radius) {
    return Rect{centre.x, centre.y, 1, 1}.Grown(radius);
  }

  // Just past the last column and row.
  int right() const { return x + width; }
  int bottom() const { return y + height; }
  size_t size() const { return static_cast<size_t>(width) * height; }
  bool Empty() const { return width <= 0 || height <= 0; }
  bool Contains(int at_x, int at_y) const {
    return at_x >= x && at_x < right() && at_y >= y && at_y < bottom();
  }
  // Of a tile inside, counting along the rows.
  size_t Index(int at_x, int at_y) const {
    return static_cast<size_t>(at_y - y) * width + (at_x - x);
  }
  Rect Grown(int by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
  Rect Moved(int east) const { return {x + east, y, width, height}; }
  Rect Intersect(const Rect& other) const;
  Rect Union(const Rect& other) const;

  template <typename Visit>
  void ForEach(const Visit& visit) const {
    for (int at_y = y; at_y < bottom(); ++at_y) {
      for (int at_x = x; at_x < right(); ++at_x) visit(at_x, at_y);
    }
  }

  bool operator==(const Rect&) const = default;
};

// Every `step`th tile of an area, from its north-west corner.
struct Window {
  Point corner;
  int columns = 0;
  int rows = 0;
  int step = 1;

  static Window Of(const Rect& area) { return {{area.x, area.y}, area.width, area.height}; }

  size_t size() const { return static_cast<size_t>(columns) * rows; }
  Rect Area() const { return {corner.x, corner.y, columns * step, rows * step}; }
  // The columns and rows of those of its tiles that lie in `area`.
  Rect Within(const Rect& area) const;
};

// A rectangle of tiles, a column for each property, in the order of Rect::Index.
struct Tiles {
  Tiles() = default;
  explicit Tiles(const Rect& rect)
      : area(rect),
        height(rect.size()),
        ground(rect.size()),
        cover(rect.size()),
        biome(rect.size()) {}

  // `part` must lie inside both.
  void Paste(const Tiles& from, const Rect& part);

  Rect area;
  // Sea level is 0. The sea has its floor's height, and a river or a lake its surface's.
  std::vector<int16_t> height;
  std::vector<Ground> ground;
  std::vector<Cover> cover;
  // Indexes Character::biomes. All 0 on a planet that has none.
  std::vector<uint8_t> biome;

  bool operator==(const Tiles&) const = default;
};

}  // namespace farfield::surface
