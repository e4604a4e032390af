#include <google/protobuf/util/message_differencer.h>

#include <map>
#include <random>
#include <set>

#include "tests/edits/fixture.h"

namespace farfield {
namespace {

using enum ErrorCode;
using google::protobuf::util::MessageDifferencer;

constexpr ChunkKey kHome{0, {0, 0, 0}};

class EditRules : public WorldTest {
 protected:
  EditRules() { Open(); }

  static std::string Move(std::string_view id, std::string_view x) {
    return fmt::format("target: '{}' move {{ position {{ x: '{}' y: '0' }} }}", id, x);
  }

  static std::string Station(std::string_view id, std::string_view x) {
    return fmt::format("target: '{}' create {{ kind: 'station' position {{ x: '{}' y: '0' }} }}",
                       id, x);
  }

  // The chunk's revision, and then its ids, with "-" before a tombstone's.
  std::string Shown(const ChunkKey& key) const {
    const v1::ChunkState state = store_->ReadChunk(key);
    std::string text = std::to_string(state.revision());
    for (const v1::Object& object : state.objects()) {
      text += (object.gone() ? " -" : " ") + object.id();
    }
    return text;
  }
};

TEST_F(EditRules, RenameChangesOnlyTheNameAndTheRevision) {
  const EditOutcome outcome = Apply({Rename("s1_0_0", "Häfen 港")});
  v1::Object expected = *generated_.Find("s1_0_0");
  expected.set_name("Häfen 港");
  expected.set_revision(1);
  EXPECT_TRUE(MessageDifferencer::Equals(store_->FindObject("s1_0_0").value(), expected));
  EXPECT_EQ(outcome.ack.first_sequence(), 1);
  EXPECT_EQ(outcome.changes.author(), "red");
  EXPECT_EQ(Shown(kHome), "1 s1_0_0");
}

TEST_F(EditRules, GivenNamesAreFoundInEitherCaseUntilTheyGo) {
  Apply({Rename(Star(1), "Haven"), Rename(Star(2), "HAVEN"), Rename(Star(3), "haven"),
         Rename(Star(4), "Hav%")});
  EXPECT_EQ(store_->FindByName("hAven", 9, "").size(), 3);
  EXPECT_EQ(store_->FindByName("hAven", 2, "").size(), 2);
  EXPECT_EQ(store_->FindByName("Hav%", 9, "").size(), 1);
  Apply({Rename(Star(1), "Generated"), "target: 's2_0_0' destroy {}", "target: 's3_0_0' reset {}"});
  EXPECT_TRUE(store_->FindByName("haven", 9, "").empty());
  EXPECT_TRUE(store_->FindByName("Generated", 9, "").empty());
}

TEST_F(EditRules, PropertiesKeepTheirTypesAndAreSetAndClearedByKey) {
  Apply({R"(target: 's1_0_0' set_properties {
              set { key: 'a' value { integer: -9223372036854775808 } }
              set { key: 'b' value { data: '\000\377' } }
              set { key: 'c' value { flag: false } }
              set { key: 'd' value { text: 'old' } } })"});
  Apply({"target: 's1_0_0' set_properties { clear: ['d', 'absent'] }",
         "target: 's1_0_0' set_owner { owner: 'blue' }"});
  const v1::Object star = store_->FindObject("s1_0_0").value();
  EXPECT_EQ(star.properties_size(), 3);
  EXPECT_EQ(star.properties().at("a").integer(), INT64_MIN);
  EXPECT_EQ(star.properties().at("b").data(), std::string("\0\377", 2));
  EXPECT_TRUE(star.properties().at("c").has_flag());
  EXPECT_EQ(star.owner(), "blue");
}

TEST_F(EditRules, DestroyedStarLeavesATombstoneUntilItIsReset) {
  Apply({Move("s1_0_0", "20"), "target: 's1_0_0' destroy {}"});
  EXPECT_EQ(Shown(kHome), "2 -s1_0_0");
  EXPECT_TRUE(store_->FindObject("s1_0_0").value().gone());
  EXPECT_TRUE(IsError(Refusal({Rename("s1_0_0", "Back")}), kConflict, "is destroyed"));
  Apply({"target: 's1_0_0' reset {}"});
  EXPECT_EQ(Shown(kHome), "0");
  EXPECT_FALSE(store_->FindObject("s1_0_0"));
}

TEST_F(EditRules, MovedStarLeavesATombstoneOnlyInItsGeneratedChunk) {
  Apply({Move("s1_0_0", "20")});
  Apply({Move("s1_0_0", "40")});
  EXPECT_EQ(Shown(kHome), "2 -s1_0_0");
  EXPECT_EQ(Shown({0, {1, 0, 0}}), "0");
  EXPECT_EQ(Shown({0, {2, 0, 0}}), "2 s1_0_0");
  Apply({Move("s1_0_0", "3")});
  EXPECT_EQ(Shown(kHome), "3 s1_0_0");
}

TEST_F(EditRules, BrightenedStarMovesToTheTierOfItsLuminosity) {
  Apply({"target: 's1_0_0' set_star { luminosity_solar: 10 }"});
  EXPECT_EQ(Shown(kHome), "1 -s1_0_0");
  EXPECT_EQ(Shown({1, {0, 0, 0}}), "1 s1_0_0");
}

TEST_F(EditRules, CreatedObjectsGetIdsAndCeaseToExistWhenDestroyed) {
  const v1::EditAck ack =
      Apply({Station("o-dock", "1"),
             "create { kind: 'star' position { x: '1e1' y: '2' } star { spectral_type: 'B5V' } }"})
          .ack;
  const v1::Object star = store_->FindObject(ack.targets(1)).value();
  EXPECT_EQ(star.temperature_k(), 15700);
  EXPECT_EQ(star.x(), "10");
  EXPECT_EQ(Shown({1, {0, 0, 0}}), "2 " + star.id());
  EXPECT_TRUE(IsError(Refusal({Station("o-dock", "2")}), kConflict, "exists already"));
  Apply({"target: 'o-dock' destroy {}"});
  EXPECT_EQ(Shown(kHome), "0");
  EXPECT_TRUE(IsError(Refusal({Rename("o-dock", "A")}), kNotFound, "o-dock"));
}

TEST_F(EditRules, NegativeAndDistantCoordinatesLandInTheChunkBelowThem) {
  Apply({Station("o-a", "0"), Station("o-b", "-0.5"), Station("o-c", "-1"), Station("o-d", "-16"),
         Station("o-e", "-17"), Station("o-f", "-100000000000000000.5"), Rename("s-1_-1_-1", "A")});
  EXPECT_EQ(Shown(kHome), "1 o-a");
  EXPECT_EQ(Shown({0, {-1, 0, 0}}), "4 o-b o-c o-d");
  EXPECT_EQ(Shown({0, {-2, 0, 0}}), "5 o-e");
  EXPECT_EQ(Shown({0, {-6'250'000'000'000'001, 0, 0}}), "6 o-f");
  EXPECT_EQ(Shown({0, {-1, -1, -1}}), "7 s-1_-1_-1");
}

TEST_F(EditRules, RefusedBatchLeavesNothingAndSparesItsNeighbours) {
  auto before = Submit(Batch({Rename(Star(1), "A")}));
  auto refused = Submit(Batch({Rename(Star(2), "B"), Rename("nowhere", "B")}));
  auto after = Submit(Batch({Rename(Star(3), "C")}));
  EXPECT_EQ(before.get().ack.first_sequence(), 1);
  EXPECT_TRUE(IsError(refused.get().error, kNotFound, "edits[1]"));
  EXPECT_EQ(after.get().ack.first_sequence(), 2);
  EXPECT_EQ(Shown(kHome), "2 s1_0_0 s3_0_0");
}

TEST_F(EditRules, ExpectedRevisionIsThatOfTheTargetAtItsTurn) {
  Apply({"expected_revision: 0 " + Rename(Star(1), "A")});
  Apply({"expected_revision: 0 " + Rename(Star(2), "Same chunk")});
  EXPECT_TRUE(IsError(Refusal({"expected_revision: 0 " + Rename(Star(1), "B")}), kConflict,
                      "at revision 1"));
  Apply({"expected_revision: 1 " + Rename(Star(1), "B"),
         "expected_revision: 3 " + Rename(Star(1), "C")});
  EXPECT_EQ(NameOf(Star(1)), "C");
}

TEST_F(EditRules, ResentBatchGetsItsFirstAnswerEvenAfterARestart) {
  const v1::EditBatch batch = Batch({Station("", "1e0"), Fill(Star(1), 3)});
  auto first = Submit(batch);
  auto at_once = Submit(batch);
  const std::string ack = first.get().ack.ShortDebugString();
  EXPECT_EQ(at_once.get().ack.ShortDebugString(), ack);
  Open();
  const EditOutcome later = Send(batch);
  EXPECT_EQ(later.ack.ShortDebugString(), ack);
  EXPECT_TRUE(later.changes.chunks().empty());
  EXPECT_EQ(store_->Head(), 2);
}

TEST_F(EditRules, EditIdBelongsToOneBatchOfOneAuthor) {
  v1::EditBatch batch = Batch({Rename(Star(1), "A")});
  Send(batch);
  batch.mutable_edits(0)->mutable_rename()->set_name("B");
  EXPECT_TRUE(IsError(Send(batch).error, kConflict, "different batch"));
  EXPECT_EQ(Send(batch, "blue").ack.first_sequence(), 2);
}

TEST_F(EditRules, LogIsReadInPagesFromAnySequenceNumber) {
  Apply({Rename(Star(1), "A")});
  Send(Batch({Rename(Star(1), "B"), Station("", "0"), Rename(Star(1), "C")}), "blue");
  const v1::LogPage page = store_->ReadLog(2, 1);
  ASSERT_EQ(page.records_size(), 1);
  v1::LogRecord record = page.records(0);
  EXPECT_GT(record.time_ms(), 1'600'000'000'000);
  record.clear_time_ms();
  EXPECT_EQ(record.ShortDebugString(), Parse<v1::LogRecord>(R"(
      sequence: 3 batch_first: 2 batch_last: 4 edit_id: 'e2' author: 'blue'
      edit { target: 'o3' create { kind: 'station' position { x: '0' y: '0' z: '0' } } })")
                                           .ShortDebugString());
  EXPECT_EQ(store_->ReadLog(0, 1 << 20).records_size(), 4);
  EXPECT_EQ(store_->ReadLog(UINT64_MAX, 1 << 20).records_size(), 0);
}

TEST_F(EditRules, WatcherThatAppliesEveryChangeHoldsWhatTheStoreReads) {
  std::mt19937 random(1);
  std::map<ChunkKey, std::map<std::string, v1::Object>> held;
  std::map<ChunkKey, uint64_t> revisions;
  const auto any_edit = [&] {
    const std::string x = std::to_string(static_cast<int>(random() % 64) - 32);
    const std::string id = std::array{"s-1_0_0", "s1_0_0", "s20_0_0", "o-a", "o-b"}[random() % 5];
    const std::string target = "target: '" + id + "' ";
    return std::array{
        Rename(id, x),
        Move(id, x),
        Station(id, x),
        target + "destroy {}",
        target + "reset {}",
        target + fmt::format("set_star {{ luminosity_solar: {} }}", random() % 20)}[random() % 6];
  };
  for (int round = 0; round < 600; ++round) {
    const EditOutcome outcome = Send(Batch({any_edit(), any_edit()}));
    for (const v1::ChunkChange& change : outcome.changes.chunks()) {
      const ChunkKey key = FromProto(change.key());
      ASSERT_GT(change.revision(), std::exchange(revisions[key], change.revision()));
      for (const v1::Object& object : change.objects()) held[key][object.id()] = object;
      for (const std::string& id : change.removed()) ASSERT_EQ(held[key].erase(id), 1);
    }
    for (const auto& [key, objects] : held) {
      v1::ChunkState expected;
      *expected.mutable_key() = ToProto(key);
      expected.set_revision(objects.empty() ? 0 : revisions[key]);
      for (const auto& entry : objects) *expected.add_objects() = entry.second;
      ASSERT_TRUE(MessageDifferencer::Equals(store_->ReadChunk(key), expected)) << round;
      ASSERT_EQ(store_->EditedChunks(key.tier, key.cell, key.cell).empty(), objects.empty());
    }
  }
  EXPECT_GT(store_->Head(), 200);
}

TEST_F(EditRules, EditedChunksAgreeWithAScanOfThemAll) {
  std::mt19937 random(2);
  const auto any_cell = [&] {
    Cell cell;
    for (int64_t& coordinate : cell.axes) coordinate = static_cast<int>(random() % 7) - 3;
    return cell;
  };
  std::set<ChunkKey> all;
  std::vector<std::string> edits;
  while (all.size() < 100) {
    const Cell cell = any_cell();
    all.insert({0, cell});
    edits.push_back(Rename(SectorId("s", {cell[0] * 16, cell[1] * 16, cell[2] * 16}), "A"));
  }
  Apply(edits);
  for (int round = 0; round < 1000; ++round) {
    const Cell low = any_cell();
    const Cell high = any_cell();
    std::vector<ChunkKey> expected;
    std::ranges::copy_if(all, std::back_inserter(expected), [&](const ChunkKey& key) {
      return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
        return key.cell[axis] >= low[axis] && key.cell[axis] <= high[axis];
      });
    });
    ASSERT_TRUE(store_->EditedChunks(0, low, high) == expected) << round;
  }
  const Cell least{INT64_MIN, INT64_MIN, INT64_MIN};
  const Cell most{INT64_MAX, INT64_MAX, INT64_MAX};
  EXPECT_EQ(store_->EditedChunks(0, least, most).size(), 100);
  EXPECT_TRUE(store_->EditedChunks(1, least, most).empty());
}

TEST_F(EditRules, BadEditIsRefusedWithItsCause) {
  const std::string star = "target: 's1_0_0' ";
  const auto property = [&](const std::string& value) {
    return star + "set_properties { set { key: 'k' value { " + value + " } } }";
  };
  const std::tuple<std::string, ErrorCode, std::string> cases[] = {
      {star, kInvalidArgument, "no operation"},
      {"create { kind: 'ship,dock' position { x: '0' y: '0' } }", kInvalidArgument, "comma"},
      {Rename("", "A"), kInvalidArgument, "target is empty"},
      {Rename("s01_0_0", "A"), kNotFound, "s01_0_0"},
      {Rename(Star(1), ""), kInvalidArgument, "name is empty"},
      {Rename(Star(1), R"(\377)"), kInvalidArgument, "not UTF-8"},
      {Rename(Star(1), R"(a\nb)"), kInvalidArgument, "control character"},
      {Rename(Star(1), R"(a\302\233)"), kInvalidArgument, "control character"},
      {Rename(Star(1), std::string(kMaxNameBytes + 1, 'a')), kTooLarge, "limit is 128"},
      {property(""), kInvalidArgument, "no value"},
      {property("number: nan"), kInvalidArgument, "finite"},
      {property(R"(text: '\300')"), kInvalidArgument, "not UTF-8"},
      {property("data: '" + std::string(kMaxValueBytes + 1, 'a') + "'"), kTooLarge, "16384"},
      {star + "set_properties { set { key: 'k' value { flag: true } } clear: 'k' }",
       kInvalidArgument, "both set and cleared"},
      {star + "set_star { luminosity_solar: -1 }", kInvalidArgument, "luminosity_solar"},
      {star + "set_star { star_count: 5 }", kInvalidArgument, "star_count"},
      {star + "set_star { population: 'III' }", kInvalidArgument, "population"},
      {star + "set_star { spectral_type: 'Q' }", kInvalidArgument, "spectral type"},
      {star + "move {}", kInvalidArgument, "give one of a position"},
      {star + "move { position {} }", kInvalidArgument, "needs an x and a y"},
      {Move(Star(1), "NaN"), kInvalidArgument, "NaN"},
      {Move(Star(1), "-2e18"), kOutOfRange, "edge"},
      {Move(Star(1), "1e18"), kOutOfRange, "edge"},
      {Station("o7", "0"), kInvalidArgument, "new object's id"},
      {"create { kind: 'star' position { x: '0' y: '0' } }", kInvalidArgument, "spectral type"},
      {"create { kind: 'dock' position { x: '0' y: '0' } star { star_count: 2 } }",
       kInvalidArgument, "dock"},
      {Fill(Star(1), 4), kTooLarge, "limit for an object"},
  };
  for (const auto& [edit, code, part] : cases) {
    EXPECT_TRUE(IsError(Refusal({edit}), code, part)) << edit.substr(0, 100);
  }
  EXPECT_EQ(store_->Head(), 0);
}

TEST_F(EditRules, FlatWorldKeepsObjectsInItsPlane) {
  generated_.info.set_dimensions(2);
  EXPECT_TRUE(IsError(Refusal({"target: 's1_0_0' move { position { x: '0' y: '0' z: '1' } }"}),
                      kInvalidArgument, "flat world"));
}

TEST_F(EditRules, BatchNeedsAnIdAndABoundedNumberOfEdits) {
  EXPECT_TRUE(IsError(Refusal({}), kInvalidArgument, "no edits"));
  v1::EditBatch batch = Batch({Rename(Star(1), "A")});
  while (batch.edits_size() < kMaxBatchEdits) *batch.add_edits() = batch.edits(0);
  EXPECT_FALSE(Send(batch).error);
  *batch.add_edits() = batch.edits(0);
  EXPECT_TRUE(IsError(Send(batch).error, kTooLarge, "limit is 100000"));
  batch.clear_edit_id();
  EXPECT_TRUE(IsError(Send(batch).error, kInvalidArgument, "edit id is empty"));
}

TEST_F(EditRules, BatchWithAFieldOfALaterReleaseIsRefusedWhole) {
  v1::EditBatch batch = Batch({Rename(Star(1), "A")});
  v1::Rename::GetReflection()
      ->MutableUnknownFields(batch.mutable_edits(0)->mutable_rename())
      ->AddVarint(99, 1);
  EXPECT_TRUE(IsError(Send(batch).error, kUnsupported, "does not know"));
}

TEST_F(EditRules, DestroyingAnObjectIsNoWayRoundItsSizeLimit) {
  Apply({Fill(Star(1), 8), "target: 's1_0_0' destroy {}"});
  EXPECT_LT(store_->FindObject(Star(1)).value().ByteSizeLong(), kMaxObjectBytes);
}

TEST_F(EditRules, FullChunkRefusesToGrowButCanBeEmptied) {
  const auto fill_next = [&](int n) {
    return Refusal({Fill(SectorId("s", {n % 16, n / 16, 0}), 3)});
  };
  const int fits = kMaxOverlayBytes / (3 * kMaxValueBytes);
  for (int n = 0; n < fits; ++n) ASSERT_FALSE(fill_next(n)) << n;
  EXPECT_TRUE(IsError(fill_next(fits), kTooLarge, "limit for a chunk"));
  EXPECT_LE(store_->ReadChunk(kHome).ByteSizeLong(), kMaxOverlayBytes);
  Apply({"target: 's0_0_0' destroy {}"});
  EXPECT_FALSE(fill_next(fits));
}

class EditQueue : public EditRules {
 protected:
  // Holds the committer inside an answer until the returned promise is destroyed.
  std::promise<void> Stall() {
    std::promise<void> release;
    const auto entered = std::make_shared<std::promise<void>>();
    SubmitTo(*committer_, Propose({}), [entered, released = release.get_future().share()](auto) {
      entered->set_value();
      released.wait();
    });
    entered->get_future().wait();
    return release;
  }
};

TEST_F(EditQueue, RefusesBatchesPastItsLengthAndAnswersTheRestInOrder) {
  std::vector<uint64_t> answers;
  {
    const std::promise<void> stall = Stall();
    for (size_t n = 0; n < kMaxQueuedBatches; ++n) {
      SubmitTo(
          *committer_, Propose(Batch({Rename(Star(1), "A")})),
          [&](const EditOutcome& outcome) { answers.push_back(outcome.ack.first_sequence()); });
    }
    EXPECT_TRUE(IsError(Thrown([&] { Submit({}); }), kBusy, "try again"));
  }
  Close();
  ASSERT_EQ(answers.size(), kMaxQueuedBatches);
  for (size_t n = 0; n < answers.size(); ++n) ASSERT_EQ(answers[n], n + 1);
}

TEST_F(EditQueue, RefusesBatchesPastItsBytesUntilItHasDrained) {
  v1::EditBatch large = Batch({""});
  large.mutable_edits(0)->mutable_rename()->set_name(std::string(kMaxBatchBytes, 'a'));
  std::future<EditOutcome> first;
  {
    const std::promise<void> stall = Stall();
    first = Submit(large);
    EXPECT_TRUE(IsError(Thrown([&] { Submit(large); }), kBusy, "try again"));
  }
  EXPECT_TRUE(IsError(first.get().error, kTooLarge, "the batch is"));
  EXPECT_TRUE(IsError(Send(large).error, kTooLarge, "the batch is"));
}

}  // namespace
}  // namespace farfield
