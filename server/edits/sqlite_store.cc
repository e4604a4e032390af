#include "edits/sqlite_store.h"

#include <unistd.h>

#include <condition_variable>
#include <mutex>

#include "edits/folder_lock.h"
#include "edits/sqlite_surfaces.h"
#include "edits/sqlite_tables.h"
#include "edits/sqlite_writer.h"

namespace farfield {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDatabaseName = "world.db";
constexpr size_t kReadConnections = 4;
constexpr uintmax_t kSqliteHeaderBytes = 100;

fs::path Suffixed(fs::path path, std::string_view suffix) { return path += suffix; }

// Read-only connections, lent to one thread at a time. All are opened at the start, so reads go on
// when the process runs out of file descriptors.
class ReadPool {
 public:
  explicit ReadPool(fs::path file) : file_(std::move(file)) {
    // SQLite would take such a file for a new database, and delete its write-ahead log.
    if (fs::file_size(file_) < kSqliteHeaderBytes) {
      throw Error(ErrorCode::kStorage, "{} is damaged, or is not a Farfield world: it is too short",
                  Quoted(file_.string()));
    }
    try {
      // Even a read-only connection makes a -wal and a -shm file. Without a -wal the database is
      // whole in itself, so it can first be vetted in a way that leaves nothing behind.
      if (!fs::exists(Suffixed(file_, "-wal"))) {
        SqliteConnection probe(file_, "mode=ro&immutable=1");
        sqlite_tables::ReadWorld(probe);
        sqlite_tables::Head(probe);
      }
      while (idle_.size() < kReadConnections) {
        idle_.push_back(std::make_unique<SqliteConnection>(file_, "mode=ro"));
        world_ = sqlite_tables::ReadWorld(*idle_.back());
      }
      // Better to learn now than at the first edit that the end of the log is unreadable.
      sqlite_tables::Head(*idle_.back());
    } catch (const SQLite::Exception& error) {
      throw StorageError(fmt::format("read, as uid {},", geteuid()), file_, error);
    }
  }

  const WorldRecord& world() const { return world_; }

  // Calls one of the readers in sqlite_tables.h.
  auto Read(auto reader, const auto&... arguments) {
    const Loan loan(*this);
    try {
      return reader(*loan.connection, arguments...);
    } catch (const SQLite::Exception& error) {
      throw StorageError("read", file_, error);
    }
  }

 private:
  struct Loan {
    explicit Loan(ReadPool& lender) : pool(lender) {
      std::unique_lock lock(pool.mutex_);
      pool.returned_.wait(lock, [&] { return !pool.idle_.empty(); });
      connection = std::move(pool.idle_.back());
      pool.idle_.pop_back();
    }
    ~Loan() {
      const std::lock_guard lock(pool.mutex_);
      pool.idle_.push_back(std::move(connection));
      pool.returned_.notify_one();
    }

    ReadPool& pool;
    std::unique_ptr<SqliteConnection> connection;
  };

  fs::path file_;
  WorldRecord world_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<SqliteConnection>> idle_;
};

// The reading half of `Interface`, which is EditReader or EditStore.
template <typename Interface>
class SqliteReader : public Interface {
 public:
  explicit SqliteReader(const fs::path& file) : pool_(std::make_unique<ReadPool>(file)) {}

  const WorldRecord& World() const override { return pool_->world(); }
  uint64_t Head() const override { return pool_->Read(sqlite_tables::Head); }
  v1::LogPage ReadLog(uint64_t after, size_t max_bytes) const override {
    return pool_->Read(sqlite_tables::ReadLog, after, max_bytes);
  }
  std::optional<v1::Object> FindObject(std::string_view id) const override {
    return pool_->Read(sqlite_tables::FindObject, id);
  }
  std::vector<v1::Object> FindByName(std::string_view name, size_t limit) const override {
    return pool_->Read(sqlite_tables::FindByName, name, limit);
  }
  std::vector<v1::Object> FindMembers(std::string_view star) const override {
    return pool_->Read(sqlite_tables::FindMembers, star);
  }
  v1::ChunkState ReadChunk(const ChunkKey& key) const override {
    return pool_->Read(sqlite_tables::ReadChunk, key);
  }
  std::vector<ChunkKey> EditedChunks(uint32_t tier, const Cell& low,
                                     const Cell& high) const override {
    return pool_->Read(sqlite_tables::EditedChunks, tier, low, high);
  }
  std::vector<uint64_t> RevisionDigests() const override {
    return pool_->Read(sqlite_tables::RevisionDigests);
  }
  v1::SurfaceSettings ReadRevision(uint32_t revision) const override {
    return pool_->Read(sqlite_tables::ReadRevision, revision);
  }
  std::optional<SurfaceRecord> FindPin(std::string_view planet) const override {
    return pool_->Read(sqlite_tables::FindPin, planet);
  }

 protected:
  void CloseReaders() { pool_.reset(); }

 private:
  std::unique_ptr<ReadPool> pool_;
};

// The readers open first, so a file is vetted by connections that cannot change it.
class SqliteStore final : public SqliteReader<EditStore> {
 public:
  SqliteStore(FolderLock lock, const fs::path& file)
      : SqliteReader(file), lock_(std::move(lock)), writer_(file) {}

  // Only the last connection to close moves the write-ahead log into world.db.
  ~SqliteStore() override { CloseReaders(); }

  std::unique_ptr<EditTransaction> Begin() override { return writer_.Begin(); }

 private:
  FolderLock lock_;
  SqliteWriter writer_;
};

// Builds the database under another name, so that `file` is either absent or whole.
void CreateDatabase(const fs::path& file, const std::function<WorldRecord()>& create) {
  if (const fs::path wal = Suffixed(file, "-wal"); fs::exists(wal) && fs::file_size(wal) > 0) {
    throw Error(ErrorCode::kStorage, "{} is missing, though {} holds edits to it",
                Quoted(file.string()), Quoted(wal.string()));
  }
  const WorldRecord world = create();
  const fs::path draft = Suffixed(file, ".new");
  for (const std::string_view suffix : {"-journal", "-wal", "-shm", ""}) {
    fs::remove(Suffixed(draft, suffix));
  }
  try {
    SqliteConnection db(draft, "mode=rwc");
    // A draft that is cut short is thrown away, so one sync at the end is enough.
    db.database().exec("PRAGMA synchronous = OFF");
    sqlite_tables::Create(db, world);
    db.database().exec("PRAGMA journal_mode = WAL");
  } catch (const SQLite::Exception& error) {
    throw StorageError("create", file, error);
  }
  SyncPath(draft);
  fs::rename(draft, file);
  SyncPath(file.parent_path());
}

Error FolderError(const fs::filesystem_error& error) {
  return {ErrorCode::kStorage, "cannot use {} as uid {}: {}", Quoted(error.path1().string()),
          geteuid(), error.code().message()};
}

}  // namespace

std::unique_ptr<EditStore> OpenWorldFolder(const fs::path& dir,
                                           const std::function<WorldRecord()>& create) {
  FolderLock lock(dir);
  const fs::path file = dir / kDatabaseName;
  // SQLite would open these read-only without a word, and fail at the first edit.
  for (const std::string_view suffix : {"", "-wal", "-shm"}) CheckWritable(Suffixed(file, suffix));
  try {
    // A link to a volume that is not mounted is not a reason to start a new world.
    if (!fs::exists(fs::symlink_status(file))) CreateDatabase(file, create);
    return std::make_unique<SqliteStore>(std::move(lock), file);
  } catch (const fs::filesystem_error& error) {
    throw FolderError(error);
  }
}

std::unique_ptr<EditReader> ReadWorldFolder(const fs::path& dir) {
  const fs::path file = dir / kDatabaseName;
  try {
    if (!fs::exists(file)) {
      throw Error(ErrorCode::kNotFound, "there is no world in {}: it has no {}",
                  Quoted(dir.string()), kDatabaseName);
    }
    return std::make_unique<SqliteReader<EditReader>>(file);
  } catch (const fs::filesystem_error& error) {
    throw FolderError(error);
  }
}

}  // namespace farfield
