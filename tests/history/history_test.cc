// Ownership, rollback, compaction and replay, on real systems and surfaces.

#include "edits/apply.h"
#include "history/log_file.h"
#include "tests/history/played_world.h"

namespace farfield {
namespace {

using enum ErrorCode;
using History = PlayedWorld;

TEST_F(History, WhatHasNoOwnerFollowsTheNearestWholeThatHas) {
  const std::string road = TilesText(planet_, 1, 1, "cover: 'road'");
  ASSERT_FALSE(As("ann", {Own(star_, "ann")}));
  for (const std::string& edit : {road, RenameText(planet_, "B"), Do(building_, "destroy {}")})
    EXPECT_TRUE(IsError(As("bob", {edit}), kForbidden, "belongs to \"ann\"")) << edit;
  ASSERT_FALSE(As("ann", {road, Own(planet_, "bob")}));
  EXPECT_FALSE(As("bob", {road, Own(building_, "cy")}));
  EXPECT_TRUE(IsError(As("ann", {road}), kForbidden, "belongs to \"bob\""));
  EXPECT_FALSE(As("cy", {RenameText(building_, "Inn")}));
  EXPECT_TRUE(IsError(As("cy", {Dock(planet_)}), kForbidden, "belongs to \"bob\""));
}

TEST_F(History, NobodyDestroysOrMovesWhatHoldsAnothersProperty) {
  const std::string move = Do(star_, "move { position { x: '1' y: '1' } }");
  ASSERT_FALSE(As("ann", {Own(building_, "ann")}));
  for (const std::string& edit :
       {Do(town_.id(), "destroy {}"), Do(planet_, "destroy {}"), Do(star_, "destroy {}"), move}) {
    EXPECT_TRUE(IsError(As("bob", {edit}), kForbidden, building_)) << edit;
  }
  EXPECT_FALSE(As("bob", {RenameText(star_, "B"), Do(star_, "reset {}")}));
  ASSERT_FALSE(As("ann", {Own(building_, ""), Dock(planet_), Own("o-dock", "ann")}));
  Apply({move});
  EXPECT_TRUE(IsError(As("bob", {Do(star_, "reset {}")}), kForbidden, "o-dock"));
}

TEST_F(History, ASurfaceLiesWhereItsStarDoesAndKeepsItsBackendProperties) {
  const Actor far{.player = "ann", .region = Box::Around(ParsePosition("1e6,0,0"), 1)};
  const Actor near{.player = "ann", .region = Box::Around(PositionOf(world.info().spawn()), 1)};
  const std::string reset = TilesText(planet_, 1, 1, "reset: true");
  Apply({TilesText(planet_, 1, 1,
                   "cover: 'road' properties { set { key: 'ore' value { integer: 7 "
                   "visibility: VISIBILITY_BACKEND } } }")});
  for (const std::string& edit : {reset, RenameText(building_, "Inn")}) {
    EXPECT_TRUE(IsError(Commit(far, Batch({edit})).error, kNotFound, planet_));
    EXPECT_FALSE(Commit(near, Batch({edit})).error);
  }
  const v1::EditedTile tile = TileAt(1, 1);
  EXPECT_FALSE(tile.has_cover());
  EXPECT_EQ(tile.properties().at("ore").integer(), 7);
  EXPECT_FALSE(
      As("ann", {TilesText(planet_, 0, 0, "width: 2 height: 2 properties { clear: 'ore' }")}));
  EXPECT_EQ(TileAt(1, 1).properties().at("ore").integer(), 7);
}

TEST_F(History, ATilesPaintCanBeTakenAwayWithoutItsProperties) {
  Apply({TilesText(
      planet_, 1, 1,
      "ground: 'ice' cover: 'road' properties { set { key: 'k' value { flag: true } } }")});
  Apply({TilesText(planet_, 1, 1, "reset_cover: true")});
  EXPECT_TRUE(TileAt(1, 1).has_ground() && !TileAt(1, 1).has_cover());
  Apply({TilesText(planet_, 1, 1, "reset_ground: true")});
  EXPECT_FALSE(TileAt(1, 1).has_ground());
  EXPECT_TRUE(TileAt(1, 1).properties().contains("k"));
}

TEST_F(History, ANewEditsSpectralTypeIsReadAsItIsMeant) {
  for (const auto& [written, meant] :
       {std::pair("K0:III", "K0III"), {"M3e III", "M3III"}, {"G2V", "G2V"}}) {
    Apply({Do(
        "o-new",
        fmt::format(
            "create {{ kind: 'star' position {{ x: '5' y: '5' }} star {{ spectral_type: '{}' }} }}",
            written))});
    EXPECT_EQ(world.Find("o-new")->luminosity_solar(),
              world.generated().TypicalStar(meant).luminosity_solar());
    Apply({Do("o-new", "destroy {}")});
  }
  Apply({Do(star_, "set_star { spectral_type: 'BH' }")});
  EXPECT_EQ(world.generated().FindBody(*world.Find(star_), "")->body().kind(), "black_hole");
  EXPECT_EQ(Faults(), none_);
}

TEST_F(History, ACreatedStarTakesItsSurfacesWithIt) {
  Apply({NewStar(), TilesText("o-new.p1", 1, 1, "width: 2 cover: 'road'")});
  const int64_t surface = store->FindPin("o-new.p1").value().id;
  const EditOutcome outcome = Commit("red", Batch({Do("o-new", "destroy {}"), NewStar()}));
  EXPECT_EQ(outcome.changes.chunks().rbegin()->tiles_size(), 2);
  EXPECT_FALSE(store->FindPin("o-new.p1"));
  EXPECT_FALSE(store->HasEditsWithin("o-new"));
  Apply({TilesText("o-new.p1", 9, 9, "cover: 'road'")});
  EXPECT_EQ(store->ReadChunk({kSurfaceTier, {0, 0, surface}}).tiles_size(), 1);
  Apply({Do("o-new", "destroy {}"), NewStar(2), TilesText("o-new.p1", 1, 1, "cover: 'road'")});
  EXPECT_NE(store->FindPin("o-new.p1").value().id, surface);
  EXPECT_EQ(store->ReadLog(1, 1).records(0).edit().target(), "o-new.p1");
}

std::vector<std::string> Differences(std::vector<std::string> a, std::vector<std::string> b) {
  std::ranges::sort(a);
  std::ranges::sort(b);
  std::vector<std::string> either;
  std::ranges::set_symmetric_difference(a, b, std::back_inserter(either));
  return either;
}

TEST_F(History, RollbackOfAnyEditsBringsBackTheWorldBeforeThem) {
  for (int round = 0; round < 25; ++round) {
    Play("ann", 8);
    const std::vector<std::string> before = State(*store);
    const std::string vandal = fmt::format("vandal {}", round);
    Play(vandal, 1 + round % 8);
    EXPECT_EQ(Undo(vandal), none_) << round;
    ASSERT_THAT(Differences(before, State(*store)), testing::IsEmpty()) << round;
    EXPECT_TRUE(PlanRollback(*store, world.generated(), vandal, 0).empty()) << round;
  }
  EXPECT_EQ(Faults(), none_);
}

TEST_F(History, RollbackSkipsWhatOthersEditedLaterUntilTheyAreRolledBackToo) {
  ASSERT_FALSE(As("bob", {RenameText(star_, "Bob"), RenameText(planet_, "Bob"), NewStar(),
                          TilesText(planet_, 0, 0, "width: 3 cover: 'road'")}));
  ASSERT_FALSE(As("cy", {RenameText(star_, "Cy"), TilesText(planet_, 1, 0, "cover: 'none'"),
                         TilesText("o-new.p1", 0, 0, "ground: 'ice'")}));
  ASSERT_FALSE(As("bob", {RenameText(star_, "Bob again")}));
  EXPECT_EQ(Undo("bob"),
            (std::vector{star_ + " \"cy\" edited it later", planet_ + " \"cy\" edited it later",
                         std::string("o-new others edited its system later")}));
  EXPECT_EQ(world.Find(star_)->name(), "Cy");
  EXPECT_FALSE(store->FindObject(planet_));
  EXPECT_EQ(Surface(world, planet_).ReadAsMessage(MakeArea(0, 0, 3, 1)).edited_size(), 1);
  EXPECT_EQ(Undo("cy"), none_);
  EXPECT_EQ(Undo("bob"), none_);
  EXPECT_EQ(State(*store), none_);
}

TEST_F(History, RollbackUndoesEachFieldAndKeyThatNobodyElseHasChangedSince) {
  Apply({StationText("o-a", {}), SetKey("o-a", "kept", 1)});
  const std::vector<std::string> ids = {star_, planet_, building_, "o-a"};
  const std::vector<std::string> before = State(*store);
  std::map<std::string, std::string> names;
  for (const std::string& id : ids) names[id] = world.Find(id)->name();
  for (const std::string& id : ids)
    ASSERT_FALSE(As("bob", {SetKey(id, "both", 1), SetKey(id, "his", 1),
                            Do(id, "set_properties { clear: 'kept' }")}));
  ASSERT_FALSE(
      As("bob", {RenameText(star_, "Vandal"), RenameText(building_, "Vandal"),
                 RenameText("o-a", "Vandal"), Do("o-a", "move { position { x: '900' y: '0' } }"),
                 TilesText(planet_, 0, 0, "cover: 'road'")}));
  for (const std::string& id : ids) ASSERT_FALSE(As("cy", {SetKey(id, "both", 2)}));
  ASSERT_FALSE(As("cy", {TilesText(planet_, 0, 0, "ground: 'ice'")}));

  EXPECT_EQ(Undo("bob").size(), ids.size());
  for (const std::string& id : ids) {
    const v1::Object object = world.Find(id).value();
    EXPECT_EQ(object.name(), names[id]);
    EXPECT_EQ(object.properties().at("both").integer(), 2);
    EXPECT_EQ(object.properties().size(), id == "o-a" ? 2 : 1) << id;
  }
  EXPECT_EQ(world.Find("o-a")->x(), "0");
  EXPECT_TRUE(TileAt(0, 0).has_ground() && !TileAt(0, 0).has_cover());
  const uint64_t head = store->Head();
  Undo("bob");
  EXPECT_EQ(store->Head(), head);
  EXPECT_EQ(Undo("cy"), none_);
  EXPECT_EQ(Undo("bob"), none_);
  EXPECT_EQ(State(*store), before);
  EXPECT_EQ(Faults(), none_);
}

TEST_F(History, RollbackBringsBackWhatThePlayerTookAwayBeforeGoingOn) {
  ASSERT_FALSE(As("ann", {RenameText(star_, "Ann")}));
  ASSERT_FALSE(As("bob", {Do(star_, "reset {}")}));
  ASSERT_FALSE(As("bob", {RenameText(star_, "Bob")}));
  EXPECT_EQ(Undo("bob"), none_);
  EXPECT_EQ(world.Find(star_)->name(), "Ann");
}

TEST_F(History, RollbackKeepsEachHoldersValueApartAndHandsOverNoSecret) {
  const auto set = [](std::string_view key, std::string_view text, std::string_view visibility) {
    return Do("o-a", fmt::format("set_properties {{ set {{ key: '{}' value {{ text: '{}' "
                                 "visibility: VISIBILITY_{} }} }} }}",
                                 key, text, visibility));
  };
  const auto by = [&](const std::string& player, const std::string& edit) {
    ASSERT_FALSE(Commit(Actor{.player = player}, Batch({edit})).error);
  };
  Apply({StationText("o-a", {}), Own("o-a", "bob"), set("hp", "1", "BACKEND")});
  by("bob", set("hp", "rude", "UNSPECIFIED"));
  by("bob", Own("o-a", "cy"));
  by("cy", set("code", "hers", "OWNER"));
  Apply({set("hp", "2", "BACKEND")});
  EXPECT_EQ(Undo("bob"), none_);
  const v1::Object object = world.Find("o-a").value();
  EXPECT_EQ(object.owner(), "bob");
  EXPECT_EQ(object.properties().at("hp").text(), "2");
  EXPECT_EQ(object.properties().at("hp").shadowed_size(), 0);
  EXPECT_EQ(object.properties().at("code").keeper(), "cy");
}

TEST_F(History, RollbackOfEditsAmongOthersLeavesASoundWorldAndSettles) {
  for (int round = 0; round < 20; ++round) {
    const std::string vandal = fmt::format("vandal {}", round);
    for (int turn = 0; turn < 3; ++turn) {
      Play(vandal, 2);
      Play("ann", 2);
    }
    Undo(vandal);
    const std::vector<std::string> once = State(*store);
    Undo(vandal);
    ASSERT_THAT(Differences(once, State(*store)), testing::IsEmpty()) << round;
  }
  EXPECT_EQ(Faults(), none_);
}

TEST_F(History, RollbackLeavesWhatIsEditedWhileItRuns) {
  ASSERT_FALSE(As("bob", {RenameText(star_, "Bob"), StationText("o-a", {}), NewStar()}));
  std::vector<Undoing> plan = PlanRollback(*store, world.generated(), "bob", 0);
  ASSERT_FALSE(As("ann", {RenameText("o-a", "Ann")}));
  std::map<std::string, bool> skipped;
  CarryOut(plan, [&](const Undoing& item) { skipped[item.edit.target()] = !item.skipped.empty(); });
  EXPECT_EQ(skipped,
            (std::map<std::string, bool>{{star_, false}, {"o-a", true}, {"o-new", false}}));
  EXPECT_EQ(State(*store).size(), 1);
}

TEST_F(History, CompactionKeepsTheWorldAndRefusesWhatReachesPastIt) {
  const v1::EditBatch first = Batch({RenameText(star_, "First")});
  Commit("ann", first);
  Play("ann", 30);
  EXPECT_EQ(Compact(*SecondWriter(), 0).removed_edits, 0);
  const uint64_t head = store->Head();
  const std::vector<std::string> before = State(*store);
  const ChunkKey home = HomeChunk(world.info(), world.generated().Find(star_).value());
  const std::string chunk = store->ReadChunk(home).DebugString();

  EXPECT_EQ(CompactAll().removed_edits, head);
  EXPECT_EQ(store->Head(), head);
  EXPECT_EQ(State(*store), before);
  EXPECT_EQ(store->ReadChunk(home).DebugString(), chunk);
  EXPECT_TRUE(IsError(Thrown([&] { store->ReadLog(head - 1, 1); }), kCompacted, "compacted"));
  EXPECT_TRUE(IsError(Thrown([&] { Undo("ann"); }), kCompacted, "compacted"));
  EXPECT_EQ(Commit("ann", first).ack.first_sequence(), 1);
  v1::EditBatch other = first;
  other.mutable_edits(0)->mutable_rename()->set_name("Other");
  EXPECT_EQ(Commit("ann", other).error.value().code(), v1::ERROR_CODE_CONFLICT);
  for (int round = 0; round < 4; ++round) {
    Play("bob", 25);
    EXPECT_EQ(store->ReadLog(CompactAll().horizon, 1).records_size(), 0);
    Play("bob", 25);
    EXPECT_EQ(Faults(), none_);
  }
}

TEST_F(History, ABatchIsNeverAppliedTwiceHoweverLongAgoItWasCompacted) {
  const v1::EditBatch first = Batch({RenameText(star_, "First")});
  ASSERT_FALSE(Commit("red", first).error);
  v1::EditBatch last;
  for (int i = 0; i < kKeptEditIds; ++i)
    ASSERT_FALSE(Commit("red", last = Batch({RenameText(star_, "Later")})).error);
  CompactAll();
  EXPECT_TRUE(IsError(Commit("red", first).error, kCompacted, "stored long ago"));
  EXPECT_EQ(Commit("red", last).ack.first_sequence(), kKeptEditIds + 1);
  EXPECT_EQ(world.Find(star_)->name(), "Later");
  EXPECT_FALSE(Commit("blue", first).error);
}

TEST_F(History, VerifyNamesWhatDiffers) {
  Apply({RenameText(star_, "A"), TilesText(planet_, 0, 0, "cover: 'road'")});
  ASSERT_EQ(Faults(), none_);
  RunSql("UPDATE tiles SET revision = 9");
  RunSql("DELETE FROM names");
  RunSql("INSERT INTO chunks VALUES (0, 1, 2, 3, 1, 9, 0)");
  EXPECT_THAT(Faults(),
              testing::IsSupersetOf({testing::ContainsRegex("tiles.* in its revision"),
                                     testing::ContainsRegex("names.* is missing"),
                                     testing::ContainsRegex("x 1, y 2, z 3 comes from no")}));
  RunSql("DELETE FROM log WHERE sequence = 1");
  EXPECT_THAT(Faults(), testing::Contains(testing::HasSubstr("does not replay")));
}

TEST_F(History, VerifyNoticesDamageToWhatWasCompactedLongAgo) {
  Apply({RenameText(star_, "A"), StationText("o-a", {}), StationText("o-b", {}), Own("o-b", "ann"),
         Do(building_, "destroy {}"), TilesText(planet_, 0, 0, "cover: 'road'"),
         TilesText(planet_, 1, 0, "ground: 'ice'")});
  CompactAll();
  ASSERT_EQ(Faults(), none_);
  for (const auto& [table, damage] : std::vector<std::pair<std::string, std::string>>{
           {"objects",
            "UPDATE objects SET state = (SELECT state FROM objects WHERE id = 'o-b') WHERE id = "
            "'o-a'"},
           {"objects", "UPDATE objects SET revision = 1 WHERE id = 'o-a'"},
           {"objects", "UPDATE objects SET author = 7 WHERE id = 'o-a'"},
           {"objects", "DELETE FROM objects WHERE id = 'o-a'"},
           {"objects",
            "INSERT INTO objects SELECT 'o-c', revision, 7, state FROM objects WHERE id = 'o-a'"},
           {"tiles",
            "UPDATE tiles SET state = (SELECT state FROM tiles WHERE place = 1) WHERE place = 0"},
           {"tiles", "UPDATE tiles SET place = 2 WHERE place = 0"},
           {"tiles", "DELETE FROM tiles WHERE place = 0"},
           {"appearances", "DELETE FROM appearances WHERE id = 'o-a'"},
           {"chunks", "DELETE FROM chunks WHERE tier = 127"},
           {"chunks", "UPDATE chunks SET revision = 0"},
           {"chunks", "UPDATE chunks SET bytes = bytes + 1"},
           {"appearances", "UPDATE appearances SET gone = 1 - gone WHERE id = 'o-a'"},
           {"pins", "UPDATE pins SET planet = (SELECT id FROM objects ORDER BY id LIMIT 1)"},
           {"pins", "UPDATE pins SET revision = 7"},
           {"pins", "UPDATE pins SET body = (SELECT state FROM tiles ORDER BY place LIMIT 1)"},
           {"authors", "DELETE FROM authors"},
           {"names", "DELETE FROM names"},
           {"kinds", "DELETE FROM kinds"}}) {
    RunSql("CREATE TABLE whole AS SELECT * FROM " + table);
    RunSql(damage);
    EXPECT_NE(Faults(), none_) << damage;
    for (const std::string& repair :
         {"DELETE FROM " + table, "INSERT INTO " + table + " SELECT * FROM whole",
          std::string("DROP TABLE whole")})
      RunSql(repair);
    ASSERT_EQ(Faults(), none_) << damage;
  }
}

TEST_F(History, AnExportMakesTheSameWorldInAnotherStore) {
  Apply({StationText("", {})});
  Play("ann", 60);
  Undo("ann");
  Play("bob", 20);
  const auto exported = [](const EditReader& reader) {
    std::string text;
    ExportLog(reader, 0, [&](std::string_view part) { text += part; });
    return text;
  };
  const fs::path file = folder.Write("log.jsonl", exported(*store));
  const auto copy = OpenTestStore(folder.path() / "copy", [&] { return store->World(); });
  EXPECT_EQ(ImportLog(file, *copy, world.generated()).added_edits, store->Head());
  EXPECT_EQ(State(*copy), State(*store));
  EXPECT_EQ(exported(*copy), exported(*store));
  EXPECT_EQ(ImportLog(file, *copy, world.generated()).present_edits, store->Head());
}

}  // namespace
}  // namespace farfield
