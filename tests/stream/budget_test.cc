// A view's star budget, and its margin.

#include <random>

#include "queries/searches.h"
#include "tests/stream/rig.h"

namespace farfield {
namespace {

using Message = v1::ServerMessage;

// It holds every star within the least of its ranges, and at least the nearest.
void ExpectNearestWithin(const Rig& rig, const Client& client, size_t budget) {
  ASSERT_TRUE(client.ranges);
  const std::vector<double> held = client.StarDistances();
  ASSERT_LE(held.size(), budget);
  ASSERT_FALSE(held.empty());
  v1::NearestQuery query;
  SetPosition(client.position, *query.mutable_position());
  query.set_count(200);
  const double whole_ly =
      *std::min_element(client.ranges->range_ly().begin(), client.ranges->range_ly().begin() + 8);
  const std::vector<v1::Object> nearest = FindNearest(rig.world, query, HUGE_VAL);
  for (size_t i = 0; i < nearest.size() && (i == 0 || nearest[i].distance_ly() < whole_ly); ++i)
    ASSERT_NEAR(held.at(i), nearest[i].distance_ly(), 1e-6) << i;
}

TEST(StarBudget, HoldsAndIsSpentOnTheNearestWhateverItsSizeAndPlace) {
  Rig rig("");
  v1::NearestQuery cluster;
  cluster.mutable_filter()->add_kinds("globular_cluster");
  for (const Position& at : {rig.spawn(), ParsePosition("300,200,40"),
                             PositionOf(FindNearest(rig.world, cluster, HUGE_VAL).at(0))}) {
    Client client(rig);
    for (const size_t budget : {1'000'000, 100'000, 20'000, 3000, 100, 10}) {
      SCOPED_TRACE(fmt::format("{} at {}", budget, FormatPosition(at)));
      client.Look(at, 600, fmt::format("star_budget: {}", budget));
      rig.Settle(client);
      ExpectNearestWithin(rig, client, budget);
      EXPECT_TRUE(client.ranges->shrunk());
      EXPECT_GT(client.Stars(), budget / 3);
    }
  }
}

TEST(StarBudget, OfOneIsTheStarThatThePlayerIsAtWithItsEdits) {
  Rig rig("");
  Client client(rig);
  client.Look(rig.spawn(), 100, "star_budget: 1");
  client.Edit({RenameText(rig.sun(), "Haven")});
  rig.Settle(client);
  EXPECT_EQ(client.StarDistances(), std::vector<double>{0});
  EXPECT_EQ(client.NameOf(rig.sun()), "Haven");
  EXPECT_TRUE(std::ranges::any_of(
      client.log, [](const Message& message) { return message.chunk_state().partial(); }));
  client.Look(rig.spawn(), 100);
  rig.Settle(client);
  client.ExpectExactlyTheWorld();
}

TEST(StarBudget, HoldsAfterEveryMessageOfAnyFlight) {
  Rig rig(kDenseWorld);
  Client client(rig);
  std::mt19937 random(3);
  Position at = rig.spawn();
  for (const size_t budget : {200, 9000, 14'000, 40'000}) {
    for (int move = 0; move < 40; ++move) {
      at = at + Vec3{random() % 40 - 15.0, random() % 40 - 15.0, random() % 40 - 20.0};
      client.Look(at, 300, fmt::format("star_budget: {}", budget));
      const bool finishes = move % 3 != 1;
      for (int steps = 0; (finishes || steps < 20) && (client.Read(1) > 0 || rig.StepAny());
           ++steps)
        ASSERT_LE(client.Stars(), budget);
      if (finishes) ExpectNearestWithin(rig, client, budget);
    }
  }
}

TEST(StarBudget, WhereChunksMeetTheNearestAreHeldAndHoveringCostsNothing) {
  Rig rig("");
  for (const auto& [place, budget] :
       std::vector<std::pair<std::string, size_t>>{{"0,26112,0", 6000},
                                                   {"0,26112,0", 12'000},
                                                   {"1,26113,1", 8000},
                                                   {"0,26000,0", 5000},
                                                   {"1024,320,0", 200'000}}) {
    SCOPED_TRACE(fmt::format("{} at {}", budget, place));
    Client client(rig);
    for (int move = 0; move < 8; ++move) {
      if (move == 4) client.log.clear();
      client.Look(ParsePosition(place) + Vec3{move % 2 == 0 ? 0.01 : -0.01, 0, 0}, 64,
                  fmt::format("star_budget: {}", budget));
      rig.Settle(client);
      ExpectNearestWithin(rig, client, budget);
      EXPECT_GT(client.ranges->range_ly(0), 15);
    }
    EXPECT_EQ(client.Count(Message::kDrop) + client.Count(Message::kChunkState), 0);
  }
}

TEST(ViewMargin, HoveringSendsAndDropsNothing) {
  Rig rig(kDenseWorld);
  for (const char* budget : {"", "star_budget: 40000", "star_budget: 500"}) {
    Client client(rig);
    for (int move = 0; move < 12; ++move) {
      if (move == 4) client.log.clear();
      client.Look(ParsePosition(move % 2 == 0 ? "63.5,30,30" : "64.5,30,30"), 128, budget);
      rig.Settle(client);
    }
    EXPECT_EQ(client.Count(Message::kViewComplete), 8);
    EXPECT_EQ(client.Count(Message::kDrop) + client.Count(Message::kChunkState), 0) << budget;
  }
}

TEST(ViewMargin, AChunkThatLingersStillGetsItsChanges) {
  Rig rig(kSmallPlanets);
  Client client(rig);
  for (const int x : {63, 64, 63, 70}) {
    client.Walk(fmt::format("at {{ x: {} y: 30 }}", x));
    rig.Settle(client);
  }
  EXPECT_EQ(client.Count(Message::kChunkState), 2);
  client.Edit({TilesText(rig.info().spawn().planet(), 1, 1, "cover: 'road'")});
  rig.Settle(client);
  EXPECT_EQ(client.Count(Message::kChanges), 1);
  client.Walk("at { x: 90 y: 30 }");
  rig.Settle(client);
  EXPECT_EQ(client.held.size(), 1);
}

}  // namespace
}  // namespace farfield
