// What owning ground or a sphere of space keeps others from doing.

#include "tests/history/building.h"

namespace farfield {
namespace {

using enum ErrorCode;
using testing::ElementsAre;

TEST_F(Building, AStrangerNeedsLeaveToPaintOrBuildOnOwnedGround) {
  ASSERT_FALSE(As("ann", {Claim("o-land", "ann", -10, 0, 20)}));
  const std::vector<std::string> intrusions = {Paint(2047, 19), Base("o-hut", "bob", 9, 19, 3),
                                               Add(planet_, "ore", 1, "tile { x: 0 y: 0 }")};
  for (const std::string& edit : intrusions)
    EXPECT_TRUE(IsError(As("bob", {edit}), kForbidden, "\"o-land\" belongs to \"ann\"")) << edit;
  EXPECT_TRUE(IsError(As("bob", {Claim("o-all", "bob", -50, 0, 100)}), kForbidden, "o-land"));
  ASSERT_FALSE(As("bob", {Paint(10, 19), Base("o-cart", "bob", 10, 0, 1)}));
  EXPECT_TRUE(IsError(As("bob", {Move("o-cart", "site { x: 9 }")}), kForbidden, "o-land"));

  ASSERT_FALSE(As("ann", {Do("o-land", "set_guests { guests: 'bob' }")}));
  ASSERT_FALSE(As("bob", intrusions));
  EXPECT_TRUE(IsError(As("bob", {RenameText("o-land", "Mine")}), kForbidden, "ann"));
  EXPECT_TRUE(IsError(As("ann", {Paint(9, 19)}), kForbidden, "\"o-hut\" belongs to \"bob\""));
  ASSERT_FALSE(As("ann", {Own("o-land", "cy")}));
  EXPECT_TRUE(IsError(As("bob", {Paint(0, 0)}), kForbidden, "cy"));
  EXPECT_FALSE(As("bob", {Paint(9, 19)}));
}

TEST_F(Building, WhatWasBuiltStaysItsOwnersWhenThePlanetOrItsStarIsClaimed) {
  ASSERT_FALSE(As("ann", {Claim("o-land", "ann", 0, 0, 10), Base("o-home", "ann", 20, 0, 3)}));
  ASSERT_FALSE(As("bob", {Own(star_, "bob"), Own(planet_, "bob"), Paint(15, 0)}));
  EXPECT_FALSE(As("ann", {Paint(21, 1), RenameText("o-home", "Home"), In("o-chest", "o-home"),
                          Base("o-shed", "ann", 1, 1, 2), Move("o-home", "site { x: 5 }")}));
  EXPECT_TRUE(IsError(As("ann", {Paint(15, 0)}), kForbidden, "bob"));
  for (const std::string& edit : {Paint(0, 0), Do("o-home", "destroy {}"),
                                  Do(planet_, "destroy {}"), RenameText("o-chest", "Loot")})
    EXPECT_TRUE(IsError(As("bob", {edit}), kForbidden, "ann")) << edit;
}

TEST_F(Building, ASphereKeepsStrangersThingsOut) {
  ASSERT_FALSE(As("bob", {New("o-old", "buoy", At(1001) + " owner: 'bob'")}));
  ASSERT_FALSE(As("ann", {New("o-realm", "claim", At(1000) + " radius_ly: 50 owner: 'ann'")}));
  for (const std::string& edit : {New("o-a", "buoy", At(1049)), Move("o-old", At(1002)),
                                  New("o-a", "claim", At(1060) + " radius_ly: 11 owner: 'bob'")})
    EXPECT_TRUE(IsError(As("bob", {edit}), kForbidden, "o-realm")) << edit;
  EXPECT_FALSE(As("bob", {New("o-a", "buoy", "position { x: '1040' y: '40' }"),
                          RenameText("o-old", "Still mine"), Move("o-old", At(1051))}));
  ASSERT_FALSE(As("ann", {Move("o-realm", At(5000))}));
  EXPECT_FALSE(As("bob", {Move("o-old", At(1000))}));
  EXPECT_TRUE(IsError(As("bob", {Move("o-old", At(5001))}), kForbidden, "o-realm"));
}

TEST_F(Building, ASphereCoversTheStarsAndGroundInsideIt) {
  ASSERT_FALSE(As("ann", {NewStar(), New("o-realm", "claim", At(5) + " radius_ly: 6 owner: 'ann'"),
                          New("o-home", "claim",
                              "radius_ly: 5 owner: 'ann' position " +
                                  PositionText(PositionOf(world.info().spawn())))}));
  for (const std::string& edit : {Move("o-new", At(900)), Do("o-new", "destroy {}")})
    EXPECT_TRUE(IsError(As("bob", {edit}), kForbidden, "o-realm")) << edit;
  for (const std::string& edit : {Dock(planet_), Base("o-a", "bob", 0, 0, 1), Own(star_, "bob"),
                                  Paint(0, 0), Do(building_, "destroy {}")})
    EXPECT_TRUE(IsError(As("bob", {edit}), kForbidden, "o-home")) << edit;
}

TEST_F(Building, WhatIsNobodysOnAClaimCanBeMinedButNotTakenOrFilled) {
  Apply({Claim("o-land", "ann", 0, 0, 40), Base("o-rock", "", 5, 5, 2), In("o-gem", "o-rock"),
         New("o-ship", "ship", At(0) + " owner: 'bob'")});
  for (const std::string& edit :
       {In("o-squat", "o-rock", "owner: 'bob'"), In("o-squat", "o-gem"), Do("o-rock", "destroy {}"),
        Move("o-rock", "inside: 'o-ship'"), Move("o-gem", "inside: 'o-ship'"), Own("o-gem", "bob")})
    EXPECT_TRUE(IsError(As("bob", {edit}), kForbidden, "o-land")) << edit;
  EXPECT_FALSE(As("bob", {Add("o-rock", "ore", -1)}));
}

TEST_F(Building, AnOwnerCanPutOutAStowawayAndMoveAClaimRoundOthersThings) {
  Apply({Claim("o-land", "ann", 0, 0, 40), Base("o-hut", "bob", 5, 5, 2),
         Base("o-home", "ann", 10, 10, 2), In("o-rat", "o-home", "owner: 'bob'"),
         Base("o-next", "bob", 41, 0, 1)});
  EXPECT_FALSE(As("ann", {Move("o-rat", At(0)), Move("o-land", "site { x: 1 }")}));
  EXPECT_TRUE(IsError(As("ann", {Move("o-rat", At(1))}), kForbidden, "bob"));
  EXPECT_TRUE(IsError(As("ann", {Move("o-land", "site { x: 2 }")}), kForbidden, "o-next"));
}

TEST_F(Building, AGroupsMembersAreItsOwners) {
  const Actor member{.player = "ann", .groups = {"group:red"}};
  ASSERT_FALSE(By(member, {Base("o-hall", "group:red", 0, 0, 4)}));
  EXPECT_FALSE(By({.player = "bob", .groups = {"group:blue", "group:red"}},
                  {Paint(1, 1), RenameText("o-hall", "Hall")}));
  EXPECT_TRUE(IsError(As("ann", {Paint(1, 1)}), kForbidden, "group:red"));
  EXPECT_TRUE(IsError(As("red", {Paint(1, 1)}), kForbidden, "group:red"));
  EXPECT_THAT(List("owner: 'group:red'"), ElementsAre("o-hall"));
}

}  // namespace
}  // namespace farfield
