#include "store/postgres/postgres_store.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <sstream>

#include "core/now.h"
#include "store/postgres/postgres_connection.h"
#include "store/postgres/postgres_listener.h"
#include "store/random_hex.h"
#include "store/schema.h"
#include "store/sql_reader.h"
#include "store/transaction.h"

namespace farfield {
namespace {

// "Farf": the advisory lock under which a world is made, replaced or opened.
constexpr int64_t kSetUpLock = 0x46617266;

// Longer than any wait for a lock. Tools have no limit, since they may read the whole log at once.
constexpr std::chrono::seconds kNodePatience{45};

// The table `news` has each batch's outcome, for other nodes, until it is both this old and this
// far behind the head.
constexpr int64_t kKeptMs = int64_t{60} * 60 * 1000;
constexpr int64_t kKeptEdits = 10'000;
// Old ones are dropped once in this many commits.
constexpr int kTrimEvery = 64;
constexpr int kBatchesAtOnce = 64;

bool HasWorld(Sql& db) {
  return db
      .Number("SELECT 1 FROM pg_tables WHERE schemaname = 'farfield' AND tablename = 'counter'")
      .has_value();
}

// What tables that are loaded from a dump do not keep.
std::string HomeOf(Sql& db) {
  const auto number = [&](const char* query) { return db.Number(query).value_or(0); };
  return fmt::format("cluster {} database {} table {}",
                     number("SELECT system_identifier FROM pg_control_system()"),
                     number("SELECT oid FROM pg_database WHERE datname = current_database()"),
                     number("SELECT 'counter'::regclass::oid"));
}

void Vet(Sql& db) {
  if (!HasWorld(db)) throw Error(ErrorCode::kNotFound, "there is no world in {}", db.name());
  CheckFormat(db);
}

void SetAside(Sql& db) {
  std::string schema = "farfield_replaced";
  for (int number = 2;
       db.Number(fmt::format("SELECT 1 FROM pg_namespace WHERE nspname = '{}'", schema)); ++number)
    schema = fmt::format("farfield_replaced_{}", number);
  db.Execute("ALTER SCHEMA farfield RENAME TO " + schema);
  spdlog::info("the world that was there goes to the schema {}", schema);
}

void BeginSetUp(Sql& db) {
  if (db.Number("SELECT 1 WHERE pg_is_in_recovery()")) {
    throw Error(ErrorCode::kUnsupported,
                "{} is a standby, which takes no edits: give the primary's address, or list both "
                "hosts with ?target_session_attrs=read-write",
                db.name());
  }
  db.Execute("BEGIN");
  db.Query("SELECT pg_advisory_xact_lock(?)", kSetUpLock);
}

void CreateSchema(Sql& db, const FillTables& fill) {
  // One who may not make schemas can be given this one.
  if (!db.Number("SELECT 1 FROM pg_namespace WHERE nspname = 'farfield'"))
    db.Execute("CREATE SCHEMA farfield");
  db.Execute("CREATE TABLE counter (format bigint NOT NULL, head bigint NOT NULL)");
  db.Execute(
      "CREATE TABLE news (sequence bigint PRIMARY KEY, time_ms bigint NOT NULL,"
      "  ack bytea NOT NULL, changes bytea NOT NULL, pinned bytea NOT NULL,"
      "  revised bigint NOT NULL)");
  // A copy of an older world reads its new tables back, and so needs their format at once.
  db.Execute("INSERT INTO counter VALUES (?, 0)", kStoreFormat);
  fill(db, HomeOf(db));
  db.Execute("UPDATE counter SET head = ?", tables::Head(db));
}

std::function<std::unique_ptr<Sql>()> Readers(const std::string& url,
                                              PostgresConnection::Patience patience) {
  return [url, patience] {
    auto db = std::make_unique<PostgresConnection>(url, patience);
    Vet(*db);
    return db;
  };
}

// From a row of ack, changes, pinned, revised and time_ms.
EditOutcome OutcomeOf(const Rows& row) {
  EditOutcome outcome;
  row.Parse(0, outcome.ack);
  row.Parse(1, outcome.changes);
  std::istringstream planets(row.Text(2));
  for (std::string planet; std::getline(planets, planet);)
    outcome.resurfaced.planets.push_back(planet);
  outcome.resurfaced.all = row.Integer(3) != 0;
  outcome.time_ms = row.Integer(4);
  return outcome;
}

class PostgresStore final : public SqlReader<EditStore> {
 public:
  PostgresStore(const std::string& url, std::unique_ptr<PostgresConnection> writer)
      : SqlReader(Readers(url, kNodePatience)), url_(url), writer_(std::move(writer)) {
    SqlReader::Inspect([&](Sql& db) { heard_ = tables::HeadMark(db); });
  }

  std::unique_ptr<EditTransaction> Begin() override {
    return Reconnecting([&] {
      auto transaction = std::make_unique<Transaction>(*this);
      transaction->Start();
      return transaction;
    });
  }

  bool IsShared() const override { return true; }

  std::vector<EditOutcome> TakeOthersBatches() override {
    if (locked_head_) return ReadOutcomes(*locked_head_);
    return Reconnecting([&] { return ReadOutcomes(CheckedHead()); });
  }

  std::shared_ptr<void> Listen(std::function<void()> wake) override {
    return std::make_shared<PostgresListener>(url_, node_, std::move(wake));
  }

 private:
  // The lock on the counter's row puts all nodes' transactions in one order, which is that of their
  // sequence numbers. So a reader never sees an edit before it can see all the earlier ones.
  class Transaction final : public EditTransaction {
   public:
    explicit Transaction(PostgresStore& store) : EditTransaction(*store.writer_), store_(store) {}
    ~Transaction() override { store_.locked_head_.reset(); }

    void Start() {
      db().Execute("BEGIN");
      // A node that hangs loses the lock before the others give up waiting for it.
      db().Execute("SET LOCAL idle_in_transaction_session_timeout = '30s'");
      db().Execute("SELECT head FROM counter FOR UPDATE");
      head_ = first_head_ = store_.CheckedHead();
      store_.locked_head_ = head_;
    }

   private:
    void MakeDurable() override {
      if (head_ != first_head_) {
        db().Execute("UPDATE counter SET head = ?", head_);
        db().Execute(fmt::format("NOTIFY farfield, '{}'", store_.node_));
        if (store_.commits_++ % kTrimEvery == 0) DropOldOutcomes();
      }
      store_.writer_->Commit();
      // Had the commit failed and yet been stored, its batches would come as another node's.
      if (store_.heard_.sequence == first_head_ && head_ != first_head_)
        store_.heard_ = {head_, time_ms_};
    }

    void Tell(const EditOutcome& outcome) override {
      time_ms_ = outcome.time_ms;
      db().Execute("INSERT INTO news VALUES (?, ?, ?, ?, ?, ?)", outcome.ack.first_sequence(),
                   outcome.time_ms, outcome.ack, outcome.changes,
                   fmt::format("{}", fmt::join(outcome.resurfaced.planets, "\n")),
                   outcome.resurfaced.all);
    }

    void DropOldOutcomes() {
      db().Execute(
          "DELETE FROM news WHERE sequence < ? AND sequence < "
          "  (SELECT sequence FROM news WHERE time_ms >= ? ORDER BY sequence LIMIT 1)",
          static_cast<int64_t>(head_) - kKeptEdits, NowMs() - kKeptMs);
    }

    PostgresStore& store_;
    uint64_t first_head_ = 0;
    int64_t time_ms_ = 0;
  };

  // Only for a step that stores nothing.
  template <typename Step>
  std::invoke_result_t<Step> Reconnecting(const Step& step) {
    if (!halted_by_.empty()) throw Error(ErrorCode::kStorage, "{}", halted_by_);
    try {
      return step();
    } catch (const Error&) {
      if (!halted_by_.empty() || !writer_->Reconnect()) throw;
      reconnected_ = true;
      return step();
    }
  }

  // What this node has told its clients can no longer be brought up to date.
  [[noreturn]] void Halt(std::string_view cause) {
    halted_by_ = fmt::format("{} {}", writer_->name(), cause);
    throw Error(ErrorCode::kStorage, "{}", halted_by_);
  }

  uint64_t CheckedHead() {
    const auto row = writer_->Query("SELECT head, epoch, format FROM counter, history");
    if (!row->Next()) throw writer_->Damaged("its counter is missing");
    if (row->Integer(2) > kStoreFormat)
      Halt("has been moved to a newer format; replace this node with a newer Farfield");
    if (row->Bytes(1) != World().history_epoch)
      Halt("has been restored or given a new epoch; restart this node");
    const auto head = static_cast<uint64_t>(row->Integer(0));
    if (head < heard_.sequence ||
        (reconnected_ && !tables::IsOwnMark(*writer_, heard_).value_or(true)))
      Halt(fmt::format("has gone back to before edit {}; restart this node", heard_.sequence));
    reconnected_ = false;
    return head;
  }

  std::vector<EditOutcome> ReadOutcomes(uint64_t head) {
    std::vector<EditOutcome> outcomes;
    if (heard_.sequence >= head) return outcomes;
    const auto rows = writer_->Query(
        "SELECT ack, changes, pinned, revised, time_ms FROM news WHERE sequence > ? "
        "ORDER BY sequence LIMIT ?",
        heard_.sequence, kBatchesAtOnce);
    while (rows->Next()) outcomes.push_back(OutcomeOf(*rows));
    if (outcomes.empty() || outcomes.front().ack.first_sequence() != heard_.sequence + 1)
      Halt("has moved on for too long without this node; restart it");
    heard_ = MarkOf(outcomes.back());
    return outcomes;
  }

  const std::string url_;
  // Tells this node's notifications from the others'.
  const std::string node_ = RandomHex(8);
  std::unique_ptr<PostgresConnection> writer_;
  // The last edit that this node has stored, or given as another's.
  HistoryMark heard_;
  // The database may be another now, with as many edits of its own.
  bool reconnected_ = false;
  // While a transaction is open: the head at its start.
  std::optional<uint64_t> locked_head_;
  uint64_t commits_ = 0;
  std::string halted_by_;
};

}  // namespace

std::unique_ptr<EditStore> OpenWorldDatabase(const std::string& url,
                                             const std::function<WorldRecord()>& create) {
  auto db = std::make_unique<PostgresConnection>(url, kNodePatience);
  BeginSetUp(*db);
  if (!HasWorld(*db)) {
    const WorldRecord world = create();
    CreateSchema(*db, [&](Sql& to, std::string_view home) { CreateTables(to, world, home); });
  }
  Vet(*db);
  UpgradeTables(*db);
  if (const std::string home = HomeOf(*db); tables::IsCopy(*db, home))
    tables::StartHistory(*db, home);
  db->Commit();
  return std::make_unique<PostgresStore>(url, std::move(db));
}

std::unique_ptr<EditReader> ReadWorldDatabase(const std::string& url) {
  return std::make_unique<SqlReader<EditReader>>(Readers(url, std::nullopt));
}

void CopyToDatabase(const EditReader& world, const std::string& url, const DatabaseCopy& how) {
  PostgresConnection db(url);
  BeginSetUp(db);
  if (HasWorld(db)) {
    if (!how.replace) throw Error(ErrorCode::kConflict, "{} holds a world already", db.name());
    // Nodes that still run must store nothing more in it.
    db.Execute("SELECT head FROM counter FOR UPDATE");
    tables::StartHistory(db, "");
    SetAside(db);
  }
  CreateSchema(db, [&](Sql& to, std::string_view home) {
    world.Inspect([&](Sql& from) { CopyTables(from, to, home); });
    if (how.identity) GiveIdentity(to, *how.identity);
    if (!how.keep_history) tables::StartHistory(to, home);
  });
  db.Commit();
}

}  // namespace farfield
