// Objects in objects, and what becomes of them when what holds them ends.

#include "tests/history/building.h"

namespace farfield {
namespace {

using enum ErrorCode;
using testing::IsEmpty;

TEST_F(Building, ContainersHaveABoundedDepthAndNoCircles) {
  Apply({New("o-0", "ship", At(0)), New("o-x", "box", At(0)), In("o-y", "o-x")});
  for (int depth = 1; depth <= kMaxNesting; ++depth)
    Apply({In(fmt::format("o-{}", depth), fmt::format("o-{}", depth - 1))});
  EXPECT_TRUE(IsError(As("ann", {In("o-9", "o-8")}), kTooLarge, "8 deep"));
  EXPECT_TRUE(IsError(As("ann", {Move("o-x", "inside: 'o-7'")}), kTooLarge, "8 deep"));
  EXPECT_TRUE(IsError(As("ann", {Move("o-1", "inside: 'o-5'")}), kConflict, "inside itself"));
  EXPECT_FALSE(As("ann", {Move("o-x", "inside: 'o-6'"), Move("o-0", At(12345))}));
  EXPECT_EQ(world.Find("o-y")->x(), "12345");
}

TEST_F(Building, ADestroyedContainerSpillsUnlessItsContentsGoWithIt) {
  Apply({Base("o-home", "ann", 10, 10, 4), In("o-chest", "o-home"), In("o-bag", "o-chest"),
         In("o-gem", "o-bag", "owner: 'bob'")});
  EXPECT_TRUE(IsError(As("bob", {In("o-bomb", "o-chest")}), kForbidden, "ann"));
  EXPECT_TRUE(
      IsError(As("ann", {Do("o-home", "destroy { with_contents: true }")}), kForbidden, "bob"));
  ASSERT_FALSE(As("ann", {Do("o-bag", "destroy {}")}));
  EXPECT_EQ(Stored("o-gem").inside(), "o-chest");
  ASSERT_FALSE(As("ann", {Do("o-home", "destroy {}")}));
  EXPECT_EQ(Stored("o-chest").owner(), "ann");
  EXPECT_EQ(Stored("o-chest").site().x(), 12);
  EXPECT_TRUE(Stored("o-chest").site().takes_no_room());
  Apply({Do("o-chest", "destroy { with_contents: true }")});
  EXPECT_THAT(List(""), IsEmpty());
  EXPECT_EQ(Faults(), none_);
}

TEST_F(Building, WhatStoodOnACreatedStarsPlanetIsLeftAdriftWhenThatEnds) {
  Apply({NewStar(), New("o-a", "base", Site("o-new.p1", 0, 0, 2, 2)), In("o-b", "o-a")});
  Apply({Do("o-new", "destroy {}")});
  EXPECT_FALSE(Stored("o-a").has_site());
  EXPECT_EQ(world.Find("o-b")->x(), "5");
  EXPECT_EQ(Faults(), none_);
}

TEST_F(Building, RollbackBringsBackABaseWhosePlaceIsTakenAsOneThatTakesNoRoom) {
  Apply({Base("o-home", "", 0, 0, 3), In("o-chest", "o-home")});
  ASSERT_FALSE(As("bob", {Do("o-home", "destroy { with_contents: true }")}));
  ASSERT_FALSE(As("cy", {Base("o-new-home", "cy", 1, 1, 3)}));
  EXPECT_EQ(Undo("bob"), none_);
  EXPECT_TRUE(Stored("o-home").site().takes_no_room());
  EXPECT_EQ(Stored("o-chest").inside(), "o-home");
}

TEST_F(Building, RollbackPutsBackAContainerWithAllThatItHeld) {
  Apply({Base("o-home", "", 0, 0, 3), In("o-z", "o-home"), In("o-a", "o-z"), In("o-b", "o-a")});
  const std::vector<std::string> before = State(*store);
  ASSERT_FALSE(As("bob", {Do("o-home", "destroy { with_contents: true }")}));
  ASSERT_FALSE(As("bob", {Base("o-squat", "bob", 1, 1, 3)}));
  EXPECT_EQ(Undo("bob"), none_);
  EXPECT_EQ(State(*store), before);
}

}  // namespace
}  // namespace farfield
