#include "generate/terrain/waters.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/random.h"

namespace farfield::surface {
namespace {

constexpr int kPoolReach = 44;
constexpr float kShore = -2;
// No tile of a lake is beside one where the floor has risen this far.
constexpr float kFarShore = -8;
// In sixteenths: no tile that is farther from a river's bank is beside one of its tiles.
constexpr int kBeside = 24;
// Any thinner, and tiles of water would touch only at their corners.
constexpr double kSpringRadius = 0.82;
// For each so many units above the sea, a river may fall one more from point to point.
constexpr int kSteepening = 16;
constexpr double kPointSpacing = 0.56;

// Positive under a lake. The land gives the outline, and a rising floor closes it where the land
// would let the water run off between the nodes.
float DepthIn(const Pool& pool, int dx, int dy, const Samples& at, size_t i) {
  const float distance = std::sqrt(static_cast<float>(dx * dx + dy * dy));
  if (at.height[i] < 0 || distance > kPoolReach) return kShore;
  const float beyond = std::max(0.F, distance - 15 + std::clamp(at.grain[i], -0.7F, 0.7F) * 13);
  return std::min(pool.brim - at.height[i], 5.F) - beyond * beyond * 0.02F;
}

// A smooth wave of period 1 between -1 and 1, for x above 0.
double Wave(double x) {
  const double f = 2 * (x - static_cast<int>(x)) - 1;
  return 4 * f * (1 - std::abs(f));
}

// A cubic curve that runs on smoothly into the next, with bends to each side that die out at both
// ends.
River Trace(uint64_t seed, const Reach& reach, int width, const Settings& settings) {
  using Vec = std::array<double, 2>;
  const auto between = [&](Point from, Point to) {
    return Vec{static_cast<double>(Eastward(from.x, to.x, width)),
               static_cast<double>(to.y - from.y)};
  };
  const auto radius_of = [&](double flow) {
    return std::min(0.68 + 0.34 * std::sqrt(flow), settings.max_river_width / 2);
  };
  const Vec chord = between(reach.from, reach.to);
  const Vec leaving = between(reach.before, reach.to);
  const Vec arriving = between(reach.from, reach.after);
  const double length = std::sqrt(chord[0] * chord[0] + chord[1] * chord[1]);
  const double first_radius = reach.before == reach.from ? kSpringRadius : radius_of(reach.flow_in);
  const double last_radius = radius_of(reach.flow_out);
  Random random(Hash(seed, reach.from.x, reach.from.y, reach.to.x, reach.to.y));
  const double phase = random.Unit();
  const double bends = random.Between(0.8, 1.4) * length / (20 + 6 * first_radius);
  const double swing = random.Between(0.5, 1.1) * settings.meander / std::max(length, 30.0);

  River river{reach.from, {}};
  const int steps = static_cast<int>(length * 5) + 20;
  Vec last{};
  for (int step = 0; step <= steps; ++step) {
    const double t = static_cast<double>(step) / steps;
    const double s = 1 - t;
    const double aside = swing * 16 * t * t * s * s * Wave(phase + bends * t);
    Vec at;
    for (int axis = 0; axis < 2; ++axis) {
      at[axis] = chord[axis] * t * t * (3 - 2 * t) +
                 (leaving[axis] * s - arriving[axis] * t) * 0.55 * t * s +
                 (axis == 0 ? -chord[1] : chord[0]) * aside;
    }
    const double moved = std::max(std::abs(at[0] - last[0]), std::abs(at[1] - last[1]));
    if (step > 0 && step < steps && moved < kPointSpacing) continue;
    last = at;
    const auto fixed = [](double tiles) {
      return static_cast<int16_t>(tiles * RiverPoint::kSteps);
    };
    river.points.push_back(
        {fixed(at[0] + 0.5), fixed(at[1] + 0.5), fixed(first_radius * s + last_radius * t), 0});
  }
  river.points.shrink_to_fit();
  return river;
}

int ReachOf(const RiverPoint& point) {
  return point.radius / RiverPoint::kSteps + static_cast<int>(Wetness::kValley) + 1;
}

// Numbers distinct tiles from 0, without the cost of a node for each.
class TileNumbers {
 public:
  explicit TileNumbers(size_t most) : slots_(std::bit_ceil(2 * most + 1), {0, -1}) {}

  int Of(uint32_t key) {
    size_t slot = Mix(key, 0) & (slots_.size() - 1);
    while (slots_[slot].second >= 0 && slots_[slot].first != key) {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    if (slots_[slot].second < 0) slots_[slot] = {key, count_++};
    return slots_[slot].second;
  }

 private:
  std::vector<std::pair<uint32_t, int>> slots_;
  int count_ = 0;
};

}  // namespace

Waters::Waters(uint64_t seed, const Fields& fields, const Biome& biome, const Settings& settings,
               const TerrainRules& rules)
    : keeps_banks_(rules.tends_waters && !biome.dried_up()),
      mouths_(fields.width()),
      river_index_(fields.width()),
      pool_index_(fields.width()) {
  Drainage drainage = Drain(seed, fields, biome, settings);
  if (keeps_banks_) mouths_.Make(Hash(seed, "surface mouths"), fields, drainage.reaches);
  pools_ = std::move(drainage.pools);
  lake_levels_.resize(drainage.lakes);
  for (const Pool& pool : pools_) {
    pool_index_.Add(Rect::Around(pool.centre, kPoolReach));
    lake_levels_[pool.lake] = static_cast<int16_t>(pool.brim);
  }
  const uint64_t meander_seed = Hash(seed, "surface meanders");
  rivers_.reserve(drainage.reaches.size());
  for (const Reach& reach : drainage.reaches) {
    const River& river = rivers_.emplace_back(Trace(meander_seed, reach, fields.width(), settings));
    Rect bounds = Rect::Around(river.origin, 0);
    for (const RiverPoint& point : river.points) {
      bounds = bounds.Union(Rect::Around(river.TileOf(point), ReachOf(point)));
    }
    river_index_.Add(bounds);
  }
  SetLevels(fields);
}

// Water lies as high as it can without running uphill. All of a lake shares one level, and so do
// all the points in one tile, so the rule holds however rivers meet or cross.
void Waters::SetLevels(const Fields& fields) {
  size_t count = 0;
  for (const River& river : rivers_) count += river.points.size();
  const int lakes = static_cast<int>(lake_levels_.size());
  std::vector<int16_t> levels = lake_levels_;
  levels.resize(lakes + count);
  std::vector<int> shared;
  shared.reserve(count);
  TileNumbers numbers(count);
  std::vector<Point> tiles;
  for (int id = 0; id < std::ssize(rivers_); ++id) {
    tiles.clear();
    for (const RiverPoint& point : rivers_[id].points) tiles.push_back(rivers_[id].TileOf(point));
    Samples at = fields.At(tiles);
    for (const auto [mouth_id, east] : mouths_.index().Find(river_index_.bounds(id))) {
      const Mouths::Mouth& mouth = mouths_.all()[mouth_id];
      for (size_t i = 0; !mouth.IsDelta() && i < tiles.size(); ++i) {
        at.height[i] = mouth.Shaped(tiles[i].x - mouth.coast.x - east, tiles[i].y - mouth.coast.y,
                                    at.height[i], at.grain[i]);
      }
    }
    const std::vector<AreaIndex::Hit> pools = pool_index_.Find(river_index_.bounds(id));
    for (size_t i = 0; i < tiles.size(); ++i) {
      const auto flooding = std::ranges::find_if(pools, [&](const AreaIndex::Hit& hit) {
        const Pool& pool = pools_[hit.id];
        return DepthIn(pool, tiles[i].x - pool.centre.x - hit.east, tiles[i].y - pool.centre.y, at,
                       i) > 0;
      });
      if (flooding != pools.end()) {
        shared.push_back(pools_[flooding->id].lake);
      } else {
        shared.push_back(lakes + numbers.Of(tiles[i].y * 65536 + Wrap(tiles[i].x, fields.width())));
        levels[shared.back()] = static_cast<int16_t>(std::max(at.height[i] - 1, 0.F));
      }
    }
  }
  for (bool lowered = true; lowered;) {
    lowered = false;
    const int* next = shared.data();
    for (River& river : rivers_) {
      int16_t upstream = INT16_MAX;
      for (RiverPoint& point : river.points) {
        int16_t& level = levels[*next++];
        lowered |= level > upstream;
        point.level = upstream = level = std::min(level, upstream);
      }
      // Near the sea a river falls gently, and so cuts a valley where it would have made a wall.
      for (int back = 1; keeps_banks_ && back < std::ssize(river.points); ++back) {
        const int below = levels[next[-back]];
        const int most = below + back % 2 + below / kSteepening;
        int16_t& level = levels[next[-back - 1]];
        if (next[-back - 1] < lakes || level <= most) continue;
        level = static_cast<int16_t>(most);
        lowered = true;
      }
    }
  }
  std::copy_n(levels.begin(), lakes, lake_levels_.begin());
}

bool Waters::Fill(const Window& window, Samples& at, size_t first, Wetness* wet) const {
  thread_local std::vector<AreaIndex::Hit> hits;
  bool any = false;
  const auto for_each = [&](const AreaIndex& index, const auto& visit) {
    index.Find(window.Area(), hits);
    any |= !hits.empty();
    for (const AreaIndex::Hit hit : hits) visit(hit);
  };
  for_each(river_index_, [&](AreaIndex::Hit hit) { AddRiver(hit, window, wet); });
  for_each(mouths_.index(), [&](AreaIndex::Hit hit) { ShapeMouth(hit, window, at, first, wet); });
  for_each(pool_index_, [&](AreaIndex::Hit hit) { AddLake(hit, window, at, first, wet); });
  return any;
}

void Waters::ShapeMouth(AreaIndex::Hit hit, const Window& window, Samples& at, size_t first,
                        const Wetness* wet) const {
  const Mouths::Mouth& mouth = mouths_.all()[hit.id];
  const Point from{window.corner.x - mouth.coast.x - hit.east, window.corner.y - mouth.coast.y};
  window.Within(mouths_.index().bounds(hit.id).Moved(hit.east)).ForEach([&](int column, int row) {
    const size_t tile = static_cast<size_t>(row) * window.columns + column;
    const size_t i = first + tile;
    // A delta's arms keep the floor of the sea.
    if (mouth.IsDelta() && wet[tile].river_gap <= 0) return;
    const float before = at.height[i];
    at.height[i] = mouth.Shaped(from.x + column * window.step, from.y + row * window.step, before,
                                at.grain[i]);
    if (at.height[i] > before) at.river[i] = 0.7F;
  });
}

void Waters::AddLake(AreaIndex::Hit hit, const Window& window, const Samples& at, size_t first,
                     Wetness* wet) const {
  const Pool& pool = pools_[hit.id];
  const Point from{window.corner.x - pool.centre.x - hit.east, window.corner.y - pool.centre.y};
  const int16_t level = lake_levels_[pool.lake];
  window.Within(pool_index_.bounds(hit.id).Moved(hit.east)).ForEach([&](int column, int row) {
    const size_t i = static_cast<size_t>(row) * window.columns + column;
    if (wet[i].in_lake) return;
    const int dx = from.x + column * window.step;
    const int dy = from.y + row * window.step;
    const float depth = DepthIn(pool, dx, dy, at, first + i);
    if (keeps_banks_ && dx * dx + dy * dy <= kPoolReach * kPoolReach && depth > kFarShore - 4) {
      const auto drop = static_cast<int>(std::max(kFarShore - depth, 0.F) * 3);
      wet[i].bank = std::max(wet[i].bank, static_cast<int16_t>(level - drop));
    }
    if (depth <= kShore) return;
    wet[i].in_lake = depth > 0;
    wet[i].lake_level = level;
  });
}

void Waters::AddRiver(AreaIndex::Hit hit, const Window& window, Wetness* wet) const {
  constexpr int kSteps = RiverPoint::kSteps;
  const River& river = rivers_[hit.id];
  const Rect area = window.Area().Moved(-hit.east);
  const Point from{(area.x - river.origin.x) * kSteps + kSteps / 2,
                   (area.y - river.origin.y) * kSteps + kSteps / 2};
  // Every third point is enough to shape the valley, and from far off.
  for (size_t n = 0; n < river.points.size(); n += window.step < 4 ? 1 : 3) {
    const RiverPoint& point = river.points[n];
    const int reach = n % 3 == 0 ? ReachOf(point) : point.radius / kSteps + 1 + keeps_banks_;
    const Point centre = river.TileOf(point);
    if (!area.Grown(reach).Contains(centre.x, centre.y)) continue;
    const Rect near = window.Within(Rect::Around(centre, reach).Moved(hit.east));
    const int beside = keeps_banks_ ? (point.radius + kBeside) * (point.radius + kBeside) : -1;
    for (int row = near.y; row < near.bottom(); ++row) {
      const int dy = point.y - from.y - row * window.step * kSteps;
      Wetness* tile = wet + static_cast<size_t>(row) * window.columns + near.x;
      int dx = point.x - from.x - near.x * window.step * kSteps;
      for (int left = near.width; left > 0; --left, ++tile, dx -= window.step * kSteps) {
        const int squared = dx * dx + dy * dy;
        const bool own = static_cast<unsigned>((dx + kSteps / 2) | (dy + kSteps / 2)) < kSteps;
        const float gap = own ? Wetness::kMidstream
                              : (std::sqrt(static_cast<float>(squared)) - point.radius) / kSteps;
        tile->river_level = gap < tile->river_gap ? point.level : tile->river_level;
        tile->river_gap = std::min(tile->river_gap, gap);
        tile->bank = std::max(tile->bank, squared <= beside ? point.level : Wetness::kDry);
      }
    }
  }
}

size_t Waters::Bytes() const {
  size_t bytes = HeapBytes(rivers_) + river_index_.Bytes() + HeapBytes(pools_) +
                 pool_index_.Bytes() + HeapBytes(lake_levels_) + mouths_.Bytes();
  for (const River& river : rivers_) bytes += HeapBytes(river.points);
  return bytes;
}

}  // namespace farfield::surface
