#include "store/sqlite/sqlite_writer.h"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace farfield {
namespace {

// 48 MiB. A longer log copies busy pages less often, and takes longer to scan after a kill.
constexpr int kCheckpointPages = 12288;

constexpr std::chrono::seconds kIdleTime{2};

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

// A commit that fails, even in its sync, is not shown to readers, and the next one is written over
// it. So nothing that is acknowledged ever rests on it.
class SqliteWriter::Transaction final : public EditTransaction {
 public:
  explicit Transaction(SqliteWriter& writer) : EditTransaction(writer.db_), writer_(writer) {}

  ~Transaction() override {
    db().Rollback();
    if (writer_.role_ == Role::kGuest) flock(writer_.wal_descriptor_, LOCK_UN);
  }

  void Start() {
    if (writer_.role_ == Role::kGuest && flock(writer_.wal_descriptor_, LOCK_EX) != 0) {
      throw Error(ErrorCode::kStorage, "cannot lock {}: {}", db().name(),
                  std::generic_category().message(errno));
    }
    db().Execute("BEGIN IMMEDIATE");
    head_ = first_head_ = tables::Head(db());
  }

 private:
  void MakeDurable() override {
    const int pages = writer_.wal_pages_;
    db().Execute("COMMIT");
    if (writer_.head_file_ && head_ != first_head_) writer_.NoteHead(head_);
    if (writer_.wal_pages_ != pages) writer_.committed_at_ = std::chrono::steady_clock::now();
  }

  SqliteWriter& writer_;
  uint64_t first_head_ = 0;
};

SqliteWriter::SqliteWriter(const std::filesystem::path& file, Role role)
    : role_(role), db_(file, "mode=rw") {
  db_.RunScript(kPragmas);
  if (role_ == Role::kOwner) head_file_.emplace(file);
  // A reader that may not write to the folder needs the -wal and -shm files to be there.
  int persist = 1;
  sqlite3_file_control(db_.handle(), "main", SQLITE_FCNTL_PERSIST_WAL, &persist);
  // This replaces SQLite's own checkpoints, which delay the acknowledgement and hide their errors.
  sqlite3_wal_hook(
      db_.handle(),
      [](void* wal_pages, sqlite3*, const char*, int pages) {
        *static_cast<int*>(wal_pages) = pages;
        return SQLITE_OK;
      },
      &wal_pages_);
  data_version_ = db_.Number("PRAGMA data_version").value_or(0);
  if (role_ == Role::kOwner) marks_.Set(file);
  const char* wal = sqlite3_filename_wal(sqlite3_db_filename(db_.handle(), "main"));
  wal_descriptor_ = open(wal, O_RDONLY | O_CLOEXEC);
  if (wal_descriptor_ < 0) {
    throw Error(ErrorCode::kStorage, "cannot open {}: {}", Quoted(wal),
                std::generic_category().message(errno));
  }
  // The last server may have written a commit and never synced it. That commit can be read now, and
  // a resend would be acknowledged on the strength of it, so it must become durable first.
  try {
    if (role_ == Role::kOwner) Checkpoint();
  } catch (...) {
    close(wal_descriptor_);
    throw;
  }
}

SqliteWriter::~SqliteWriter() {
  marks_.Lift();
  close(wal_descriptor_);
}

std::unique_ptr<EditTransaction> SqliteWriter::Begin() {
  if (role_ == Role::kOwner && wal_pages_ >= kCheckpointPages) Checkpoint();
  if (!halted_by_.empty()) throw Error(ErrorCode::kStorage, "{}", halted_by_);
  auto transaction = std::make_unique<Transaction>(*this);
  transaction->Start();
  return transaction;
}

void SqliteWriter::Tidy() {
  // Not in the middle of a transaction.
  if (role_ != Role::kOwner || sqlite3_get_autocommit(db_.handle()) == 0) return;
  const int64_t version = db_.Number("PRAGMA data_version").value_or(0);
  const bool idle = std::chrono::steady_clock::now() - committed_at_ > kIdleTime;
  const bool behind = wal_pages_ > 0 || has_unsynced_pages_;
  if (std::exchange(data_version_, version) != version || (idle && behind)) Checkpoint();
}

// Passive, so that no reader can make it wait. What it cannot copy yet is left for the next one.
void SqliteWriter::Checkpoint() {
  // It stays due until it has been done.
  wal_pages_ = kCheckpointPages;
  if (!halted_by_.empty() || flock(wal_descriptor_, LOCK_EX | LOCK_NB) != 0) return;
  int pages = 0;
  int copied = 0;
  const int result =
      sqlite3_wal_checkpoint_v2(db_.handle(), "main", SQLITE_CHECKPOINT_PASSIVE, &pages, &copied);
  flock(wal_descriptor_, LOCK_UN);
  if (result == SQLITE_OK || result == SQLITE_BUSY) {
    wal_pages_ = 0;
    if (result == SQLITE_OK) has_unsynced_pages_ = copied < pages;
    return;
  }
  const std::string cause = sqlite3_errmsg(db_.handle());
  if (IsRefusedWrite(sqlite3_extended_errcode(db_.handle()))) {
    wal_pages_ = 0;
    return spdlog::warn("cannot checkpoint {}: {}", db_.name(), cause);
  }
  // The next attempt copies the same pages again.
  if (!has_unsynced_pages_)
    throw Error(ErrorCode::kStorage, "cannot sync {}: {}", db_.name(), cause);
  halted_by_ = fmt::format(
      "cannot tell what {} holds on disk ({}); edits are refused until the server restarts",
      db_.name(), cause);
  throw Error(ErrorCode::kStorage, "{}", halted_by_);
}

}  // namespace farfield
