#include "generate/terrain/waters.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/random.h"

namespace farfield::surface {
namespace {

constexpr int kPoolReach = 44;
constexpr float kShore = -2;
// Any thinner, and tiles of water would touch only at their corners.
constexpr double kSpringRadius = 0.82;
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

Rect Window::Within(const Rect& area) const {
  const auto first = [&](int tiles, int most) {
    return tiles <= 0 ? 0 : std::min(step == 1 ? tiles : (tiles + step - 1) / step, most);
  };
  const int left = first(area.x - corner.x, columns);
  const int top = first(area.y - corner.y, rows);
  return {left, top, first(area.right() - corner.x, columns) - left,
          first(area.bottom() - corner.y, rows) - top};
}

Waters::Waters(uint64_t seed, const Fields& fields, const Biome& biome, const Settings& settings)
    : river_index_(fields.width()), pool_index_(fields.width()) {
  Drainage drainage = Drain(seed, fields, biome, settings);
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
    const Samples at = fields.At(tiles);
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
    }
  }
  std::copy_n(levels.begin(), lakes, lake_levels_.begin());
}

std::vector<Wetness> Waters::In(const Window& window, const Samples& at) const {
  std::vector<Wetness> wet(window.size());
  AddLakes(window, at, wet);
  AddRivers(window, wet);
  return wet;
}

void Waters::AddLakes(const Window& window, const Samples& at, std::vector<Wetness>& wet) const {
  for (const auto [id, east] : pool_index_.Find(window.Area())) {
    const Pool& pool = pools_[id];
    const Point from{window.corner.x - pool.centre.x - east, window.corner.y - pool.centre.y};
    const int16_t level = lake_levels_[pool.lake];
    window.Within(pool_index_.bounds(id).Moved(east)).ForEach([&](int column, int row) {
      const size_t i = static_cast<size_t>(row) * window.columns + column;
      if (wet[i].in_lake) return;
      const float depth =
          DepthIn(pool, from.x + column * window.step, from.y + row * window.step, at, i);
      if (depth <= kShore) return;
      wet[i].in_lake = depth > 0;
      wet[i].lake_level = level;
    });
  }
}

void Waters::AddRivers(const Window& window, std::vector<Wetness>& wet) const {
  constexpr int kSteps = RiverPoint::kSteps;
  for (const auto [id, east] : river_index_.Find(window.Area())) {
    const River& river = rivers_[id];
    const Point from{(window.corner.x - river.origin.x - east) * kSteps + kSteps / 2,
                     (window.corner.y - river.origin.y) * kSteps + kSteps / 2};
    for (size_t n = 0; n < river.points.size(); n += window.step < 4 ? 1 : 3) {
      const RiverPoint& point = river.points[n];
      // Every third point is enough to shape the valley.
      const int reach = n % 3 == 0 ? ReachOf(point) : point.radius / kSteps + 1;
      const Rect near = Rect::Around(river.TileOf(point), reach).Moved(east);
      window.Within(near).ForEach([&](int column, int row) {
        const int dx = point.x - from.x - column * window.step * kSteps;
        const int dy = point.y - from.y - row * window.step * kSteps;
        const bool own = static_cast<unsigned>((dx + kSteps / 2) | (dy + kSteps / 2)) < kSteps;
        const float gap =
            own ? Wetness::kMidstream
                : (std::sqrt(static_cast<float>(dx * dx + dy * dy)) - point.radius) / kSteps;
        Wetness& tile = wet[static_cast<size_t>(row) * window.columns + column];
        if (gap < tile.river_gap) {
          tile.river_gap = gap;
          tile.river_level = point.level;
        }
      });
    }
  }
}

size_t Waters::Bytes() const {
  size_t bytes = HeapBytes(rivers_) + river_index_.Bytes() + HeapBytes(pools_) +
                 pool_index_.Bytes() + HeapBytes(lake_levels_);
  for (const River& river : rivers_) bytes += HeapBytes(river.points);
  return bytes;
}

}  // namespace farfield::surface
