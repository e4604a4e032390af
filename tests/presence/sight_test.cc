// Who sees whom, what they are told, and who may do what.

#include "tests/presence/stage.h"

namespace farfield::presence {
namespace {

using enum ErrorCode;
using testing::ElementsAre;
using testing::IsEmpty;
using Sight = Stage;

TEST_F(Sight, OneWhoPublishesNothingSeesAndIsNotSeen) {
  Player& ada = Join("ada");
  Player& ghost = Join("ghost");
  ada.Do(Be(At(1) + "state: 'calm'"));
  ada.Do("watch {}");
  ghost.Do("watch {" + At(0) + "}");
  Pass(300);
  ada.Do(Be(At(1) + "state: 'cross'"));
  Pass(100);
  ada.Do("publish { withdrawn {} }");
  Pass(100);
  EXPECT_THAT(ghost.heard, ElementsAre("+ada", "ada cross", "-ada"));
  EXPECT_THAT(ada.heard, IsEmpty());
}

TEST_F(Sight, NobodyFlickersAtTheEdgeOfTheRangeOrOfTheCount) {
  Player& by_range = Join("range");
  Player& by_count = Join("count");
  by_range.Do("watch { range_ly: 10 " + At(0) + "}");
  by_count.Do("watch { count: 1 " + At(0) + "}");
  Player& ada = Join("ada");
  Player& bob = Join("bob");
  for (int step = 0; step < 20; ++step) {
    ada.Do(Be(At(step % 2 == 0 ? 9.5 : 11.5)));
    bob.Do(Be(At(step % 2 == 0 ? -11.5 : -10.1)));
    Pass(300);
  }
  EXPECT_THAT(by_range.heard, ElementsAre("+ada"));
  EXPECT_THAT(by_count.heard, ElementsAre("+ada"));
  ada.Do(Be(At(13)));
  Pass(300);
  EXPECT_THAT(by_range.Seen(), IsEmpty());
  EXPECT_THAT(by_count.Seen(), ElementsAre("bob"));
}

TEST_F(Sight, NearOnesAreUpdatedMoreOftenThanFarOnes) {
  Player& eye = Join("eye");
  eye.Do("watch { range_ly: 100 " + At(0) + "}");
  const std::map<std::string, double> distances = {{"near", 10}, {"middling", 60}, {"far", 90}};
  std::map<std::string, std::set<int64_t>> times;
  for (const auto& [name, ly] : distances) Join(name);
  for (int tick = 0; tick < 44; ++tick) {
    for (size_t n = 1; n < players.size(); ++n)
      players[n].Do(Be(At(distances.at(players[n].access.player))));
    Pass(100);
    for (const auto& [name, ly] : distances) {
      if (tick >= 4) times[name].insert(eye.Other(name).Newest().time_ms());
    }
  }
  EXPECT_EQ(times["near"].size(), 40);
  EXPECT_NEAR(times["middling"].size(), 20, 1);
  EXPECT_NEAR(times["far"].size(), 10, 1);
}

TEST_F(Sight, OneWhoLeapsAwayDoesNotShowWhereTo) {
  Player& eye = Join("eye");
  Player& ada = Join("ada");
  eye.Do("watch { hz: 50 " + In("surface", planet_, 5, 5) + "}");
  for (const std::string& far : {At(9000), In("surface", planet_, 5, 900)}) {
    ada.Do(Be(In("surface", planet_, 6, 5)));
    Pass(420 - now_ms % 200);
    ASSERT_THAT(eye.Seen(), ElementsAre("ada"));
    ada.Do(Be(far));
    Pass(20);
    EXPECT_THAT(eye.Seen(), IsEmpty());
  }
}

TEST_F(Sight, OneWhoResumesDoesNotBlinkAndOneWhoDoesNotLeaves) {
  Player& eye = Join("eye");
  Player& ada = Join("ada");
  eye.Do("watch {" + At(0) + "}");
  ada.Do(Be(At(1)));
  Pass(300);
  ada.Disconnect();
  Pass(2500);
  ada.Connect();
  ada.Do(Be(At(2)));
  eye.Connect();
  eye.Do("watch {" + At(0) + "}");
  Pass(5000);
  EXPECT_THAT(eye.heard, ElementsAre("+ada"));
  EXPECT_EQ(eye.Other("ada").Newest().place().position().x(), "2");
  ada.Disconnect();
  Pass(3600);
  EXPECT_THAT(eye.heard, ElementsAre("+ada", "-ada"));
  eye.Disconnect();
  Pass(3000);
  EXPECT_EQ(nodes[0].accounts.held_bytes(), 0);
  EXPECT_FALSE(nodes[0].presence.Beat());
}

TEST_F(Sight, ASlowClientSkipsTicksHoldsNoMoreAndThenGetsTheNewest) {
  Player& slow = Join("slow");
  Player& ada = Join("ada");
  slow.Do("watch {" + At(0) + "}");
  slow.reads = false;
  const size_t held = slow.account->held_bytes();
  for (int tick = 1; tick <= 90; ++tick) {
    ada.Do(Be(At(tick * 0.5)));
    if (tick == 30 || tick == 88) ada.Do(fmt::format("signal {{ data: '{}' }}", tick));
    Pass(100);
  }
  EXPECT_EQ(slow.nearbys, 12);
  EXPECT_EQ(slow.account->held_bytes(), held);
  slow.CatchUp();
  Pass(100);
  EXPECT_EQ(slow.nearbys, 13);
  EXPECT_EQ(slow.Other("ada").Newest().place().position().x(), "45");
  EXPECT_THAT(slow.heard, ElementsAre("+ada", "ada: 88", "missed"));
}

TEST_F(Sight, SignalsGoToThoseNearbyOrToAGroup) {
  Access red = Token("far");
  red.groups = {"group:red"};
  Player& far = Join(red);
  red.player = "ada";
  Player& ada = Join(red);
  Player& near = Join("near");
  far.Do("watch {}");
  ada.Do("watch {}");
  near.Do("watch {" + At(0) + "}");
  Pass(300);
  ada.Do(Be(At(1)));
  ada.Do("signal { data: 'first' }");
  Pass(300);
  ada.Do("signal { data: 'secret' to: 'group:red' }");
  ada.Do("signal { data: 'last' }");
  ada.Do("publish { withdrawn {} }");
  Join(Token("backend", Role::kAdmin)).Do("signal { data: 'psst' to: 'far' }");
  Pass(300);
  EXPECT_THAT(near.heard, ElementsAre("+ada", "ada: first", "ada: last", "-ada"));
  EXPECT_THAT(far.heard, ElementsAre("ada: secret", "backend: psst"));
  EXPECT_THAT(ada.heard, IsEmpty());
  EXPECT_TRUE(IsError(near.Send("signal { to: 'group:red' }"), kForbidden, "groups"));
  EXPECT_TRUE(IsError(near.Send("signal { to: 'ada' }"), kForbidden, "groups"));
  EXPECT_TRUE(IsError(near.Send("signal {}"), kNotFound, "publish"));
}

TEST_F(Sight, OneWhoLeavesAndComesBackIsNotHeardTwice) {
  Player& eye = Join("eye");
  Player& ada = Join("ada");
  eye.Do("watch { hz: 50 " + At(0) + "}");
  ada.Do(Be(At(1)));
  Pass(400);
  ada.Do("signal { data: 'shot' }");
  for (const double x : {1, 9000, 1}) {
    ada.Do(Be(At(x)));
    Pass(40);
  }
  Pass(400);
  EXPECT_THAT(eye.heard, ElementsAre("+ada", "ada: shot", "-ada", "+ada"));
}

TEST_F(Sight, APlayersEntitiesCountTogetherAndTheLaterConnectionKeepsEach) {
  Player& first = Join("ada");
  Player& second = Join("ada");
  for (int n = 0; n < 8; ++n) first.Do(Be(At(0) + fmt::format("id: '{}'", n)));
  EXPECT_TRUE(IsError(second.Send(Be(At(0))), kTooLarge, "a player may"));
  second.Do(Be(At(0) + "id: '0'"));
  EXPECT_TRUE(IsError(first.Send(Be(At(0) + "id: '0'")), kConflict, "later connection"));
  second.Disconnect();
  first.Do(Be(At(0) + "id: '0'"));
  first.Do("publish { withdrawn { id: '1' } entities { id: 'new' " + At(0) + "} }");
}

TEST_F(Sight, WhatIsForAGroupIsSeenAndHeardOnlyWhileOneIsInIt) {
  Access red = Token("ada");
  red.groups = {"group:red"};
  Player& ada = Join(red);
  red.player = "bob";
  Player& bob = Join(red);
  Player& mal = Join("mal");
  for (Player* eye : {&bob, &mal}) eye->Do("watch {" + At(0) + "}");
  ada.Do(Be(At(1) + "visible_to: 'group:red'"));
  Pass(300);
  bob.Renew(Token("bob"));
  ada.Do("signal { data: 'hush' }");
  Pass(100);
  ada.Do(Be(At(1)));
  Pass(300);
  EXPECT_THAT(bob.heard, ElementsAre("+ada", "-ada", "+ada"));
  EXPECT_THAT(mal.heard, ElementsAre("+ada"));
  EXPECT_TRUE(IsError(mal.Send(Be(At(1) + "visible_to: 'group:red'")), kForbidden, "groups"));
}

TEST_F(Sight, ARegionBoundsWhereOneIsAndWhomOneSees) {
  Access fenced = Token("ada", Role::kAdmin);
  fenced.region = Box::Around({}, 10);
  Player& ada = Join(fenced);
  Join("in").Do(Be(At(9)));
  Join("out").Do(Be(At(11)));
  ada.Do(Be(At(8)));
  ada.Do("watch {}");
  Pass(300);
  EXPECT_THAT(ada.Seen(), ElementsAre("in"));
  ada.Do("locate {}");
  EXPECT_EQ(ada.list->total(), 2);
  for (const std::string& out : {At(11), At(9) + "tolerance: 16", At(9) + "velocity: [1e4]"})
    EXPECT_TRUE(IsError(ada.Send(Be(out)), kForbidden, "region")) << out;
  for (const std::string& place :
       {In("system", star_, 0), In("surface", star_, 0), In("body", "s1_2_3", 0)})
    EXPECT_TRUE(IsError(ada.Send(Be(place)), kNotFound, "nowhere in the token's region")) << place;
}

TEST_F(Sight, OnlyAnAdminSpeaksForAnotherAndThenHasTheLastWord) {
  Player& ada = Join("ada");
  Player& backend = Join(Token("backend", Role::kAdmin));
  EXPECT_TRUE(IsError(ada.Send(Be(At(1) + "player: 'bob'")), kForbidden, "another player"));
  ada.Do(Be(At(1)));
  ada.Do("watch {}");
  backend.Do(Be(At(5000) + "player: 'ada'"));
  backend.Do(Be(At(5001) + "id: '-npc'"));
  EXPECT_TRUE(IsError(ada.Send(Be(At(1))), kForbidden, "backend"));
  ada.Do("publish { withdrawn {} }");
  Pass(300);
  EXPECT_THAT(ada.Seen(), ElementsAre("ada", "backend-npc"));
}

TEST_F(Sight, AnAdminWatchesABoxInEveryFrame) {
  Player& backend = Join(Token("backend", Role::kAdmin));
  const Box box = Box::Around(PositionOf(world.info().spawn()), 5);
  const std::string watch =
      fmt::format("watch {{ from {} to {} }}", PositionText(box.low), PositionText(box.high));
  backend.Do(watch);
  Join("walker").Do(Be(In("surface", "spawn", 1, 1)));
  Join("pilot").Do(Be(In("body", "spawn", 1e7)));
  Join("stray").Do(Be(At(1e6)));
  Pass(300);
  EXPECT_THAT(backend.Seen(), ElementsAre("pilot", "walker"));
  EXPECT_TRUE(IsError(players[1].Send(watch), kForbidden, "admin"));
  backend.Do("watch { stop: true }");
  Pass(200);
  EXPECT_THAT(backend.Seen(), IsEmpty());
}

TEST_F(Sight, LocateFindsAPlayerOrThoseInAPlace) {
  Join("walker").Do(Be(In("surface", "spawn", 2047, 1)));
  Join("hiker").Do(Be(In("surface", "spawn", 30, 1)));
  Join("pilot").Do(Be(In("body", "spawn", 1e7)));
  Join("stray").Do(Be(At(1e6)));
  Player& backend = Join(Token("backend", Role::kAdmin));
  const auto found = [&](const std::string& query) {
    backend.Do("locate {" + query + "}");
    std::vector<std::string> names;
    for (const v1::Entity& entity : backend.list->entities()) names.push_back(entity.player());
    return names;
  };
  EXPECT_THAT(found("frame: 'system' id: 'spawn'"), ElementsAre("hiker", "pilot", "walker"));
  EXPECT_THAT(found("frame: 'surface' id: 'spawn' centre { x: '1' y: '1' }"),
              ElementsAre("walker", "hiker"));
  EXPECT_THAT(found("centre { x: '1e6' y: '3' } range: 4"), ElementsAre("stray"));
  EXPECT_THAT(found("count: 1"), ElementsAre("hiker"));
  EXPECT_EQ(backend.list->total(), 4);
  EXPECT_THAT(found("player: 'pilot'"), ElementsAre("pilot"));
  EXPECT_EQ(backend.list->entities(0).place().id(), planet_);
}

TEST_F(Sight, WhatIsWrongIsRefusedWholeAndWithItsCause) {
  Player& ada = Join("ada");
  std::string many = "publish {";
  for (int n = 0; n < 9; ++n) many += fmt::format("entities {{ id: '{}' {} }}", n, At(0));
  for (const auto& [message, code, words] :
       std::vector<std::tuple<std::string, ErrorCode, std::string>>{
           {Be(At(0) + "velocity: [0, nan]"), kInvalidArgument, "finite"},
           {Be(At(0) + "facing: [inf]"), kInvalidArgument, "finite"},
           {Be(At(0) + "velocity: [1, 2, 3, 4]"), kInvalidArgument, "4 numbers"},
           {Be(At(0) + "velocity: [1e17]"), kOutOfRange, "speed"},
           {Be(At(0) + "tolerance: nan"), kInvalidArgument, "tolerance"},
           {Be("place { position { x: 'nan' y: '0' } }"), kInvalidArgument, "nan"},
           {Be(""), kInvalidArgument, "an x and a y"},
           {Be(At(1e19)), kOutOfRange, "edge"},
           {Be(At(0) + "state: '" + std::string(257, 'x') + "'"), kTooLarge, "256"},
           {Be(At(0) + "id: 'a\\nb'"), kInvalidArgument, "control"},
           {Be(In("orbit", star_, 0)), kInvalidArgument, "not a frame"},
           {Be(In("system", "", 0)), kInvalidArgument, "needs the id"},
           {Be(In("", star_, 0)), kInvalidArgument, "needs a frame"},
           {Be(In("system", planet_, 0)), kNotFound, "no star"},
           {Be(In("surface", star_, 0)), kNotFound, "no surface"},
           {Be(In("surface", planet_, 0, 1025)), kOutOfRange, "pole"},
           {Be(In("system", star_, 1e17)), kOutOfRange, "origin"},
           {many + "}", kTooLarge, "at most 8"},
           {"publish { entities {" + At(0) + "} entities { id: 'b' } }", kInvalidArgument, "an x"},
           {"signal { data: '" + std::string(1025, 'x') + "' }", kTooLarge, "1024"},
           {"watch { count: 257 }", kTooLarge, "256"},
           {"watch { range_ly: nan }", kInvalidArgument, "range_ly"},
           {"watch { hz: 51 }", kTooLarge, "50"}})
    EXPECT_TRUE(IsError(ada.Send(message), code, words)) << message;
  EXPECT_TRUE(nodes[0].presence.entities().empty());
}

TEST_F(Sight, ASpeedHoldsThroughReconnectingAndTakingOff) {
  Access slow = Token("ada");
  slow.speed = {.ly = 1, .metres = 1000, .tiles = 10};
  Player& ada = Join(slow);
  const auto ground = [&](double x) { return Be(In("surface", planet_, x, 5)); };
  ada.Do(ground(2040));
  for (int step = 1; step <= 30; ++step) {
    Pass(100);
    ada.Do(ground(2040 + step));
  }
  EXPECT_TRUE(IsError(ada.Send(ground(40)), kForbidden, "takes 1.8 s"));
  ada.Do("publish { withdrawn {} }");
  ada.Connect();
  EXPECT_TRUE(IsError(ada.Send(ground(40)), kForbidden, "speed"));
  ada.Do(Be(In("body", planet_, 7e6)));
  for (const std::string& jump :
       {ground(500), Be(In("body", planet_, 8e6)), Be(At(1e5)), Be(In("system", star_, 0)),
        Be(In("body", planet_, 7e6) + "velocity: [2000]"),
        Be(In("body", planet_, 7e6) + "id: 'twin'"), "watch {" + At(0) + "}"})
    EXPECT_TRUE(IsError(ada.Send(jump), kForbidden, "speed")) << jump;
  Pass(1000);
  ada.Do(ground(40));
  EXPECT_TRUE(IsError(ada.Send(Be(In("body", planet_, -7e6))), kForbidden, "speed"));
  ada.Do(Be("place { position " + PositionText(PositionOf(world.info().spawn())) + "}"));
  for (const std::string& jump : {ground(500), Be(In("system", star_, 1e12))})
    EXPECT_TRUE(IsError(ada.Send(jump), kForbidden, "speed")) << jump;

  Player& backend = Join(Token("backend", Role::kAdmin));
  backend.Do(Be(At(1e5) + "player: 'ada'"));
  backend.Do("publish { withdrawn { player: 'ada' } }");
  ada.Do(Be(At(1e5)));
}

}  // namespace
}  // namespace farfield::presence
