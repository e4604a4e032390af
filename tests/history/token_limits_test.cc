// A token's lists, reach and region, as bounds on its edits.

#include "tests/history/building.h"

namespace farfield {
namespace {

using enum ErrorCode;

TEST_F(Building, AWholeSphereMustBeInReachAndInTheRegion) {
  const Actor near{.player = "ann",
                   .limits = {.reach = EditLimits::Reach{.ly = 10}},
                   .standpoint = {.position = Position()}};
  for (const Actor& ann : {near, Actor{.player = "ann", .region = Box::Around({}, 10)}}) {
    EXPECT_FALSE(By(ann, {New("", "flag", At(4) + " owner: 'ann' radius_ly: 5")}));
    EXPECT_TRUE(IsError(By(ann, {New("", "flag", At(4) + " owner: 'ann' radius_ly: 7")}),
                        kForbidden, "token's"));
  }
}

TEST_F(Building, ATokensKeysOutliveDestroyingAndMakingAgain) {
  Apply({Base("o-hut", "ann", 0, 0, 1), In("o-loan", "o-hut"), Add("o-loan", "debt", 500)});
  const Actor ann{.player = "ann", .limits = {.keys = Words{"colour"}}};
  for (const std::string& edit : {Do("o-loan", "destroy {}"), Do("o-loan", "reset {}"),
                                  Do("o-hut", "destroy { with_contents: true }")})
    EXPECT_TRUE(IsError(By(ann, {edit}), kForbidden, "keys")) << edit;
}

TEST_F(Building, ATokensListsBoundItsOperationsKindsAndKeys) {
  Apply({StationText("o-mine", {}), Base("o-old", "ann", 9, 9, 1), Add("o-old", "ore", 5)});
  const Actor ann{.player = "ann",
                  .limits = {.operations = Words{"create", "rename", "add", "set_properties"},
                             .kinds = Words{"base"},
                             .keys = Words{"paint"}}};
  EXPECT_FALSE(
      By(ann, {Base("o-a", "ann", 0, 0, 1), RenameText("o-a", "A"), Add("o-a", "paint", 1)}));
  for (const auto& [edit, words] : std::vector<std::pair<std::string, std::string>>{
           {Paint(0, 0), "set_tiles"},
           {In("o-b", "o-a"), "box"},
           {RenameText("o-mine", "Mine"), "station"},
           {Add("o-a", "ore", 1), "ore"},
           {Do("o-old", "set_properties { clear: 'ore' }"), "ore"},
           {New("", "base", At(0) + " properties { key: 'ore' value { integer: 9 } }"), "ore"}})
    EXPECT_TRUE(IsError(By(ann, {edit}), kForbidden, words)) << edit;
}

TEST_F(Building, CreatingForAnotherNeedsLeaveToSetAnOwner) {
  Actor ann{.player = "ann", .groups = {"group:guild"}, .limits = {.operations = Words{"create"}}};
  EXPECT_FALSE(By(ann, {Base("o-own", "ann", 0, 0, 1), Base("o-ours", "group:guild", 2, 0, 1),
                        Base("o-free", "", 4, 0, 1)}));
  for (const char* other : {"bob", "group:rivals"})
    EXPECT_TRUE(IsError(By(ann, {Base("o-gift", other, 6, 0, 1)}), kForbidden, "set_owner"));

  const Actor backend{.player = "backend", .admin = true, .limits = ann.limits};
  EXPECT_FALSE(By(backend, {Base("o-grant", "bob", 8, 0, 1)}));
  ann.limits.operations->insert("set_owner");
  EXPECT_FALSE(By(ann, {Base("o-gift", "bob", 6, 0, 1)}));
}

TEST_F(Building, AReachIsMeasuredFromTheViewOnTheGroundAndInSpace) {
  Apply({New("o-far", "ship", At(5000)), In("o-cargo", "o-far"), Base("o-near", "", 3, 3, 40)});
  Actor ann{.player = "ann", .limits = {.reach = EditLimits::Reach{.ly = 10, .tiles = 5}}};
  EXPECT_TRUE(IsError(By(ann, {Paint(0, 0)}), kForbidden, "need a view"));
  ann.standpoint = {.planet = planet_, .x = 0, .y = 0};
  EXPECT_FALSE(By(ann, {Paint(2045, 4), RenameText("o-near", "Near"), RenameText(star_, "Sun")}));
  for (const std::string& edit :
       {Paint(2044, 4), TilesText(planet_, 0, 0, "width: 7 cover: 'road'"),
        Move("o-cargo", "inside: 'o-near'"), Move("o-near", "inside: 'o-far'")})
    EXPECT_TRUE(IsError(By(ann, {edit}), kForbidden, "reach")) << edit;
  ann.standpoint = {.position = ParsePosition("4991,0,0")};
  EXPECT_FALSE(By(ann, {Add("o-cargo", "ore", 1)}));
  EXPECT_TRUE(IsError(By(ann, {Move("o-far", At(5002))}), kForbidden, "reach"));
  EXPECT_TRUE(IsError(By(ann, {Paint(0, 0)}), kForbidden, "not landed"));
}

}  // namespace
}  // namespace farfield
