#include "stream/range_planner.h"

#include <cmath>

#include "stream/session.h"

namespace farfield {
namespace {

// About 4 MiB. They are quick to plan again, so all are forgotten at once.
constexpr size_t kMostKnown = 14'000;

int WidthLog2Ly(const World& world) { return std::ilogb(world.info().tiers(0).chunk_ly()); }

}  // namespace

RangePlanner::Key RangePlanner::KeyOf(const Position& position, v1::View view) const {
  view.clear_position();
  view.clear_surface();
  return {view.SerializeAsString(), Cell::Of(position, WidthLog2Ly(hub_.world())).axes,
          hub_.announcer().described().galaxy_revision()};
}

RangePlanner::Ranges RangePlanner::Find(const Key& key) const {
  const auto found = known_.find(key);
  return found == known_.end() ? nullptr : found->second;
}

void RangePlanner::Plan(const Key& key, const Session& session,
                        std::function<void(Session&, Ranges)> then) {
  hub_.runtime().Work(Lane::kQuick, session.account(), [this, key, id = session.id(), then] {
    const World& world = hub_.world();
    Position middle = Cell{key.cell}.Bounds(WidthLog2Ly(world)).Centre();
    if (world.info().dimensions() == 2) middle[2] = 0;
    v1::View view;
    view.ParseFromString(key.shape);
    const auto ranges = std::make_shared<RangePlan>(PlanRanges(world.generated(), middle, view));
    hub_.ReturnTo(id, [this, key, ranges, then](Session& asker) {
      if (known_.size() >= kMostKnown) known_.clear();
      known_[key] = ranges;
      then(asker, ranges);
    });
  });
}

}  // namespace farfield
