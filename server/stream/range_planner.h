#pragma once

#include <absl/container/flat_hash_map.h>

#include <functional>
#include <memory>
#include <tuple>

#include "core/coordinates.h"
#include "world/view_ranges.h"

namespace farfield {

class Session;
class Shard;

// How far each tier of a view reaches. That depends on the stars round it, and so is a worker's
// job, but it changes only with the view's size and the chunk that it is in.
class RangePlanner {
 public:
  // A View's distance_ly, min_luminosity_solar, scan_ly and star_budget.
  using Shape = std::tuple<double, double, double, uint32_t>;
  struct Key {
    Shape shape;
    std::array<int64_t, 3> cell;
    uint32_t galaxy_revision;

    bool operator==(const Key&) const = default;
    template <typename State>
    friend State AbslHashValue(State state, const Key& key) {
      return State::combine(std::move(state), key.shape, key.cell, key.galaxy_revision);
    }
  };
  using Ranges = std::shared_ptr<const RangePlan>;

  explicit RangePlanner(Shard& shard) : shard_(shard) {}

  Key KeyOf(const Position& position, const v1::View& view) const;
  // Null unless someone has lately had the same view there.
  Ranges Find(const Key& key) const;
  // `then` runs in the session's turn, unless it has left.
  void Plan(const Key& key, const Session& session, std::function<void(Session&, Ranges)> then);

 private:
  Shard& shard_;
  absl::flat_hash_map<Key, Ranges> known_;
};

}  // namespace farfield
