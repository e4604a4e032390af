#include "core/now.h"
#include "tests/edits/fixture.h"

namespace farfield {
namespace {

using enum ErrorCode;

class EditFences : public WorldTest {
 protected:
  EditFences() {
    Open();
    committer_.reset();
  }

  // As a server would take it, but at a chosen time under the lock.
  EditOutcome Serve(v1::EditBatch batch, const Actor& actor = {.player = "ann"},
                    int64_t time_ms = NowMs()) {
    Proposal proposal(generated_, actor, std::move(batch));
    const std::optional<v1::Error> refusal = proposal.Rehearse(*store_);
    if (refusal && !proposal.NeedsFence(*refusal)) return {.error = refusal};
    if (refusal) proposal.Uphold(*refusal);
    return Commit(proposal, time_ms);
  }
  EditOutcome Commit(Proposal& proposal, int64_t time_ms = NowMs()) {
    const std::unique_ptr<EditTransaction> transaction = store_->Begin();
    EditOutcome outcome = proposal.Apply(*transaction, time_ms);
    transaction->Commit();
    return outcome;
  }
  static v1::EditBatch Resent(v1::EditBatch batch, uint64_t fence = 0) {
    batch.set_resent(true);
    batch.set_fence(fence);
    return batch;
  }
  v1::EditBatch Missing() { return Batch({Rename("o-none", "A")}); }
  int64_t Count() {
    int64_t count = 0;
    store_->Inspect([&](Sql& db) { count = db.Number("SELECT count(*) FROM fences").value(); });
    return count;
  }
};

TEST_F(EditFences, OnlyAResendThatAnotherCopyCouldBelieLeavesOne) {
  EXPECT_TRUE(IsError(Serve(Missing()).error, kNotFound, "o-none"));
  EXPECT_TRUE(IsError(Serve(Resent(Batch({}))).error, kInvalidArgument, ""));
  v1::EditBatch stored = Batch({Rename(Star(1), "A")});
  EXPECT_EQ(Serve(Resent(stored)).ack.first_sequence(), 1);
  EXPECT_EQ(Serve(stored).ack.first_sequence(), 1);
  stored.mutable_edits(0)->mutable_rename()->set_name("B");
  EXPECT_TRUE(IsError(Serve(Resent(stored)).error, kConflict, "a different batch"));
  EXPECT_EQ(Count(), 0);
  EXPECT_TRUE(IsError(Serve(Resent(Missing())).error, kNotFound, "o-none"));
  EXPECT_EQ(Count(), 1);
}

TEST_F(EditFences, ACopyThatWasRehearsedBeforeTheRefusalIsStoppedUnderTheLock) {
  const v1::EditBatch batch = Batch({Rename(Star(1), "A")});
  Proposal first(generated_, {.player = "ann"}, batch);
  EXPECT_FALSE(first.Rehearse(*store_));
  const Actor adrift{.player = "ann", .limits = {.reach = EditLimits::Reach{1}}};
  EXPECT_TRUE(IsError(Serve(Resent(batch), adrift).error, kForbidden, "reach"));
  EXPECT_TRUE(IsError(Commit(first).error, kBusy, "fence"));
  EXPECT_EQ(Serve(batch, {.player = "bob"}).ack.first_sequence(), 1);
}

TEST_F(EditFences, AResendThatIsRefusedUnderTheLockLeavesOne) {
  const v1::EditBatch batch = Batch({Rename(Star(1), "A")});
  Proposal resend(generated_, {.player = "ann"}, Resent(batch));
  EXPECT_FALSE(resend.Rehearse(*store_));
  Serve(Batch({"target: 's1_0_0' set_owner { owner: 'bob' }"}), {.player = "bob"});
  EXPECT_TRUE(IsError(Commit(resend).error, kForbidden, "bob"));
  EXPECT_TRUE(IsError(Serve(batch).error, kBusy, "fence"));
}

TEST_F(EditFences, EachRefusalStopsTheCopiesThatPassedTheLast) {
  const v1::EditBatch batch = Missing();
  const Actor ann{.player = "ann"};
  const int64_t now_ms = NowMs();
  Serve(Resent(batch), ann, now_ms);
  const uint64_t fence = Serve(batch).error.value().fence();
  EXPECT_TRUE(IsError(Serve(Resent(batch, fence), ann, now_ms).error, kNotFound, "o-none"));
  EXPECT_TRUE(IsError(Serve(Resent(batch, fence)).error, kBusy, "fence"));
}

TEST_F(EditFences, OneLastsAnHourAndALaterOneClearsItAway) {
  const v1::EditBatch old = Missing(), recent = Missing();
  Serve(Resent(recent), {.player = "ann"}, NowMs() - kFenceMs / 2);
  Serve(Resent(old), {.player = "bob"}, NowMs() - kFenceMs);
  EXPECT_TRUE(IsError(Serve(old, {.player = "bob"}).error, kNotFound, "o-none"));
  EXPECT_TRUE(IsError(Serve(recent).error, kBusy, "fence"));
  Serve(Resent(Missing()));
  EXPECT_EQ(Count(), 2);
}

TEST_F(EditFences, APayerKeepsItsNewestUnderAnyNumberOfNames) {
  const int64_t start_ms = NowMs();
  const auto guest = [](int number) {
    return Actor{.player = fmt::format("guest{}", number), .payer = "address"};
  };
  const v1::EditBatch batch = Missing();
  Serve(Resent(batch), {.player = "ann"}, start_ms - 1);
  std::unique_ptr<EditTransaction> transaction = store_->Begin();
  for (int number = 0; number <= kMaxPlayerFences; ++number) {
    Proposal proposal(generated_, guest(number), Resent(batch));
    proposal.Apply(*transaction, start_ms + number);
  }
  std::exchange(transaction, nullptr)->Commit();
  EXPECT_EQ(Count(), kMaxPlayerFences + 1);
  EXPECT_TRUE(IsError(Serve(batch, guest(0)).error, kNotFound, "o-none"));
  EXPECT_TRUE(IsError(Serve(batch, guest(1)).error, kBusy, "fence"));
  EXPECT_TRUE(IsError(Serve(batch).error, kBusy, "fence"));
}

}  // namespace
}  // namespace farfield
