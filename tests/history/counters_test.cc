// Adding to integers, batches with requirements, and rolling adds back.

#include "tests/history/building.h"

namespace farfield {
namespace {

using enum ErrorCode;
using testing::ElementsAre;

TEST_F(Building, ATradeHappensWholeOrNotAtAllAndAResendGetsTheSameSums) {
  Apply({StationText("o-a", {}), StationText("o-b", {}), SetKey("o-a", "ore", 10)});
  const auto trade = [&](int amount) {
    return Batch({Add("o-b", "ore", amount, "max: 12"), RenameText("o-a", "Paid"),
                  Add("o-a", "ore", -amount, "min: 0")});
  };
  EXPECT_TRUE(IsError(Commit("ann", trade(11)).error, kConflict, "ore"));
  EXPECT_TRUE(Stored("o-b").properties().empty());
  const v1::EditBatch first = trade(7);
  EXPECT_THAT(Commit("ann", first).ack.values(), ElementsAre(7, 3));
  EXPECT_THAT(Commit("ann", trade(3)).ack.values(), ElementsAre(10, 0));
  EXPECT_THAT(Commit("ann", first).ack.values(), ElementsAre(7, 3));
  CompactAll();
  EXPECT_THAT(Commit("ann", first).ack.values(), ElementsAre(7, 3));
  EXPECT_EQ(Amount("o-b"), 10);
}

TEST_F(Building, AnAddNeitherOverflowsNorChangesAPropertysType) {
  Apply({Add(star_, "ore", INT64_MAX),
         Do(star_, "set_properties { set { key: 'sign' value { text: '1' } } }")});
  EXPECT_TRUE(IsError(As("ann", {Add(star_, "ore", 1)}), kConflict, "ore"));
  EXPECT_TRUE(IsError(As("ann", {Add(star_, "sign", 1)}), kConflict, "integer"));
}

TEST_F(Building, APlayersAddNeitherReadsNorChangesTheBackendsValue) {
  const std::string backends = Add(star_, "ore", 100, "visibility: VISIBILITY_BACKEND");
  Apply({backends});
  EXPECT_THAT(Commit(Actor{.player = "ann"}, Batch({Add(star_, "ore", 1)})).ack.values(),
              ElementsAre(1));
  EXPECT_TRUE(IsError(As("ann", {backends}), kForbidden, "admin"));
  EXPECT_THAT(Commit("red", Batch({backends})).ack.values(), ElementsAre(200));
}

TEST_F(Building, ABatchCanRequireSomethingOfWhatItLeavesAlone) {
  Apply({Base("o-home", "ann", 0, 0, 1), In("o-key", "o-home"), Do(building_, "destroy {}")});
  const auto given = [&](const std::string& target, const std::string& required) {
    v1::EditBatch batch = Batch({Add(star_, "ore", 1)});
    *batch.add_require() = Parse<v1::Requirement>(Do(target, required));
    return Commit(Actor{.player = "bob"}, batch).error;
  };
  const std::vector<std::array<std::string, 3>> cases = {
      {"o-home", "revision: 1", "revision: 2"},
      {"o-home", "owner: 'ann'", "owner: ''"},
      {"o-home", "", "absent: true"},
      {"o-none", "absent: true", ""},
      {"o-key", "inside: 'o-home'", "inside: ''"},
      {planet_, "revision: 0", "owner: 'ann'"},
      {building_, "absent: true", ""},
      {town_.buildings(1).id(), "owner: ''", "absent: true"}};
  for (const auto& [target, holds, fails] : cases) {
    EXPECT_FALSE(given(target, holds)) << target << holds;
    EXPECT_TRUE(IsError(given(target, fails), kConflict, "requirement")) << target << fails;
  }
  EXPECT_EQ(Amount(star_), cases.size());
  EXPECT_EQ(Stored("o-home").revision(), 1);
}

TEST_F(Building, RollingBackOnePlayersAddsKeepsTheOthers) {
  Apply({StationText("o-rock", {}), SetKey("o-rock", "ore", 100)});
  for (const auto& [player, amount] :
       {std::pair{"ann", 1}, {"bob", 20}, {"ann", 3}, {"bob", 40}, {"cy", 5}}) {
    ASSERT_FALSE(As(player, {Add("o-rock", "ore", -amount, "min: 0"),
                             Add(planet_, "ore", amount, "tile { x: 4 y: 4 }")}));
  }
  for (int again = 0; again < 2; ++again) {
    EXPECT_EQ(Undo("bob"), none_);
    EXPECT_EQ(Amount("o-rock"), 91);
    EXPECT_EQ(TileAt(4, 4).properties().at("ore").integer(), 9);
  }
  EXPECT_EQ(Undo("ann"), none_);
  EXPECT_EQ(Amount("o-rock"), 95);
  EXPECT_EQ(Faults(), none_);
}

TEST_F(Building, ACounterIsAlwaysItsStartPlusTheAddsThatAreNotRolledBack) {
  const std::array<std::string, 3> players = {"ann", "bob", "cy"};
  constexpr int kRocks = 24;
  const auto rock = [](int n) { return fmt::format("o-{}", n); };
  // By rock, and then by player.
  std::array<std::array<int64_t, 3>, kRocks> standing{};
  for (int n = 0; n < kRocks; ++n) Apply({StationText(rock(n), {})});
  for (int n = 0; n < kRocks; n += 2) Apply({SetKey(rock(n), "ore", 100)});
  for (int round = 0; round < 14; ++round) {
    for (int n = 0; n < 2 * kRocks; ++n) {
      const size_t player = random_() % 3;
      const size_t which = random_() % kRocks;
      const int delta = static_cast<int>(random_() % 5) - 2;
      const uint32_t does = 1 + random_() % 3;
      std::vector<std::string> edits;
      if (does & 1) edits.push_back(Add(rock(which), "ore", delta));
      if (does & 2) edits.push_back(RenameText(rock(which), random_() % 2 ? "x" : "y"));
      ASSERT_FALSE(As(players[player], edits));
      standing[which][player] += does & 1 ? delta : 0;
    }
    const size_t undone = random_() % 3;
    Undo(players[undone]);
    for (int n = 0; n < kRocks; ++n) {
      standing[n][undone] = 0;
      ASSERT_EQ((*Stored(rock(n)).mutable_properties())["ore"].integer(),
                (n % 2 == 0 ? 100 : 0) + standing[n][0] + standing[n][1] + standing[n][2])
          << round << ' ' << n;
    }
  }
}

TEST_F(Building, RollbackTakesBackWhatWasAddedToAnObjectThatStays) {
  Apply({StationText("o-rock", {}), SetKey("o-rock", "ore", 100)});
  ASSERT_FALSE(
      As("bob", {Add("o-rock", "ore", -10), StationText("o-pile", {}), Add("o-pile", "ore", 10)}));
  ASSERT_FALSE(As("ann", {Add("o-pile", "ore", 1)}));
  for (int again = 0; again < 2; ++again) {
    Undo("bob");
    EXPECT_EQ(Amount("o-rock"), 100);
    EXPECT_EQ(Amount("o-pile"), 1);
  }
}

}  // namespace
}  // namespace farfield
