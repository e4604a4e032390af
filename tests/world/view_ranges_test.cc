#include "world/view_ranges.h"

#include <gtest/gtest.h>

#include "core/random.h"
#include "tests/world/stored_world.h"
#include "wire/convert.h"

namespace farfield {
namespace {

v1::View ViewOf(double distance_ly, double scan_ly, uint32_t star_budget) {
  v1::View view;
  view.set_distance_ly(distance_ly);
  view.set_scan_ly(scan_ly);
  view.set_star_budget(star_budget);
  return view;
}

TEST(RoomyRanges, ServeAUsualViewAtTheSpawn) {
  const StoredWorld stored("");
  const Box block = Cell::Of(PositionOf(stored.world.info().spawn()), 8).Bounds(8);
  EXPECT_TRUE(PlanRoomyRanges(stored.world.generated(), block, ViewOf(100, 0, 2'000'000)));
}

TEST(RoomyRanges, ServeNoScanAndNoWorldWithSites) {
  const Box block = Cell{0, 0, 400}.Bounds(8);
  const StoredWorld plain("");
  const StoredWorld with_sites("site = [{ kind = 'wreck', place = 'space', density = 1e-9 }]");
  EXPECT_TRUE(PlanRoomyRanges(plain.world.generated(), block, ViewOf(10, 0, 2'000'000)));
  EXPECT_FALSE(PlanRoomyRanges(plain.world.generated(), block, ViewOf(10, 1, 2'000'000)));
  EXPECT_FALSE(PlanRoomyRanges(with_sites.world.generated(), block, ViewOf(10, 0, 2'000'000)));
}

TEST(RoomyRanges, AreWhatEachPlaceInTheirBoxWouldBeGiven) {
  int shrunk = 0;
  for (const char* settings : {"", "galaxy.dimensions = 2"}) {
    const StoredWorld stored(settings);
    const GeneratedWorld& world = stored.world.generated();
    const double depth = world.Info().dimensions() == 2 ? 0 : 1;
    Random random(1);
    int roomy = 0;
    for (int trial = 0; trial < 300; ++trial) {
      const Position at = Position() + Vec3{random.Between(0, 30'000), random.Between(-900, 900),
                                            depth * random.Between(-900, 900)};
      const v1::View view = ViewOf(random.Between(10, 500), 0, 2'000'000);
      const RangePlan exact = PlanRanges(world, at, view);
      shrunk += exact.ranges.shrunk() ? 1 : 0;
      const auto plan = PlanRoomyRanges(world, Cell::Of(at, 8).Bounds(8), view);
      if (!plan) continue;
      ++roomy;
      ASSERT_EQ(plan->ranges.DebugString(), exact.ranges.DebugString()) << settings;
      ASSERT_FALSE(exact.crowded) << settings;
    }
    EXPECT_GT(roomy, 5) << settings;
  }
  EXPECT_GT(shrunk, 10);
}

}  // namespace
}  // namespace farfield
