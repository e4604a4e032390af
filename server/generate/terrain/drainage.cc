#include "generate/terrain/drainage.h"

#include <algorithm>
#include <array>
#include <queue>
#include <utility>

#include "core/hash.h"

namespace farfield::surface {
namespace {

constexpr int kSpacing = 32;
constexpr int kJitter = 9;
constexpr size_t kSmallestSea = 3;
constexpr int kNone = -1;
// Rivers avoid frozen land as if it were this much higher.
constexpr float kIceCap = 150;
constexpr float kForkShare = 0.4F;
constexpr float kRainOfOld = 0.03F;

using Lowest =
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>>;

class Basins {
 public:
  Basins(uint64_t seed, const Fields& fields, const Biome& biome, const Settings& settings)
      : seed_(seed), settings_(settings), columns_(fields.width() / kSpacing), rows_(columns_ / 2) {
    Rect{0, 0, columns_, rows_}.ForEach([&](int x, int y) {
      const uint64_t bits = Hash(seed, x, y);
      const auto jitter = [&](int shift) {
        return static_cast<int>((bits >> shift & 0xffff) % (2 * kJitter + 1)) - kJitter;
      };
      places_.push_back({x * kSpacing + y % 2 * kSpacing / 2 + jitter(0),
                         y * kSpacing + kSpacing / 2 + jitter(16)});
    });
    at_ = fields.At(places_);
    nodes_.resize(places_.size());
    FindSeas(biome);
    Flood(biome);
    GatherRain(biome);
  }

  std::vector<Reach> Reaches() const {
    std::vector<Reach> reaches;
    for (auto it = order_.rbegin(); it != order_.rend(); ++it) {
      const Node& node = nodes_[*it];
      if (node.flow < 1) continue;
      const float forked = node.fork == kNone ? 0 : node.flow * kForkShare;
      reaches.push_back(ReachOf(*it, node.down, node.flow - forked));
      if (node.fork != kNone) reaches.push_back(ReachOf(*it, node.fork, forked));
    }
    return reaches;
  }

  // Each pit that is deep and wet enough fills from its bottom, up to a size of its own.
  void FillLakes(Drainage& drainage) {
    // A dry world has few, or they would hold more water than it has.
    const double sea = 1 - static_cast<double>(order_.size()) / static_cast<double>(nodes_.size());
    const double chance = settings_.lake_chance * std::min(sea * 1.6, 1.0);
    for (const int bottom : order_) {
      if (UnitInterval(Hash(seed_, bottom, 0, 0, 0)) >= chance) continue;
      const float floor = at_.height[bottom];
      const auto lower = [&](int n) { return n != kNone && at_.height[n] < floor; };
      if (floor < 1 || nodes_[bottom].spill - floor < settings_.lake_depth ||
          nodes_[bottom].flow < 1 || std::ranges::any_of(Neighbours(bottom), lower)) {
        continue;
      }
      const double size = UnitInterval(Hash(seed_, bottom));
      const size_t most = 1 + static_cast<size_t>(size * size * size * 26);
      const float limit = std::min(nodes_[bottom].spill, floor + 9);
      std::vector<int> under;
      Lowest shore;
      shore.emplace(floor, bottom);
      while (!shore.empty() && under.size() < most && shore.top().first < limit) {
        const int node = shore.top().second;
        shore.pop();
        if (std::exchange(nodes_[node].flooded, true)) continue;
        under.push_back(node);
        for (const int n : Neighbours(node)) {
          if (n != kNone && at_.height[n] >= floor) shore.emplace(at_.height[n], n);
        }
      }
      if (under.empty()) continue;
      float brim = floor;
      for (const int node : under) brim = std::max(brim, at_.height[node]);
      for (const int node : under) {
        drainage.pools.push_back({places_[node], drainage.lakes, brim + 1.5F});
      }
      ++drainage.lakes;
    }
  }

 private:
  struct Node {
    int down = kNone;
    int fork = kNone;
    // The neighbour that brings the most water.
    int up = kNone;
    float most_in = 0;
    float flow = 0;
    // The level at which water here runs over to the sea.
    float spill = 0;
    // Its place in the flood; the sea's is 0.
    int turn = kNone;
    bool sea = false;
    bool flooded = false;
  };

  std::array<int, 6> Neighbours(int node) const {
    const int x = node % columns_;
    const int y = node / columns_;
    const auto index = [&](int dx, int dy) {
      return y + dy < 0 || y + dy >= rows_ ? kNone
                                           : (y + dy) * columns_ + (x + dx + columns_) % columns_;
    };
    const int odd = y % 2;
    return {index(-1, 0),   index(1, 0),       index(odd - 1, -1),
            index(odd, -1), index(odd - 1, 1), index(odd, 1)};
  }

  // Rivers run on through a pond, and end only in open water.
  void FindSeas(const Biome& biome) {
    std::vector<bool> seen(nodes_.size());
    for (int start = 0; start < std::ssize(nodes_); ++start) {
      if (seen[start] || at_.height[start] >= 0) continue;
      std::vector<int> sea = {start};
      seen[start] = true;
      for (size_t i = 0; i < sea.size(); ++i) {
        for (const int n : Neighbours(sea[i])) {
          if (n == kNone || seen[n] || at_.height[n] >= 0) continue;
          seen[n] = true;
          sea.push_back(n);
        }
      }
      if (sea.size() < kSmallestSea) continue;
      for (const int node : sea) {
        nodes_[node].sea = true;
        if (!biome.Frozen(at_, node)) nodes_[node].turn = 0;
      }
    }
  }

  // Priority-Flood, ordered by the land's own height, so that a river crosses a pit along its
  // bottom and leaves by the lowest pass.
  void Flood(const Biome& biome) {
    Lowest open;
    const auto spread = [&](int node) {
      for (const int n : Neighbours(node)) {
        if (n == kNone || nodes_[n].sea || nodes_[n].down != kNone) continue;
        nodes_[n].down = node;
        nodes_[n].spill = std::max(nodes_[node].spill, at_.height[n]);
        open.emplace(at_.height[n] + (biome.Frozen(at_, n) ? kIceCap : 0), n);
      }
    };
    for (int node = 0; node < std::ssize(nodes_); ++node) {
      if (nodes_[node].turn == 0) spread(node);
    }
    while (!open.empty()) {
      const int node = open.top().second;
      open.pop();
      order_.push_back(node);
      nodes_[node].turn = static_cast<int>(order_.size());
      spread(node);
    }
  }

  void GatherRain(const Biome& biome) {
    const auto send = [&](int from, int to, float flow) {
      Node& node = nodes_[to];
      node.flow += flow;
      if (flow > node.most_in) node.most_in = flow, node.up = from;
    };
    for (auto it = order_.rbegin(); it != order_.rend(); ++it) {
      Node& node = nodes_[*it];
      // Mountains wring more from the air, so most springs lie in them.
      const float runoff =
          std::max(at_.rain[*it] - 0.15F, 0.F) * (0.8F + std::max(at_.relief[*it], 0.F) * 4);
      // Of rivers that have dried up, only the largest have left a bed.
      const float rain = biome.dried_up() ? kRainOfOld : biome.Frozen(at_, *it) ? 0 : runoff;
      node.flow += rain / static_cast<float>(settings_.river_flow);
      node.fork = ForkOf(*it);
      const float forked = node.fork == kNone ? 0 : node.flow * kForkShare;
      send(*it, node.down, node.flow - forked);
      if (node.fork != kNone) send(*it, node.fork, forked);
    }
  }

  // Both arms stay large enough to be rivers, so neither dries up. Forks are commonest at a mouth.
  int ForkOf(int index) const {
    const Node& node = nodes_[index];
    const double chance = settings_.fork_chance * (nodes_[node.down].sea ? 12 : 1);
    if (node.flow < 4 || UnitInterval(Hash(seed_, index, 0, 0)) >= chance) return kNone;
    for (const int n : Neighbours(index)) {
      if (n != kNone && n != node.down && nodes_[n].turn != kNone && nodes_[n].turn < node.turn &&
          at_.height[n] < at_.height[index]) {
        return n;
      }
    }
    return kNone;
  }

  Reach ReachOf(int from, int to, float flow) const {
    const bool main = nodes_[to].up == from && !nodes_[to].sea;
    const int up = nodes_[from].up;
    return {places_[from],
            places_[to],
            places_[up == kNone ? from : up],
            places_[main ? nodes_[to].down : to],
            flow,
            main ? nodes_[to].flow : flow,
            nodes_[to].sea};
  }

  uint64_t seed_;
  const Settings& settings_;
  int columns_;
  int rows_;
  std::vector<Point> places_;
  Samples at_;
  std::vector<Node> nodes_;
  // The land's nodes, each after those that it drains to.
  std::vector<int> order_;
};

}  // namespace

Drainage Drain(uint64_t seed, const Fields& fields, const Biome& biome, const Settings& settings) {
  Drainage drainage;
  if (!biome.flows()) return drainage;
  Basins basins(Hash(seed, "surface drainage"), fields, biome, settings);
  drainage.reaches = basins.Reaches();
  basins.FillLakes(drainage);
  return drainage;
}

}  // namespace farfield::surface
