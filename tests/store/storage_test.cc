#include <SQLiteCpp/Database.h>
#include <unistd.h>

#include <map>
#include <random>

#include "edits/apply.h"
#include "tests/edits/fixture.h"
#include "tests/store/faulty_disk.h"

namespace farfield {
namespace {

using enum ErrorCode;
using enum FaultyDisk::Operation;

class WorldFolder : public WorldTest {
 protected:
  // A hash of each file. The -shm is an index that SQLite rebuilds, so only its presence counts.
  std::map<std::string, size_t> Files() const {
    std::map<std::string, size_t> files;
    for (const fs::path& file : fs::directory_iterator(dir_)) {
      files[file.filename()] =
          file.extension() == ".db-shm" ? 0 : std::hash<std::string>()(Contents(file));
    }
    return files;
  }

  void ExpectRefusedUntouched(ErrorCode code, std::string_view part) {
    const auto before = Files();
    EXPECT_TRUE(IsError(Thrown([&] { Open(); }), code, part));
    EXPECT_TRUE(IsError(Thrown([&] { ReadWorldFolder(dir_); }), code, Database().string()));
    EXPECT_EQ(Files(), before);
  }

  void MakeWorld() {
    Open();
    Apply({Rename(Star(1), "Haven")});
    Close();
  }

  void RunSql(const char* sql) const {
    SQLite::Database(Database(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(sql);
  }

  fs::path Database() const { return dir_ / "world.db"; }
};

TEST_F(WorldFolder, KeepsItsSettingsAndEditsWhenReopened) {
  dir_ = root_ / "new" / "a ?b#c%41 é/";
  MakeWorld();
  EXPECT_TRUE(fs::exists(Database()));
  store_ = OpenWorldFolder(dir_, [] { return WorldRecord{"other", "other", "seed = 2"}; });
  EXPECT_EQ(store_->World().world_id, "id");
  EXPECT_EQ(store_->World().history_epoch, "epoch");
  EXPECT_EQ(store_->World().settings, "seed = 1");
  Open();
  EXPECT_EQ(NameOf(Star(1)), "Haven");
  EXPECT_EQ(Apply({Rename(Star(2), "Next")}).ack.first_sequence(), 2);
}

TEST_F(WorldFolder, FilesThatHoldTheSecretAreOnlyForTheirOwner) {
  MakeWorld();
  CopyToFolder(*ReadWorldFolder(dir_), root_ / "copy", false);
  for (const fs::path& file : {Database(), dir_ / "world.db-wal", root_ / "copy" / "world.db"})
    EXPECT_EQ(fs::status(file).permissions(), fs::perms{0600}) << file;
}

TEST_F(WorldFolder, ACopyStartsAHistoryOfItsOwnAndAMovedFolderDoesNot) {
  MakeWorld();
  const auto epoch = [](const fs::path& dir) {
    return OpenWorldFolder(dir, NewWorld)->World().history_epoch;
  };
  fs::copy(dir_, root_ / "copy");
  fs::rename(dir_, root_ / "moved");
  EXPECT_EQ(epoch(root_ / "moved"), "epoch");
  const std::string drawn = epoch(root_ / "copy");
  EXPECT_NE(drawn, "epoch");
  EXPECT_EQ(epoch(root_ / "copy"), drawn);
}

TEST_F(WorldFolder, DatabaseAloneHoldsEverythingAfterACleanStop) {
  MakeWorld();
  fs::remove(dir_ / "world.db-wal");
  fs::remove(dir_ / "world.db-shm");
  EXPECT_EQ(ReadWorldFolder(dir_)->Head(), 1);
}

TEST_F(WorldFolder, KeepsItsLogFromAnOutsideToolThoughThisProcessHasReadItsFiles) {
  Open();
  Apply({Rename(Star(1), "Before")});
  Files();
  const std::string look =
      fmt::format("sqlite3 {} 'SELECT count(*) FROM log' >/dev/null", Database().string());
  ASSERT_EQ(std::system(look.c_str()), 0);
  EXPECT_TRUE(fs::exists(Database().string() + "-wal"));
}

TEST_F(WorldFolder, CreationThatWasCutShortStartsAgain) {
  const auto refuse = []() -> WorldRecord { throw Error(kInvalidArgument, "bad settings"); };
  EXPECT_TRUE(IsError(Thrown([&] { OpenWorldFolder(dir_, refuse); }), kInvalidArgument, "bad"));
  EXPECT_TRUE(Files().empty());
  std::ofstream(dir_ / "world.db.new") << "half a database";
  EXPECT_TRUE(IsError(Thrown([&] { ReadWorldFolder(dir_); }), kNotFound, "no world"));
  MakeWorld();
  EXPECT_FALSE(fs::exists(dir_ / "world.db.new"));
}

TEST_F(WorldFolder, SecondOpenerIsRefusedAndTheFirstCarriesOn) {
  Open();
  EXPECT_TRUE(IsError(Thrown([&] { OpenWorldFolder(dir_ / ".", NewWorld); }), kConflict, "in use"));
  EXPECT_EQ(Apply({Rename(Star(1), "A")}).ack.first_sequence(), 1);
}

TEST_F(WorldFolder, DamagedFileIsNamedAndLeftAlone) {
  MakeWorld();
  const std::string whole = Contents(Database());
  const std::string header = whole.substr(0, 4096);
  for (const std::string& damaged :
       {std::string(), std::string(whole.size(), 'x'), whole.substr(0, whole.size() / 2),
        header + std::string(whole.size() - header.size(), '\0')}) {
    std::ofstream(Database(), std::ios::binary) << damaged;
    ExpectRefusedUntouched(kStorage, "is damaged");
  }
}

TEST_F(WorldFolder, ForeignDatabaseIsNamedAndLeftAlone) {
  fs::create_directory(dir_);
  RunSql("PRAGMA journal_mode = WAL; CREATE TABLE world (id)");
  ExpectRefusedUntouched(kStorage, "not a Farfield world");
}

TEST_F(WorldFolder, NewerFormatIsNamedAndLeftAlone) {
  MakeWorld();
  RunSql("PRAGMA user_version = 1000");
  ExpectRefusedUntouched(kUnsupported, "format 1000");
}

TEST_F(WorldFolder, NoWorldIsMadeOverEditsWhoseDatabaseIsMissing) {
  fs::create_directory(dir_);
  std::ofstream(dir_ / "world.db-wal") << "edits";
  const auto before = Files();
  EXPECT_TRUE(IsError(Thrown([&] { Open(); }), kStorage, "is missing"));
  EXPECT_EQ(Files(), before);
}

TEST_F(WorldFolder, UnwritableFolderIsRefusedByPathAndUidButCanBeRead) {
  MakeWorld();
  const auto before = Files();
  for (const fs::path& file : fs::directory_iterator(dir_)) fs::permissions(file, fs::perms{0444});
  fs::permissions(root_, fs::perms{0755});
  fs::permissions(dir_, fs::perms{0555});
  // Permissions do not bind root.
  const uid_t own_uid = geteuid();
  const uid_t uid = own_uid == 0 ? 65534 : own_uid;
  ASSERT_EQ(seteuid(uid), 0);
  const auto existing = Thrown([&] { Open(); });
  const auto fresh = Thrown([&] { OpenWorldFolder(dir_ / "new", NewWorld); });
  const auto reading = Thrown([&] { EXPECT_EQ(ReadWorldFolder(dir_)->Head(), 1); });
  ASSERT_EQ(seteuid(own_uid), 0);
  fs::permissions(dir_, fs::perms{0755});
  EXPECT_TRUE(IsError(existing, kStorage, fmt::format("{}\" as uid {}", dir_.string(), uid)));
  EXPECT_TRUE(IsError(fresh, kStorage, fmt::format("new\" as uid {}", uid)));
  EXPECT_FALSE(reading) << reading->message();
  EXPECT_EQ(Files(), before);
}

TEST_F(WorldFolder, ReadersSeeWholeAcknowledgedBatchesDuringWrites) {
  Open();
  std::atomic<uint64_t> acknowledged = 0;
  std::atomic<bool> done = false;
  const auto check = [&](const EditReader& reader) {
    const uint64_t at_least = acknowledged;
    const v1::ChunkState state = reader.ReadChunk({});
    ASSERT_GE(state.revision(), at_least);
    ASSERT_EQ(state.objects_size(), 2);
    ASSERT_EQ(state.objects(0).name(), state.objects(1).name());
    ASSERT_EQ(state.objects(1).revision(), state.revision());
  };
  const auto write = [&](int round) {
    const std::string name = std::to_string(round);
    acknowledged = Apply({Rename(Star(1), name), Rename(Star(2), name)}).ack.first_sequence() + 1;
  };
  write(0);
  std::vector<std::thread> readers;
  // More threads than the store has connections, and one that opens the folder as a tool would.
  for (int n = 0; n < 6; ++n) {
    readers.emplace_back([&, n] {
      while (!done) {
        n == 0 ? check(*ReadWorldFolder(dir_)) : check(*store_);
        std::this_thread::yield();
      }
    });
  }
  for (int round = 1; round < 100; ++round) write(round);
  done = true;
  for (std::thread& reader : readers) reader.join();
}

TEST_F(WorldFolder, ReaderInTheMiddleOfAQueryHoldsUpNeitherEditsNorARestart) {
  MakeWorld();
  SQLite::Database tool(Database());
  tool.exec("BEGIN; SELECT * FROM log");
  for (int round = 2; round <= 3; ++round) {
    Open();
    EXPECT_EQ(Apply({Rename(Star(round), "A")}).ack.first_sequence(), round);
  }
}

class DiskFaults : public WorldTest {
 protected:
  DiskFaults() { Open(); }
  ~DiskFaults() override { Close(); }

  // Batch `n` gives two stars in different chunks the name `n`.
  v1::EditBatch Numbered(int n) {
    v1::EditBatch batch =
        Batch({Rename(Star(n), std::to_string(n)), Rename(Star(-n), std::to_string(n))});
    batch.set_edit_id(std::to_string(n));
    return batch;
  }

  // Whichever unsynced writes survive, the first `acknowledged` of the Numbered batches are there,
  // and the next is whole or absent.
  void ExpectPowerCutKeeps(int acknowledged) {
    for (const unsigned percent : {0, 50, 90, 100}) {
      const fs::path copy = root_ / std::to_string(++copies_);
      disk_.CopyAfterPowerCut(dir_, copy, [&] { return random_() % 100 < percent; });
      const auto store = OpenWorldFolder(copy, NewWorld);
      for (int n = 1; n <= acknowledged + 1; ++n) {
        const size_t found = store->FindByName(std::to_string(n), 9, "").size();
        EXPECT_TRUE(found == 2 || (found == 0 && n > acknowledged)) << n << " at " << percent;
      }
      EXPECT_EQ(
          SQLite::Database(copy / "world.db").execAndGet("PRAGMA integrity_check").getString(),
          "ok");
    }
  }

  void SendSixteenMebibytes() {
    v1::EditBatch batch = Batch({Fill("s0_0_0", 3)});
    while (batch.edits_size() < 360) *batch.add_edits() = batch.edits(0);
    ASSERT_FALSE(Send(batch).error);
  }

  // Enough for the next batch to start with a checkpoint.
  void FillWriteAheadLog() {
    while (!HasFailure() && fs::file_size(dir_ / "world.db-wal") < 49 << 20) SendSixteenMebibytes();
  }

  FaultyDisk disk_;
  std::mt19937 random_{3};
  int copies_ = 0;
};

TEST_F(DiskFaults, AcknowledgedEditsSurviveAPowerCut) {
  for (int n = 1; n <= 4; ++n) {
    if (n == 3) Open();
    ASSERT_FALSE(Send(Numbered(n)).error);
    ExpectPowerCutKeeps(n);
  }
}

TEST_F(DiskFaults, FailureOfAnyWriteIsRefusedAndTheResendSucceedsOnceTheDiskIsMended) {
  int n = 1;
  ASSERT_FALSE(Send(Numbered(n)).error);
  for (int successes = 0;; ++successes) {
    disk_.Fail(kWrite, successes % 3 == 0 ? SQLITE_IOERR_WRITE : SQLITE_FULL, successes);
    const EditOutcome outcome = Send(Numbered(n + 1));
    disk_.Mend();
    if (!outcome.error) break;
    EXPECT_TRUE(IsError(outcome.error, kStorage, "world.db"));
    EXPECT_EQ(store_->Head(), 2 * n);
    EXPECT_EQ(NameOf(Star(n + 1)), "");
    ExpectPowerCutKeeps(n);
    ASSERT_EQ(Send(Numbered(n + 1)).ack.first_sequence(), 2 * n + 1);
    ++n;
  }
  EXPECT_GT(n, 8);
  ExpectPowerCutKeeps(n + 1);
}

TEST_F(DiskFaults, FailedSyncOrFullDiskShowsUntilTheDiskIsMendedWhileReadsGoOn) {
  int n = 1;
  ASSERT_FALSE(Send(Numbered(n)).error);
  for (const auto& fault : {std::pair(kSync, SQLITE_IOERR_FSYNC), std::pair(kWrite, SQLITE_FULL)}) {
    disk_.Fail(fault.first, fault.second);
    EXPECT_TRUE(IsError(Send(Numbered(n + 1)).error, kStorage, "world.db"));
    EXPECT_TRUE(Refusal({Rename("nowhere", "A")}));
    EXPECT_NE(committer_->Failure(), "");
    EXPECT_EQ(NameOf(Star(1)), "1");
    EXPECT_EQ(NameOf(Star(n + 1)), "");
    disk_.Mend();
    ExpectPowerCutKeeps(n);
    while (!committer_->Failure().empty())
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    EXPECT_EQ(Send(Numbered(n + 1)).ack.first_sequence(), 2 * n + 1);
    ExpectPowerCutKeeps(++n);
  }
}

TEST_F(DiskFaults, FailedSyncOfPagesThatWillNotBeCopiedAgainStopsEditsUntilARestart) {
  ASSERT_FALSE(Send(Numbered(1)).error);
  {
    SQLite::Database reader(dir_ / "world.db");
    reader.exec("BEGIN; SELECT * FROM log");
    FillWriteAheadLog();
    ASSERT_FALSE(Send(Numbered(2)).error);
  }
  disk_.Fail(kSync, SQLITE_IOERR_FSYNC, 1);
  EXPECT_TRUE(IsError(Send(Numbered(3)).error, kStorage, "restarts"));
  disk_.Mend();
  EXPECT_TRUE(IsError(Send(Numbered(3)).error, kStorage, "restarts"));
  ExpectPowerCutKeeps(2);
}

TEST_F(DiskFaults, ResendIsNotAcknowledgedOnTheStrengthOfAnUnsyncedCommit) {
  ASSERT_FALSE(Send(Numbered(1)).error);
  // Its trial writes would replace the commit.
  committer_.reset();
  disk_.Fail(kSync, SQLITE_IOERR_FSYNC);
  ASSERT_TRUE(Thrown([&] {
    const std::unique_ptr<EditTransaction> transaction = store_->Begin();
    ApplyBatch(generated_, *transaction, Actor::Admin("red"), Numbered(2), 0);
    transaction->Commit();
  }));
  disk_.Mend();
  disk_.CopyAfterKill(dir_, root_ / "killed");
  dir_ = root_ / "killed";
  Open();
  ASSERT_EQ(store_->Head(), 4);
  EXPECT_EQ(Send(Numbered(2)).ack.first_sequence(), 3);
  ExpectPowerCutKeeps(2);
}

TEST_F(DiskFaults, CheckpointThatFillsTheDiskLosesNothing) {
  ASSERT_FALSE(Send(Numbered(1)).error);
  FillWriteAheadLog();
  disk_.Fail(kWrite, SQLITE_FULL, 100);
  EXPECT_TRUE(IsError(Send(Numbered(2)).error, kStorage, "full"));
  disk_.Mend();
  ExpectPowerCutKeeps(1);
  ASSERT_FALSE(Send(Numbered(2)).error);
  ExpectPowerCutKeeps(2);
}

TEST_F(DiskFaults, CheckpointThatFailsToSyncLosesNothing) {
  ASSERT_FALSE(Send(Numbered(1)).error);
  ASSERT_FALSE(Send(Numbered(2)).error);
  FillWriteAheadLog();
  // A checkpoint syncs the write-ahead log, and then the database.
  disk_.Fail(kSync, SQLITE_IOERR_FSYNC, 1);
  EXPECT_TRUE(IsError(Send(Numbered(3)).error, kStorage, "cannot sync"));
  disk_.Mend();
  ExpectPowerCutKeeps(2);
  ASSERT_FALSE(Send(Numbered(3)).error);
  ExpectPowerCutKeeps(3);
}

TEST_F(DiskFaults, WriteAheadLogIsReusedRatherThanGrown) {
  for (int round = 0; round < 7; ++round) SendSixteenMebibytes();
  EXPECT_LT(fs::file_size(dir_ / "world.db-wal"), 70 << 20);
}

TEST_F(DiskFaults, FullDiskAtCreationLeavesNoWorld) {
  dir_ = root_ / "second";
  disk_.Fail(kWrite, SQLITE_FULL, 5);
  EXPECT_TRUE(IsError(Thrown([&] { Open(); }), kStorage, "full"));
  EXPECT_FALSE(fs::exists(dir_ / "world.db"));
  disk_.Mend();
  Open();
  EXPECT_FALSE(Send(Numbered(1)).error);
}

TEST_F(DiskFaults, ReadsRefusalsAndResendsWriteNothing) {
  ASSERT_FALSE(Send(Numbered(1)).error);
  const int before = disk_.Count(kWrite) + disk_.Count(kSync);
  for (int x = -100; x < 100; ++x) store_->ReadChunk({0, {x, 0, 0}});
  EXPECT_EQ(store_->EditedChunks(0, {-9, -9, -9}, {9, 9, 9}).size(), 2);
  EXPECT_EQ(ReadWorldFolder(dir_)->ReadLog(0, 1000).records_size(), 2);
  EXPECT_TRUE(Refusal({Rename("nowhere", "A")}));
  EXPECT_FALSE(Send(Numbered(1)).error);
  EXPECT_EQ(disk_.Count(kWrite) + disk_.Count(kSync), before);
}

TEST_F(DiskFaults, BatchesThatWaitTogetherShareOneSync) {
  std::promise<std::future<EditOutcome>> last;
  int before = 0;
  // An answer runs on the committer's thread, so all of these are queued before any is taken.
  SubmitTo(*committer_, Propose(Numbered(1)), [&](auto) {
    before = disk_.Count(kSync);
    for (int n = 2; n < 100; ++n) Submit(Numbered(n));
    last.set_value(Submit(Numbered(100)));
  });
  EXPECT_FALSE(last.get_future().get().get().error);
  EXPECT_EQ(disk_.Count(kSync), before + 1);
  ExpectPowerCutKeeps(100);
}

}  // namespace
}  // namespace farfield
