#include "stream/range_planner.h"

#include <cmath>

#include "stream/session.h"

namespace farfield {
namespace {

// About 4 MiB. They are quick to plan again, so all are forgotten at once.
constexpr size_t kMostKnown = 14'000;

int WidthLog2Ly(const World& world) { return std::ilogb(world.info().tiers(0).chunk_ly()); }

}  // namespace

RangePlanner::Key RangePlanner::KeyOf(const Position& position, const v1::View& view) const {
  return {{view.distance_ly(), view.min_luminosity_solar(), view.scan_ly(), view.star_budget()},
          Cell::Of(position, WidthLog2Ly(shard_.hub().world())).axes,
          shard_.news().described().galaxy_revision()};
}

RangePlanner::Ranges RangePlanner::Find(const Key& key) const {
  const auto found = known_.find(key);
  return found == known_.end() ? nullptr : found->second;
}

void RangePlanner::Plan(const Key& key, const Session& session,
                        std::function<void(Session&, Ranges)> then) {
  shard_.runtime().Work(Lane::kQuick, session.account(), [this, key, id = session.id(), then] {
    const World& world = shard_.hub().world();
    Position middle = Cell{key.cell}.Bounds(WidthLog2Ly(world)).Centre();
    if (world.info().dimensions() == 2) middle[2] = 0;
    v1::View view;
    const auto& [distance_ly, min_luminosity_solar, scan_ly, star_budget] = key.shape;
    view.set_distance_ly(distance_ly);
    view.set_min_luminosity_solar(min_luminosity_solar);
    view.set_scan_ly(scan_ly);
    view.set_star_budget(star_budget);
    const auto ranges = std::make_shared<RangePlan>(PlanRanges(world.generated(), middle, view));
    shard_.ReturnTo(id, [this, key, ranges, then](Session& asker) {
      if (known_.size() >= kMostKnown) known_.clear();
      known_[key] = ranges;
      then(asker, ranges);
    });
  });
}

}  // namespace farfield
