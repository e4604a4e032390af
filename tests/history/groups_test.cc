// Batches that are committed together. On PostgreSQL they are planned from what was read ahead.

#include <gmock/gmock.h>

#include <random>

#include "core/now.h"
#include "history/verify.h"
#include "tests/world/stored_world.h"

namespace farfield {
namespace {

class Groups : public testing::Test {
 protected:
  // Of a few players, on so few things that most depend on others of their group.
  std::pair<Actor, v1::EditBatch> Draw() {
    const v1::Spawn& spawn = together_.world.info().spawn();
    const std::string player = fmt::format("p{}", random_() % 5);
    const std::string id = fmt::format("o-{}", random_() % 4);
    const auto tile = static_cast<int>(random_() % 3 * 40);
    const std::array edits = {
        StationText(id, PositionOf(spawn)),
        RenameText(id, std::to_string(random_())),
        fmt::format("target: '{}' destroy {{}}", id),
        fmt::format("target: '{}' set_owner {{ owner: '{}' }}", id, player),
        fmt::format("target: '{}' add {{ key: 'ore' delta: 1 }}", spawn.star()),
        TilesText(spawn.planet(), tile, 100, "cover: 'road'"),
        TilesText(spawn.planet(), tile, 100, "ground: 'sand'"),
        TilesText(spawn.planet(), tile, 100, "reset: true")};
    v1::EditBatch batch = together_.Batch({edits[random_() % edits.size()]});
    if (random_() % 8 == 0) batch.set_edit_id(fmt::format("again-{}", random_() % 4));
    return {{.player = player, .max_stored_bytes = 1 << 20, .max_daily_bytes = 1 << 30}, batch};
  }

  std::mt19937 random_{1};
  StoredWorld together_{kSmallPlanets};
  StoredWorld apart_{kSmallPlanets};
};

TEST_F(Groups, GiveWhatTheirBatchesWouldOneAtATime) {
  int stored = 0;
  for (int round = 0; round < 8; ++round) {
    std::vector<std::pair<Actor, v1::EditBatch>> batches;
    std::deque<Proposal> proposals;
    std::vector<const SqlRead*> reads;
    for (int i = 0; i < 30; ++i) {
      const auto& [actor, batch] = batches.emplace_back(Draw());
      Proposal& proposal = proposals.emplace_back(together_.world.generated(), actor, batch);
      proposal.Rehearse(*together_.store);
      for (const SqlRead& read : proposal.reads()) reads.push_back(&read);
    }
    EXPECT_EQ(reads.empty(), TestPostgres() == nullptr);
    together_.committer.reset();
    const std::unique_ptr<EditTransaction> transaction = together_.store->Begin();
    transaction->db().Expect(reads);
    for (size_t i = 0; i < batches.size(); ++i) {
      const EditOutcome outcome = proposals[i].Apply(*transaction, NowMs());
      if (outcome.again) continue;
      const EditOutcome alone = apart_.Commit(batches[i].first, batches[i].second);
      ASSERT_EQ(outcome.error.value_or(v1::Error()).message(),
                alone.error.value_or(v1::Error()).message());
      ASSERT_EQ(StableBytes(outcome.ack), StableBytes(alone.ack));
      ASSERT_EQ(StableBytes(outcome.changes), StableBytes(alone.changes));
      stored += outcome.error ? 0 : 1;
    }
    transaction->Commit();
  }
  EXPECT_GT(stored, 100);
  EXPECT_THAT(
      Verify(*together_.store, together_.world.generated(), together_.folder.path() / "scratch")
          .faults,
      testing::IsEmpty());
}

}  // namespace
}  // namespace farfield
