#include "edits/quotas.h"

#include <gmock/gmock.h>

#include "edits/apply.h"
#include "history/verify.h"
#include "tests/edits/fixture.h"

namespace farfield {
namespace {

using enum ErrorCode;

class EditQuotas : public WorldTest {
 protected:
  EditQuotas() { Open(); }

  std::optional<v1::Error> As(const Actor& actor, const std::vector<std::string>& edits) {
    return SendAs(actor, Batch(edits)).error;
  }
  static std::string Crate(const std::string& id, int x, size_t bytes = 0) {
    return fmt::format(
        "target: '{}' create {{ kind: 'crate' position {{ x: '{}' y: '0' }} "
        "properties {{ key: 'k' value {{ data: '{}' }} }} }}",
        id, x, std::string(bytes, 'x'));
  }
  // Returns how many of 16 KB it could put in the chunk at the origin.
  int Fill(const std::string& player) {
    for (int count = 0;; ++count) {
      const auto error =
          As({.player = player}, {Crate(fmt::format("o-{}{}", player, count), 1, 16'000)});
      if (!error) continue;
      EXPECT_TRUE(IsError(error, kTooLarge, "left free for others"));
      return count;
    }
  }
  int64_t Number(const std::string& sql) {
    int64_t number = 0;
    store_->Inspect([&](Sql& db) { number = db.Number(sql).value(); });
    return number;
  }
  void ExpectSound() {
    EXPECT_THAT(Verify(*store_, generated_, root_ / std::to_string(++batches_)).faults,
                testing::IsEmpty());
  }
};

TEST_F(EditQuotas, APlayerHasAsMuchOfAChunkAsItLeavesFree) {
  EXPECT_EQ(Fill("eve"), 130);
  EXPECT_EQ(Fill("bob"), 65);
  EXPECT_FALSE(As({.player = "ann"}, {Crate("o-ann", 1, 16'000)}));
  EXPECT_FALSE(As({.player = "eve"}, {Crate("o-elsewhere", 100, 16'000)}));
  // What does not make the chunk fuller is always taken.
  EXPECT_FALSE(As({.player = "eve"}, {"target: 'o-bob0' set_owner {}"}));
  ExpectSound();
  for (int i = 0; i < 130; ++i)
    ASSERT_FALSE(As({.player = "eve"}, {fmt::format("target: 'o-eve{}' destroy {{}}", i)}));
  ExpectSound();
  for (int i = 0; i < 10; ++i) Apply({fmt::format("target: 'o-bob{}' destroy {{}}", i)});
  EXPECT_EQ(Number("SELECT count(*) FROM shares"), 0);
}

TEST_F(EditQuotas, AChunkThatHoldsNothingHasNoRow) {
  Apply({Crate("o-a", 1), Crate("o-b", 100), Rename(Star(200), "A")});
  EXPECT_EQ(Number("SELECT count(*) FROM chunks"), 3);
  Apply({"target: 'o-a' destroy {}", "target: 's200_0_0' reset {}"});
  EXPECT_EQ(Number("SELECT count(*) FROM chunks"), 1);
  ExpectSound();
}

TEST_F(EditQuotas, NamesThatShareAPayerShareItsQuota) {
  const auto stranger = [](const char* name, const char* payer) {
    return Actor{.player = name, .max_stored_bytes = 1500, .payer = payer};
  };
  EXPECT_FALSE(As(stranger("anonymous:a", "\x1fhere"), {Crate("o-a", 1, 1000)}));
  EXPECT_TRUE(IsError(As(stranger("anonymous:b", "\x1fhere"), {Crate("o-b", 1, 1000)}), kTooLarge,
                      "limit for a player"));
  EXPECT_FALSE(As(stranger("anonymous:a", "\x1fthere"), {Crate("o-b", 1, 1000)}));
  EXPECT_EQ(store_->ReadLog(0, 1).records(0).author(), "anonymous:a");
  ExpectSound();
}

TEST_F(EditQuotas, TheDailyAllowanceCountsTheLogAndOutlivesARestart) {
  const Actor eve{.player = "eve", .max_daily_bytes = 200'000};
  std::string absent = fmt::format("target: '{}' set_properties {{", Star(1));
  for (int key = 0; key < 5000; ++key) absent += fmt::format(" clear: 'key {}'", key);
  EXPECT_FALSE(As(eve, {absent + "}"}));
  Open();
  const std::optional<v1::Error> refusal = As(eve, {absent + "}"});
  EXPECT_TRUE(IsError(refusal, kRateLimited, "a day"));
  EXPECT_GT(refusal->retry_after_ms(), 3'600'000);
  EXPECT_TRUE(IsError(As(eve, {absent + "}", absent + "}"}), kTooLarge, "at once"));
  EXPECT_FALSE(As({.player = "ann", .max_daily_bytes = 200'000}, {absent + "}"}));
}

TEST(Allowance, NoDayHoldsMoreThanTheLimit) {
  const Actor eve{.max_daily_bytes = 1'000'000};
  int64_t whole_at_ms = 0;
  uint64_t added = 0;
  for (int64_t now_ms = 1'000'000'000; now_ms <= 1'086'400'000;) {
    const auto refusal =
        Thrown([&] { whole_at_ms = SpendAllowance(eve, whole_at_ms, now_ms, 1000); });
    refusal ? now_ms += refusal->retry_after_ms() : added += 1000;
  }
  EXPECT_EQ(added, 1'000'000);
}

TEST_F(EditQuotas, WhatIsChargedIsAtLeastWhatTheFileGrowsBy) {
  if (TestPostgres()) GTEST_SKIP() << "the charge follows SQLite's pages";
  const auto pages = [&] { return Number("PRAGMA page_count") * 4096; };
  for (const size_t bytes : {0, 500, 1000, 2100, 4100, 16'000}) {
    const int64_t before = pages();
    uint64_t charged = 0;
    for (int i = 0; i < 400; ++i) {
      const std::string id = fmt::format("o-{:x}", Hash(bytes, i));
      charged += Apply({Crate(id, i * 100, bytes)}).disk_bytes;
      charged += Apply({Rename(id, fmt::format("{:x}", Hash(i, bytes)))}).disk_bytes;
    }
    EXPECT_GE(charged, pages() - before) << bytes;
    EXPECT_LE(charged, 4 * (pages() - before)) << bytes;
  }
}

// Counts what is generated.
class Counting : public FakeGenerated {
 public:
  std::optional<v1::Object> Find(std::string_view id) const override {
    ++finds;
    return FakeGenerated::Find(id);
  }

  mutable int finds = 0;
};

TEST_F(EditQuotas, ARehearsedBatchGeneratesNothingUnderTheLock) {
  const Counting counting;
  Proposal proposal(counting, {.player = "ann"},
                    Batch({Rename(Star(1), "A"), Rename(Star(2), "B"), Crate("", 1)}));
  EXPECT_FALSE(proposal.Rehearse(*store_));
  EXPECT_EQ(store_->Head(), 0);
  Apply({Rename(Star(3), "Meanwhile")});
  committer_.reset();
  EXPECT_EQ(proposal.Apply(*store_->Begin(), 0).ack.targets(2), "o4");
  EXPECT_EQ(counting.finds, 2);
}

TEST_F(EditQuotas, ABatchThatNeedsMoreThanItsRehearsalIsPutOffWithThoseBehindIt) {
  committer_.reset();
  Proposal create(generated_, {}, Batch({Crate("o-a", 1)}));
  Proposal rename(generated_, {}, Batch({Rename("o-a", "A"), Rename(Star(1), "B")}));
  Proposal last(generated_, {}, Batch({Crate("o-b", 1)}));
  EXPECT_FALSE(create.Rehearse(*store_));
  EXPECT_TRUE(IsError(rename.Rehearse(*store_), kNotFound, "o-a"));
  EXPECT_FALSE(last.Rehearse(*store_));
  rename.Follow(create);
  last.Follow(rename);
  const std::unique_ptr<EditTransaction> transaction = store_->Begin();
  EXPECT_EQ(create.Apply(*transaction, 0).ack.first_sequence(), 1);
  EXPECT_TRUE(rename.Apply(*transaction, 0).again);
  EXPECT_TRUE(last.Apply(*transaction, 0).again);
  EXPECT_EQ(transaction->Head(), 1);
}

TEST_F(EditQuotas, AGroupClosesWhenItsTimeIsUp) {
  committer_.reset();
  SyncCounter groups;
  {
    Committer committer(*store_, &groups, std::chrono::milliseconds(0));
    for (int i = 0; i < 20; ++i) SubmitTo(committer, Propose(Batch({Crate("", i)})), [](auto) {});
  }
  EXPECT_EQ(groups.syncs, 20);
}

}  // namespace
}  // namespace farfield
