#include "store/sqlite/sqlite_store.h"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "store/schema.h"
#include "store/sql_reader.h"
#include "store/sqlite/folder_lock.h"
#include "store/sqlite/sqlite_writer.h"

namespace farfield {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDatabaseName = "world.db";
constexpr int kApplicationId = 0x46617266;  // "Farf"
constexpr uintmax_t kSqliteHeaderBytes = 100;

fs::path Suffixed(fs::path path, std::string_view suffix) { return path += suffix; }

[[noreturn]] void ThrowErrno(const fs::path& path) {
  throw fs::filesystem_error("", path, std::error_code(errno, std::generic_category()));
}

// What a file keeps when it is renamed, and no copy of it has.
std::string HomeOf(const fs::path& file) {
  struct statx status {};
  if (statx(AT_FDCWD, file.c_str(), 0, STATX_INO | STATX_BTIME, &status) != 0) ThrowErrno(file);
  return fmt::format("inode {} of {}.{}", status.stx_ino, status.stx_btime.tv_sec,
                     status.stx_btime.tv_nsec);
}

std::unique_ptr<Sql> Vetted(const fs::path& file, std::string_view parameters) {
  auto db = std::make_unique<SqliteConnection>(file, parameters);
  if (db->Number("PRAGMA application_id") != kApplicationId)
    throw Error(ErrorCode::kStorage, "{} is a database, but not a Farfield world", db->name());
  CheckFormat(*db);
  tables::Head(*db);
  return db;
}

// Makes connections that cannot change the file.
std::function<std::unique_ptr<Sql>()> Readers(const fs::path& file) {
  // SQLite would take such a file for a new database, and delete its write-ahead log.
  if (fs::file_size(file) < kSqliteHeaderBytes) {
    throw Error(ErrorCode::kStorage, "{} is damaged, or is not a Farfield world: it is too short",
                Quoted(file.string()));
  }
  // Even a read-only connection makes a -wal and a -shm file. Without a -wal the database is whole
  // in itself, so it can first be vetted in a way that leaves nothing behind.
  if (!fs::exists(Suffixed(file, "-wal"))) tables::ReadWorld(*Vetted(file, "mode=ro&immutable=1"));
  return [file] { return Vetted(file, "mode=ro"); };
}

// The readers open first, so a file is vetted before anything can write to it.
class SqliteStore final : public SqlReader<EditStore> {
 public:
  // With no lock, it is the guest of whoever has that.
  SqliteStore(std::optional<FolderLock> lock, const fs::path& file)
      : SqlReader(Readers(file)),
        lock_(std::move(lock)),
        writer_(file, lock_ ? SqliteWriter::Role::kOwner : SqliteWriter::Role::kGuest) {
    const std::string home = HomeOf(file);
    bool is_copy = false;
    bool is_old = false;
    SqlReader::Inspect([&](Sql& db) {
      if (!tables::IsCopy(db, kMigratedHome)) {
        throw Error(ErrorCode::kConflict,
                    "the world in {} has moved to PostgreSQL: use --database, or make a world of "
                    "this copy with farfield restore",
                    db.name());
      }
      is_copy = tables::IsCopy(db, home) || (lock_ && writer_.HasGoneBack(tables::Head(db)));
      is_old = FormatOf(db) < kStoreFormat;
    });
    if (!lock_ || (!is_copy && !is_old)) return;
    const std::unique_ptr<EditTransaction> transaction = writer_.Begin();
    UpgradeTables(transaction->db());
    if (is_copy) tables::StartHistory(transaction->db(), home);
    transaction->Commit();
    writer_.NoteHead(transaction->Head());
    RereadWorld();
  }

  // Only the last connection to close moves the write-ahead log into world.db.
  ~SqliteStore() override { CloseReaders(); }

  std::unique_ptr<EditTransaction> Begin() override { return writer_.Begin(); }
  std::vector<EditOutcome> TakeOthersBatches() override {
    writer_.Tidy();
    return {};
  }
  std::shared_ptr<void> Listen(std::function<void()> /*wake*/) override { return nullptr; }

 private:
  std::optional<FolderLock> lock_;
  SqliteWriter writer_;
};

// Builds a database beside `file`, under another name, so that `file` is either absent or whole.
fs::path MakeDraft(const fs::path& file, const FillTables& fill) {
  fs::path draft = Suffixed(file, ".new");
  const auto remove_draft = [&] {
    for (const std::string_view suffix : {"-journal", "-wal", "-shm", ""})
      fs::remove(Suffixed(draft, suffix));
  };
  remove_draft();
  // It holds the token secret, so it is not for other users. SQLite gives its -wal the same mode.
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor < 0) ThrowErrno(draft);
  close(descriptor);
  try {
    SqliteConnection db(draft, "mode=rw");
    // A draft that is cut short is thrown away, so one sync at the end is enough.
    db.RunScript(
        fmt::format("PRAGMA synchronous = OFF; PRAGMA cache_size = -65536; BEGIN;"
                    "PRAGMA application_id = {}; PRAGMA user_version = {}",
                    kApplicationId, kStoreFormat));
    fill(db, HomeOf(draft));
    db.RunScript("COMMIT; PRAGMA journal_mode = WAL");
  } catch (...) {
    remove_draft();
    throw;
  }
  SyncPath(draft);
  return draft;
}

void Adopt(const fs::path& draft, const fs::path& file) {
  fs::rename(draft, file);
  SyncPath(file.parent_path());
}

bool HasLooseEdits(const fs::path& file) {
  const fs::path wal = Suffixed(file, "-wal");
  return fs::exists(wal) && fs::file_size(wal) > 0;
}

void CreateDatabase(const fs::path& file, const std::function<WorldRecord()>& create) {
  if (HasLooseEdits(file)) {
    throw Error(ErrorCode::kStorage, "{} is missing, though {} holds edits to it",
                Quoted(file.string()), Quoted(Suffixed(file, "-wal").string()));
  }
  const WorldRecord world = create();
  Adopt(MakeDraft(file, [&](Sql& db, std::string_view home) { CreateTables(db, world, home); }),
        file);
}

// The database goes first: a -wal that is left alone is noticed, and a database without its -wal
// would quietly lack edits.
void SetAside(const fs::path& file) {
  fs::path folder;
  int number = 0;
  do {
    folder = file.parent_path() / fmt::format("replaced-{}", ++number);
  } while (!fs::create_directory(folder));
  const fs::path aside = folder / file.filename();
  for (const std::string_view suffix : {"", "-wal", "-shm"}) {
    if (fs::exists(fs::symlink_status(Suffixed(file, suffix))))
      fs::rename(Suffixed(file, suffix), Suffixed(aside, suffix));
  }
  SyncPath(folder);
  SyncPath(file.parent_path());
  spdlog::info("the world that was there is now in {}", Quoted(folder.string()));
}

// SQLite would open these read-only without a word, and fail at the first edit.
void CheckFilesWritable(const fs::path& file) {
  for (const std::string_view suffix : {"", "-wal", "-shm"}) CheckWritable(Suffixed(file, suffix));
}

fs::path ExistingDatabase(const fs::path& dir) {
  if (!fs::exists(dir / kDatabaseName)) {
    throw Error(ErrorCode::kNotFound, "there is no world in {}: it has no {}", Quoted(dir.string()),
                kDatabaseName);
  }
  return dir / kDatabaseName;
}

template <typename Step>
std::invoke_result_t<Step> InFolder(const Step& step) {
  try {
    return step();
  } catch (const fs::filesystem_error& error) {
    throw Error(ErrorCode::kStorage, "cannot use {} as uid {}: {}", Quoted(error.path1().string()),
                geteuid(), error.code().message());
  }
}

}  // namespace

std::unique_ptr<EditStore> OpenWorldFolder(const fs::path& dir,
                                           const std::function<WorldRecord()>& create) {
  FolderLock lock(dir);
  const fs::path file = dir / kDatabaseName;
  CheckFilesWritable(file);
  return InFolder([&] {
    // A link to a volume that is not mounted is not a reason to start a new world.
    if (!fs::exists(fs::symlink_status(file))) CreateDatabase(file, create);
    return std::make_unique<SqliteStore>(std::move(lock), file);
  });
}

std::unique_ptr<EditReader> ReadWorldFolder(const fs::path& dir) {
  return InFolder(
      [&] { return std::make_unique<SqlReader<EditReader>>(Readers(ExistingDatabase(dir))); });
}

std::unique_ptr<EditStore> ShareWorldFolder(const fs::path& dir) {
  return InFolder([&] {
    const fs::path file = ExistingDatabase(dir);
    CheckFilesWritable(file);
    std::optional<FolderLock> lock;
    try {
      lock.emplace(dir);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kConflict) throw;
    }
    return std::make_unique<SqliteStore>(std::move(lock), file);
  });
}

void CopyToFolder(const EditReader& world, const fs::path& dir, bool replace,
                  const std::optional<WorldRecord>& identity) {
  const FolderLock lock(dir);
  const fs::path file = dir / kDatabaseName;
  InFolder([&] {
    const bool taken = fs::exists(fs::symlink_status(file)) || HasLooseEdits(file);
    if (taken && !replace)
      throw Error(ErrorCode::kConflict, "{} holds a world already", Quoted(dir.string()));
    const fs::path draft = MakeDraft(file, [&](Sql& to, std::string_view /*home*/) {
      world.Inspect([&](Sql& from) { CopyTables(from, to, ""); });
      if (identity) GiveIdentity(to, *identity);
    });
    if (taken) SetAside(file);
    Adopt(draft, file);
  });
}

}  // namespace farfield
