#include "tests/edits/fixture.h"

namespace farfield {
namespace {

using enum ErrorCode;

const std::string kSecret =
    "set { key: 'loot' value { text: 'gold' visibility: VISIBILITY_BACKEND } }";

class EditPermissions : public WorldTest {
 protected:
  EditPermissions() { Open(); }

  std::optional<v1::Error> As(const Actor& actor, const std::vector<std::string>& edits) {
    return SendAs(actor, Batch(edits)).error;
  }
  static std::string Do(std::string_view id, std::string_view operation) {
    return fmt::format("target: '{}' {}", id, operation);
  }
  static std::string Ship(std::string_view id, int x, std::string_view more = "") {
    return Do(id,
              fmt::format("create {{ kind: 'ship' position {{ x: '{}' y: '0' }} {} }}", x, more));
  }
  static std::string Move(std::string_view id, int x) {
    return Do(id, fmt::format("move {{ position {{ x: '{}' y: '0' }} }}", x));
  }

  const Actor ann_{.player = "ann"};
  const Actor bob_{.player = "bob"};
  const std::string star_ = Star(1);
};

TEST_F(EditPermissions, OnlyTheOwnerOrAnAdminChangesAnOwnedTarget) {
  ASSERT_FALSE(As(ann_, {Do(star_, "set_owner { owner: 'ann' }")}));
  for (const char* operation :
       {"rename { name: 'B' }", "set_owner { owner: 'bob' }", "set_owner {}", "destroy {}",
        "reset {}", "set_star { star_count: 2 }", "set_properties { clear: 'a' }",
        "move { position { x: '1' y: '1' } }"}) {
    EXPECT_TRUE(IsError(As(bob_, {Do(star_, operation)}), kForbidden, "belongs to \"ann\""));
    EXPECT_TRUE(IsError(As({}, {Do(star_, operation)}), kForbidden, "belongs to"));
  }
  EXPECT_FALSE(As(ann_, {Rename(star_, "A")}));
  Apply({Rename(star_, "Admin")});
  EXPECT_TRUE(IsError(As(ann_, {Do(star_, "set_owner { owner: 'bob' }"), Rename(star_, "A")}),
                      kForbidden, "edits[1]"));
  EXPECT_FALSE(As(ann_, {Do(star_, "destroy {}")}));
  EXPECT_TRUE(IsError(As(bob_, {Do(star_, "reset {}")}), kForbidden, "belongs to"));
}

TEST_F(EditPermissions, ABatchSentAsAPlayerIsBoundByOwnersAndStillSetsBackendProperties) {
  Apply({Do(star_, "set_owner { owner: 'group:miners' }")});
  const auto send = [&](const Actor& actor, const std::string& more) {
    v1::EditBatch batch = Batch({Do(star_, "set_properties { " + kSecret + " }")});
    batch.MergeFrom(Parse<v1::EditBatch>(more));
    return SendAs(actor, batch).error;
  };
  const Actor backend = Actor::Admin("backend");
  EXPECT_TRUE(IsError(send(backend, "player: 'ann' as_player: true"), kForbidden, "belongs to"));
  EXPECT_TRUE(IsError(send(backend, "as_player: true"), kInvalidArgument, "needs a player"));
  EXPECT_TRUE(IsError(send(ann_, "player: 'ann' as_player: true groups: 'miners'"), kForbidden,
                      "as_player"));
  for (const char* twice : {"first", "resent"})
    EXPECT_FALSE(send(backend, "edit_id: 'one' player: 'ann' as_player: true groups: 'miners'"))
        << twice;
  EXPECT_FALSE(send(backend, "player: 'ann'"));
}

TEST_F(EditPermissions, RegionHoldsTheTargetBeforeAndAfter) {
  const Actor local{.player = "ann", .region = Box{{}, ParsePosition("10,10,10")}};
  EXPECT_FALSE(As(local, {Rename(star_, "In"), Ship("o-a", 0), Move("o-a", 9)}));
  for (const std::string& edit : {Ship("o-b", -1), Move("o-a", 10)})
    EXPECT_TRUE(IsError(As(local, {edit}), kForbidden, "region")) << edit;
  for (const std::string& edit :
       {Rename(Star(10), "Out"), Move(Star(10), 5), Rename("o-none", "A")})
    EXPECT_TRUE(IsError(As(local, {edit}), kNotFound, "no object has the id")) << edit;
  Apply({Move(Star(10), 5)});
  EXPECT_TRUE(IsError(As(local, {Do(Star(10), "reset {}")}), kForbidden, "region"));
}

TEST_F(EditPermissions, BackendPropertiesAreForAdminsAndOutliveResetAndDestroy) {
  const std::string set_secret = Do(star_, "set_properties { " + kSecret + " }");
  EXPECT_TRUE(IsError(As(ann_, {set_secret}), kForbidden, "backend"));
  Apply({set_secret});
  for (const char* operation : {"destroy {}", "reset {}"}) {
    ASSERT_FALSE(As(ann_, {Do(star_, operation)}));
    EXPECT_EQ(store_->FindObject(star_).value().properties().at("loot").text(), "gold");
  }
  EXPECT_FALSE(store_->FindObject(star_)->gone());
  Apply({Do(star_, "set_properties { clear: 'loot' }"), Do(star_, "reset {}")});
  EXPECT_FALSE(store_->FindObject(star_));
}

TEST_F(EditPermissions, OnlyAnAdminRemovesACreatedObjectThatHasBackendProperties) {
  Apply({Ship("o-a", 1, "owner: 'ann'"), Do("o-a", "set_properties { " + kSecret + " }")});
  EXPECT_TRUE(IsError(As(ann_, {Do("o-a", "reset {}")}), kForbidden, "only an admin may remove"));
  EXPECT_TRUE(IsError(As(ann_, {Do("o-a", "destroy {}"), Ship("o-a", 1)}), kForbidden, "remove"));
  Apply({Do("o-a", "destroy {}")});
  EXPECT_FALSE(store_->FindObject("o-a"));
}

TEST_F(EditPermissions, StoredBytesAreLimitedForEachPlayerAndFreedByReset) {
  const Actor ann{.player = "ann", .max_stored_bytes = 40'000};
  const Actor bob{.player = "bob", .max_stored_bytes = 40'000};
  for (int round = 0; round < 5; ++round) ASSERT_FALSE(As(ann, {Fill(Star(1), 2)}));
  Open();
  EXPECT_TRUE(IsError(As(ann, {Fill(Star(2), 1)}), kTooLarge, "limit for a player is 40000"));
  EXPECT_FALSE(As(bob, {Fill(Star(3), 1)}));
  EXPECT_TRUE(IsError(As(bob, {Rename(Star(1), "Taken over")}), kTooLarge, "\"bob\""));
  EXPECT_FALSE(
      As({.player = "ann", .max_stored_bytes = 1}, {Do(Star(1), "set_properties { clear: '0' }")}));
  EXPECT_FALSE(As(ann, {Fill(Star(2), 1)}));
  EXPECT_FALSE(As(bob, {Do(Star(1), "reset {}")}));
  EXPECT_FALSE(As(ann, {Fill(Star(4), 1)}));
}

TEST_F(EditPermissions, BackendPropertiesCountTowardsNoPlayer) {
  Apply({Do(star_, fmt::format("set_properties {{ set {{ key: 'k' value {{ data: '{}' visibility: "
                               "VISIBILITY_BACKEND }} }} }}",
                               std::string(9000, 'x')))});
  EXPECT_FALSE(As({.player = "ann", .max_stored_bytes = 200}, {Rename(star_, "A")}));
}

TEST_F(EditPermissions, AnAdminEditsForAPlayerUnderItsOwnEditIds) {
  v1::EditBatch batch = Batch({Rename(star_, "Gift")});
  ASSERT_FALSE(SendAs(ann_, batch).error);
  batch.set_player("ann");
  EXPECT_TRUE(IsError(SendAs(bob_, batch).error, kForbidden, "another player"));
  EXPECT_EQ(Send(batch, "backend").changes.author(), "ann");
  EXPECT_EQ(Send(batch, "backend").ack.first_sequence(), 2);
  const v1::LogPage log = store_->ReadLog(0, 1 << 20);
  ASSERT_EQ(log.records_size(), 2);
  EXPECT_EQ(log.records(0).made_by(), "");
  EXPECT_EQ(log.records(1).author(), "ann");
  EXPECT_EQ(log.records(1).made_by(), "backend");
}

TEST_F(EditPermissions, RestoreAndReviseAreForAdmins) {
  EXPECT_TRUE(IsError(As(ann_, {Do(star_, "restore {}")}), kForbidden, "only an admin"));
  EXPECT_TRUE(IsError(As(ann_, {Do("surfaces", "revise_surfaces {}")}), kForbidden, "only an"));
}

TEST_F(EditPermissions, RestoreIsHeldToWhatEditsCouldHaveMade) {
  const auto restore = [](std::string_view id, std::string_view object) {
    return Do(id, fmt::format("restore {{ object {{ {} }} }}", object));
  };
  const std::string ship = "kind: 'ship' x: '1' y: '2'";
  Apply({restore("o-a", ship + " name: 'Back' galaxy: 'g1'")});
  EXPECT_EQ(store_->FindByName("back", 9, "").at(0).galaxy(), "");
  EXPECT_TRUE(IsError(Refusal({restore(star_, ship)}), kInvalidArgument, "cannot become"));
  EXPECT_TRUE(IsError(Refusal({restore("nowhere", ship)}), kNotFound, "nowhere"));
  EXPECT_TRUE(IsError(Refusal({restore("o-b", "kind: 'ship'")}), kInvalidArgument, "position"));
  EXPECT_TRUE(IsError(Refusal({restore("o-b", ship + " luminosity_solar: nan")}), kInvalidArgument,
                      "luminosity"));
}

}  // namespace
}  // namespace farfield
