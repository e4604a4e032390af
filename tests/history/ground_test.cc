// Where objects may stand, the room that they take, and the heights of tiles.

#include "tests/history/building.h"

namespace farfield {
namespace {

using enum ErrorCode;
using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(Building, AnObjectShowsInEveryChunkThatItTouchesAndPinsItsPlanet) {
  Apply({Base("o-a", "", -2, 62, 4)});
  EXPECT_EQ(Stored("o-a").site().x(), 2046);
  for (const auto& [x, y] : {std::pair{2047, 63}, {0, 63}, {2047, 64}, {1, 65}})
    EXPECT_THAT(InChunkOf(x, y), ElementsAre("o-a")) << x << ',' << y;
  EXPECT_THAT(InChunkOf(64, 63), IsEmpty());
  EXPECT_TRUE(Surface(world, planet_).record().pinned);

  Apply({Move("o-a", "site { x: 70 y: 0 facing: 'west' }")});
  EXPECT_EQ(Stored("o-a").site().width(), 4);
  EXPECT_THAT(InChunkOf(64, 63), ElementsAre("o-a"));
  EXPECT_THAT(InChunkOf(0, 63), IsEmpty());
  EXPECT_EQ(Faults(), none_);
}

TEST_F(Building, AnObjectIsInOnePlaceAsItMovesBetweenGroundOrbitSpaceAndAHold) {
  const std::string orbit =
      fmt::format("orbit {{ parent: '{}' semi_major_axis_au: 0.002 }}", planet_);
  const std::vector<std::string> places = {Site(planet_, 5, 5, 1, 1), orbit, At(7),
                                           "inside: 'o-hold'"};
  Apply({New("o-hold", "ship", At(900)), New("o-a", "rover", At(0))});
  for (size_t from = 0; from < places.size(); ++from) {
    for (size_t to = 0; to < places.size(); ++to) {
      Apply({Move("o-a", places[from])});
      Apply({Move("o-a", places[to])});
      const v1::Object object = Stored("o-a");
      EXPECT_EQ(object.has_site(), to == 0);
      EXPECT_EQ(object.has_body(), to == 1);
      EXPECT_EQ(InChunkOf(5, 5).size(), to == 0);
      EXPECT_EQ(List("planet: 'spawn'").size(), to == 0);
      EXPECT_EQ(List("system: 'spawn'").size(), to <= 1);
      EXPECT_EQ(store->ReadChunk(ContentsChunk("o-hold")).objects_size(), to == 3);
      EXPECT_EQ(world.Find("o-a")->x() == "900", to == 3);
    }
  }
  EXPECT_EQ(Faults(), none_);
}

TEST_F(Building, FootprintsDoNotOverlapUnlessOneTakesNoRoom) {
  Apply({Base("o-a", "", -1, 0, 2), Base("o-b", "", 1, 0, 2)});
  EXPECT_TRUE(IsError(As("ann", {Base("o-c", "", 2046, 1, 2)}), kConflict, "overlap \"o-a\""));
  EXPECT_TRUE(IsError(As("ann", {Base("o-c", "", 9, 9, 2), Base("o-d", "", 10, 10, 2)}), kConflict,
                      "overlap"));
  EXPECT_FALSE(As("ann", {Claim("o-zone", "", -5, 0, 10), Base("o-c", "", -1, 2, 2)}));
  EXPECT_TRUE(
      IsError(As("ann", {Move("o-zone", "site { takes_no_room: false }")}), kConflict, "overlap"));
  EXPECT_FALSE(As("ann", {Move("o-a", "site { x: 1 }"), Move("o-b", "site { x: -1 }")}));
}

TEST_F(Building, AGeneratedBuildingTakesRoomWhileItStands) {
  const v1::Tile at = town_.buildings(0).tiles(0);
  const std::string hut = Base("o-hut", "", at.x(), at.y(), 1);
  EXPECT_TRUE(IsError(As("ann", {hut}), kConflict, building_));
  ASSERT_FALSE(As("ann", {Do(building_, "destroy {}"), hut}));
  EXPECT_TRUE(IsError(As("ann", {Do(building_, "reset {}")}), kConflict, "o-hut"));
  EXPECT_FALSE(As("ann", {Do(building_, "reset {}"), Do("o-hut", "destroy {}")}));
}

TEST_F(Building, AWrongPlaceIsRefusedWithItsCause) {
  Apply({NewStar(), New("o-ship", "ship", At(0))});
  for (const auto& [edit, code, words] :
       std::vector<std::tuple<std::string, ErrorCode, std::string>>{
           {Base("o-a", "", 0, 1023, 2), kOutOfRange, "pole"},
           {Base("o-a", "", 0, 0, 513), kTooLarge, "512"},
           {Base("o-a", "", 0, 0, 1, "facing: 'up'"), kInvalidArgument, "north"},
           {New("o-a", "base", "site { x: 1 }"), kInvalidArgument, "planet"},
           {New("o-a", "base", Site(star_, 0, 0, 1, 1)), kNotFound, "surface"},
           {New("o-a", "base", At(0) + " inside: 'o-ship'"), kInvalidArgument, "one of"},
           {New("o-a", "base", At(0) + " radius_ly: 129"), kTooLarge, "128"},
           {In("o-a", "o-none"), kNotFound, "o-none"},
           {In("o-a", star_), kInvalidArgument, "hold nothing"},
           {In("o-a", "o-new"), kInvalidArgument, "hold nothing"},
           {Move("o-new", "inside: 'o-ship'"), kInvalidArgument, "star"},
           {Move(planet_, Site("o-new.p1", 0, 0, 1, 1)), kInvalidArgument, ""},
           {Move("o-ship", "inside: 'o-ship'"), kConflict, "itself"},
           {Add("o-ship", "ore", 1, "min: 2 max: 1"), kInvalidArgument, "above max"},
           {TilesText(planet_, 0, 0, "elevation: 16001"), kInvalidArgument, "16000"}})
    EXPECT_TRUE(IsError(Commit("red", Batch({edit})).error, code, words)) << edit;
  EXPECT_FALSE(Surface(world, planet_).record().pinned);
}

TEST_F(Building, HeightsAreSetShiftedAndReset) {
  const auto heights = [&] { return Surface(world, planet_).Read({-1, 500, 2, 1}).height; };
  const auto generated = heights();
  Apply({TilesText(planet_, -1, 500, "width: 2 raise: -7")});
  EXPECT_THAT(heights(), ElementsAre(generated[0] - 7, generated[1] - 7));
  Apply({TilesText(planet_, 0, 500, "elevation: 0"), TilesText(planet_, 0, 500, "raise: 2")});
  EXPECT_THAT(heights(), ElementsAre(generated[0] - 7, 2));
  EXPECT_TRUE(
      IsError(As("ann", {TilesText(planet_, 0, 500, "raise: 15999")}), kOutOfRange, "16000"));
  Apply({TilesText(planet_, -1, 500, "width: 2 reset_elevation: true")});
  EXPECT_EQ(heights(), generated);
  EXPECT_EQ(State(*store), none_);
}

}  // namespace
}  // namespace farfield
