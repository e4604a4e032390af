// Objects on the ground, claims, containers, counters and lists.

#include "queries/object_listing.h"
#include "store/tallies.h"
#include "tests/history/played_world.h"
#include "wire/sites.h"

namespace farfield {
namespace {

using enum ErrorCode;
using testing::ElementsAre;
using testing::IsEmpty;

class Building : public PlayedWorld {
 protected:
  static std::string New(std::string_view id, std::string_view kind, std::string_view more) {
    return Do(id, fmt::format("create {{ kind: '{}' {} }}", kind, more));
  }
  static std::string In(std::string_view id, std::string_view container,
                        std::string_view more = "") {
    return New(id, "box", fmt::format("inside: '{}' {}", container, more));
  }
  static std::string Move(std::string_view id, std::string_view to) {
    return Do(id, fmt::format("move {{ {} }}", to));
  }
  static std::string At(double x) { return fmt::format("position {{ x: '{}' y: '0' }}", x); }

  // The rows near the pole have no settlements.
  std::string Base(std::string_view id, std::string_view owner, int x, int y, int side,
                   std::string_view more = "") const {
    return New(id, "base",
               fmt::format("owner: '{}' {}", owner, Site(planet_, x, y, side, side, more)));
  }
  std::string Claim(std::string_view id, std::string_view owner, int x, int y, int side) const {
    return Base(id, owner, x, y, side, "takes_no_room: true");
  }
  std::string Paint(int x, int y) const { return TilesText(planet_, x, y, "cover: 'road'"); }

  std::optional<v1::Error> By(const Actor& actor, const std::vector<std::string>& edits) {
    return Commit(actor, Batch(edits)).error;
  }
  v1::Object Stored(const std::string& id) const { return store->FindObject(id).value(); }
  int64_t Amount(const std::string& id) const {
    return Stored(id).properties().at("ore").integer();
  }

  std::vector<std::string> InChunkOf(int x, int y) const {
    const Surface surface(world, planet_);
    std::vector<std::string> ids;
    const auto chunk = store->ReadChunk(AddressOf(surface.record().id, 2048, x, y).chunk);
    for (const v1::Object& object : chunk.objects()) ids.push_back(object.id());
    return ids;
  }

  v1::ObjectList Page(const v1::ListQuery& query, const Scope& scope = Scope(1e9)) const {
    return ObjectListing(world, query, scope).Next(SIZE_MAX);
  }
  std::vector<std::string> List(const std::string& query, const Scope& scope = Scope(1e9)) const {
    std::vector<std::string> ids;
    const v1::ObjectList page = Page(Parse<v1::ListQuery>(query), scope);
    for (const v1::Object& object : page.objects()) ids.push_back(object.id());
    return ids;
  }

  // Over the widest grid of space.
  int64_t Tallied(bool owners) const {
    int64_t count = 0;
    store->Inspect([&](Sql& db) {
      for (const auto& [key, tally] : tables::ReadTallies(
               db, TallyGrid::For(owners, std::nullopt, 1e9), {-9, -9, -9}, {9, 9, 9}))
        count += tally.count;
    });
    return count;
  }
};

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

TEST_F(Building, AGroupsMembersAreItsOwners) {
  const Actor member{.player = "ann", .groups = {"group:red"}};
  ASSERT_FALSE(By(member, {Base("o-hall", "group:red", 0, 0, 4)}));
  EXPECT_FALSE(By({.player = "bob", .groups = {"group:blue", "group:red"}},
                  {Paint(1, 1), RenameText("o-hall", "Hall")}));
  EXPECT_TRUE(IsError(As("ann", {Paint(1, 1)}), kForbidden, "group:red"));
  EXPECT_TRUE(IsError(As("red", {Paint(1, 1)}), kForbidden, "group:red"));
  EXPECT_THAT(List("owner: 'group:red'"), ElementsAre("o-hall"));
}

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

TEST_F(Building, ListsCombineTheirConditionsAndFollowEdits) {
  Apply({Base("o-b", "ann", 0, 0, 1), Base("o-c", "bob", 1, 0, 1), In("o-d", "o-b", "owner: 'ann'"),
         Dock(planet_), Own(star_, "ann"), Own(building_, "ann"), RenameText(planet_, "Unowned")});
  EXPECT_THAT(List("owner: 'ann'"), ElementsAre("o-b", "o-d", building_, star_));
  EXPECT_THAT(List("kinds: 'dock' kinds: 'base' kinds: 'none'"),
              ElementsAre("o-b", "o-c", "o-dock"));
  EXPECT_THAT(List("owner: 'ann' planet: 'Unowned'"), ElementsAre("o-b", building_));
  EXPECT_THAT(List("system: 'spawn' kinds: 'dock'"), ElementsAre("o-dock"));
  EXPECT_THAT(List("inside: 'o-b' owner: 'bob'"), IsEmpty());
  EXPECT_THAT(List("", Scope(1e9, Box::Around(ParsePosition("1e6,0,0"), 1))), IsEmpty());
  EXPECT_EQ(List("", Scope(1e9, Box::Around(PositionOf(world.info().spawn()), 1))), List(""));
  Apply({Own("o-b", "bob"), Do(star_, "reset {}"), Do("o-d", "destroy {}")});
  EXPECT_THAT(List("owner: 'ann'"), ElementsAre(building_));
}

TEST_F(Building, PagesOfAListHoldEachObjectOnce) {
  std::vector<std::string> edits;
  edits.reserve(400);
  for (int n = 0; n < 400; ++n) edits.push_back(New("", fmt::format("kind{}", n % 3), At(n)));
  Apply(edits);
  for (const std::string filter : {"", "kinds: 'kind2' kinds: 'kind0'"}) {
    for (const int count : {1, 133, 134, 400}) {
      auto query = Parse<v1::ListQuery>(filter);
      query.set_count(count);
      std::vector<std::string> ids;
      do {
        const v1::ObjectList page = Page(query);
        EXPECT_FALSE(page.objects().empty());
        for (const v1::Object& object : page.objects()) ids.push_back(object.id());
        query.set_after(page.next());
      } while (!query.after().empty());
      EXPECT_EQ(ids.size(), filter.empty() ? 400 : 267);
      EXPECT_EQ(ids, List(filter)) << count;
    }
  }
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

TEST_F(Building, TheTalliesOfTheMapsOutliveTheirFoldingAndTheLog) {
  Apply({Base("o-home", "ann", 0, 0, 3), Own(star_, "bob")});
  EXPECT_EQ(Tallied(/*owners=*/true), 2);
  Apply(std::vector(3000, Add("o-home", "ore", 1)));
  CompactAll();
  Apply({Do("o-home", "destroy {}")});
  EXPECT_EQ(Tallied(/*owners=*/false), 3003);
  EXPECT_EQ(Tallied(/*owners=*/true), 1);
  EXPECT_EQ(Faults(), none_);
}

TEST_F(Building, VerifyNoticesDamageToListsExtentsAndTalliesAfterCompaction) {
  Apply({Base("o-home", "ann", 0, 0, 3)});
  CompactAll();
  for (const auto& [table, words] :
       {std::pair{"lists", "lists"}, {"extents", "extents"}, {"marks", "map of owners"}}) {
    RunSql(std::string("DELETE FROM ") + table);
    EXPECT_THAT(Faults(), testing::Contains(testing::HasSubstr(words))) << table;
  }
}

}  // namespace
}  // namespace farfield
