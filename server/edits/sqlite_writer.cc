#include "edits/sqlite_writer.h"

#include <spdlog/spdlog.h>
#include <sqlite3.h>

#include "edits/sqlite_surfaces.h"
#include "edits/sqlite_tables.h"

namespace farfield {
namespace {

// 16 MiB. A longer log copies busy pages less often, and takes longer to scan after a kill.
constexpr int kCheckpointPages = 4096;

constexpr const char* kPragmas = R"(
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  PRAGMA journal_size_limit = 67108864;
  PRAGMA cache_size = -65536;
  PRAGMA temp_store = MEMORY;
)";

// After these nothing is in doubt: the next attempt writes over whatever reached the file.
bool IsRefusedWrite(int extended_code) {
  return extended_code == SQLITE_FULL || extended_code == SQLITE_IOERR_WRITE;
}

}  // namespace

class SqliteWriter::Transaction final : public EditTransaction {
 public:
  explicit Transaction(SqliteWriter& writer) : writer_(writer), db_(*writer.db_) {}

  ~Transaction() override {
    // SQLite has already rolled back after some errors.
    if (sqlite3_get_autocommit(db_.database().getHandle()) == 0) db_.database().tryExec("ROLLBACK");
  }

  void Start() {
    Guarded([&] {
      db_.Execute("BEGIN IMMEDIATE");
      head_ = sqlite_tables::Head(db_);
    });
  }

  uint64_t Head() override { return head_; }

  std::optional<LoggedBatch> FindBatch(std::string_view author, std::string_view edit_id) override {
    return Guarded([&] { return sqlite_tables::FindBatch(db_, author, edit_id); });
  }

  std::optional<v1::Object> FindObject(std::string_view id) override {
    return Guarded([&] { return sqlite_tables::FindObject(db_, id); });
  }

  std::vector<v1::Object> FindMembers(std::string_view star) override {
    return Guarded([&] { return sqlite_tables::FindMembers(db_, star); });
  }

  v1::EditedTile FindTile(const TileAddress& address) override {
    return Guarded([&] { return sqlite_tables::FindTile(db_, address); });
  }

  std::vector<uint64_t> RevisionDigests() const override {
    return Guarded([&] { return sqlite_tables::RevisionDigests(db_); });
  }

  v1::SurfaceSettings ReadRevision(uint32_t revision) const override {
    return Guarded([&] { return sqlite_tables::ReadRevision(db_, revision); });
  }

  std::optional<SurfaceRecord> FindPin(std::string_view planet) const override {
    return Guarded([&] { return sqlite_tables::FindPin(db_, planet); });
  }

  uint64_t ChunkBytes(const ChunkKey& key) override {
    return Guarded([&] { return sqlite_tables::ChunkBytes(db_, key); });
  }

  void Append(const LoggedBatch& logged, const StateWrites& writes) override {
    Guarded([&] { sqlite_tables::Append(db_, logged, writes); });
    head_ += logged.batch.edits_size();
  }

  void Commit() override {
    committing_ = true;
    Guarded([&] { db_.Execute("COMMIT"); });
  }

 private:
  template <typename Step>
  std::invoke_result_t<Step> Guarded(const Step& step) const {
    try {
      return step();
    } catch (const SQLite::Exception& error) {
      const int code = error.getExtendedErrorCode();
      if (code == SQLITE_IOERR_FSYNC || (committing_ && !IsRefusedWrite(code))) {
        writer_.Halt(error.what());
      }
      throw StorageError("write to", writer_.file_, error);
    }
  }

  SqliteWriter& writer_;
  SqliteConnection& db_;
  uint64_t head_ = 0;
  bool committing_ = false;
};

SqliteWriter::SqliteWriter(std::filesystem::path file) : file_(std::move(file)) {
  try {
    db_ = std::make_unique<SqliteConnection>(file_, "mode=rw");
    db_->database().exec(kPragmas);
  } catch (const SQLite::Exception& error) {
    throw StorageError("open", file_, error);
  }
  sqlite3* handle = db_->database().getHandle();
  // A reader that may not write to the folder needs the -wal and -shm files to be there.
  int persist = 1;
  sqlite3_file_control(handle, "main", SQLITE_FCNTL_PERSIST_WAL, &persist);
  // This replaces SQLite's own checkpoints, which delay the acknowledgement and hide their errors.
  sqlite3_wal_hook(
      handle,
      [](void* wal_pages, sqlite3*, const char*, int pages) {
        *static_cast<int*>(wal_pages) = pages;
        return SQLITE_OK;
      },
      &wal_pages_);
  // The last server may have written a commit and never synced it. That commit can be read now, and
  // a resend would be acknowledged on the strength of it, so it must become durable first.
  Checkpoint();
}

std::unique_ptr<EditTransaction> SqliteWriter::Begin() {
  if (!halted_by_.empty()) Halt(halted_by_);
  if (wal_pages_ >= kCheckpointPages) Checkpoint();
  auto transaction = std::make_unique<Transaction>(*this);
  transaction->Start();
  return transaction;
}

// Passive, so that no reader can make it wait. What it cannot copy yet is left for the next one.
void SqliteWriter::Checkpoint() {
  sqlite3* handle = db_->database().getHandle();
  wal_pages_ = 0;
  const int result =
      sqlite3_wal_checkpoint_v2(handle, "main", SQLITE_CHECKPOINT_PASSIVE, nullptr, nullptr);
  if (result == SQLITE_OK || result == SQLITE_BUSY) return;
  if (!IsRefusedWrite(sqlite3_extended_errcode(handle))) Halt(sqlite3_errmsg(handle));
  spdlog::warn("cannot checkpoint {}: {}", Quoted(file_.string()), sqlite3_errmsg(handle));
}

void SqliteWriter::Halt(std::string_view cause) {
  if (halted_by_.empty()) halted_by_ = cause;
  throw Error(ErrorCode::kStorage,
              "cannot tell what {} holds on disk ({}); edits are refused until the server restarts",
              Quoted(file_.string()), halted_by_);
}

}  // namespace farfield
