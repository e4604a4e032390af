// Durable edits a second against a bare SQLite loop, start-up with a long log, and bytes on disk.
// The worlds are made in TMPDIR, which should be on the disk in question, and take minutes to fill.

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <benchmark/benchmark.h>

#include <future>
#include <random>

#include "core/now.h"
#include "edits/apply.h"
#include "edits/committer.h"
#include "edits/plan.h"
#include "store/postgres/postgres_connection.h"
#include "store/postgres/postgres_store.h"
#include "store/sqlite/sqlite_store.h"
#include "tests/bench/ratios.h"
#include "tests/edits/submit.h"
#include "wire/convert.h"
#include "world/world.h"

namespace farfield {
namespace {

namespace fs = std::filesystem;

constexpr int kClients = 100;
constexpr int kLoggedEdits = 1'000'000;
constexpr int kTimedEdits = 20'000;

enum class Kind { kTile, kStar, kAdd };
// As the client libraries make them, a random prefix and a counter; or wholly random.
enum class Ids { kCounted, kRandom };

class Site {
 public:
  // In a database, if it is given one.
  explicit Site(std::string url = "") : url_(std::move(url)) { Open(); }
  ~Site() {
    Close();
    fs::remove_all(dir_);
  }

  void Open() {
    const auto create = [] {
      return NewWorldRecord({.file = FARFIELD_SOURCE_DIR "/worlds/uniform.toml"});
    };
    store = url_.empty() ? OpenWorldFolder(dir_, create) : OpenWorldDatabase(url_, create);
    world.emplace(store, SettingsRequest());
  }
  void Close() {
    world.reset();
    store.reset();
  }
  fs::path file() const { return dir_ / "world.db"; }

  // One edit of a random tile among 1,024 x 1,024, or of a random star among about 100,000; or an
  // add to the spawn's star.
  v1::EditBatch Batch(Kind kind, Ids ids, int client) {
    v1::EditBatch batch;
    batch.set_edit_id(ids == Ids::kRandom ? fmt::format("{:016x}{:016x}", random_(), ++count_)
                                          : fmt::format("{:016x}{:06x}", client, ++count_));
    v1::Edit& edit = *batch.add_edits();
    if (kind == Kind::kStar) {
      if (stars_.empty()) ListStars();
      edit.set_target(stars_[random_() % stars_.size()]);
      edit.mutable_rename()->set_name(fmt::format("Haven {:x}", random_() >> 32));
    } else if (kind == Kind::kAdd) {
      edit.set_target(world->info().spawn().star());
      edit.mutable_add()->set_key("ore");
      edit.mutable_add()->set_delta(1);
    } else {
      edit.set_target(world->info().spawn().planet());
      edit.mutable_set_tiles()->set_x(static_cast<int>(random_() % 1024));
      edit.mutable_set_tiles()->set_y(static_cast<int>(random_() % 1024));
      edit.mutable_set_tiles()->set_cover("road");
    }
    return batch;
  }

  // Each client is a player with a limit, who sends its next batch when the last is acknowledged.
  // Gives the number of commits.
  int Play(Kind kind, Ids ids, int edits, int clients = kClients) {
    SyncCounter commits;
    int sent = clients;
    int answered = 0;
    std::promise<void> done;
    std::function<void(int, v1::EditBatch)> send;
    Committer committer(*store, &commits);
    send = [&](int client, v1::EditBatch batch) {
      auto proposal =
          std::make_shared<Proposal>(world->generated(), Player(client), std::move(batch));
      SubmitTo(committer, std::move(proposal), [&, client](const EditOutcome& outcome) {
        if (outcome.error) {
          fmt::print(stderr, "an edit was refused: {}\n", outcome.error->message());
          std::abort();
        }
        if (sent++ < edits) send(client, Batch(kind, ids, client));
        if (++answered == edits) done.set_value();
      });
    };
    std::vector<v1::EditBatch> first(clients);
    for (int client = 0; client < clients; ++client) first[client] = Batch(kind, ids, client);
    for (int client = 0; client < clients; ++client) send(client, std::move(first[client]));
    done.get_future().wait();
    return commits.syncs;
  }

  static Actor Player(int client) {
    return {.player = fmt::format("player {}", client % kClients), .max_stored_bytes = 1 << 30};
  }

  std::shared_ptr<EditStore> store;
  std::optional<World> world;

 private:
  void ListStars() {
    StarBatch batch;
    world->generator().stars().Generate(Box::Around({}, 153), {}, batch);
    for (size_t row = 0; row < batch.count; ++row)
      stars_.push_back(world->generated().Describe(batch[row]).id());
  }

  const std::string url_;
  const fs::path dir_ = fs::temp_directory_path() / ("farfield-bench-" + RandomId());
  std::mt19937_64 random_{1};
  uint64_t count_ = 0;
  std::vector<std::string> stars_;
};

// Its log starts with a million batches, half on tiles and half on stars, under random edit ids.
Site& BusySite() {
  static Site site;
  if (site.store->Head() == 0) {
    for (const Kind kind : {Kind::kTile, Kind::kStar})
      site.Play(kind, Ids::kRandom, kLoggedEdits / 2, 10 * kClients);
  }
  return site;
}

void DurableEdits(benchmark::State& state, Kind kind, Ids ids) {
  Site& site = BusySite();
  int commits = 0;
  for (auto _ : state) commits = site.Play(kind, ids, kTimedEdits);
  state.SetItemsProcessed(kTimedEdits);
  state.counters["in_commit"] = static_cast<double>(kTimedEdits) / commits;
}

// Passes everything on, and notes the writes.
class Recorder final : public Sql {
 public:
  struct Write {
    std::string sql;
    std::vector<SqlValue> values;
  };

  explicit Recorder(Sql& db) : db_(db) {}

  SqlDialect dialect() const override { return db_.dialect(); }
  const std::string& name() const override { return db_.name(); }
  std::unique_ptr<Rows> QueryWith(std::string_view sql, std::span<const SqlValue> values) override {
    return db_.QueryWith(sql, values);
  }
  void ExecuteWith(std::string_view sql, std::span<const SqlValue> values) override {
    writes.push_back({std::string(sql), {values.begin(), values.end()}});
    db_.ExecuteWith(sql, values);
  }
  void BeginSnapshot() override { db_.BeginSnapshot(); }
  void Rollback() noexcept override { db_.Rollback(); }

  std::vector<Write> writes;

 private:
  Sql& db_;
};

// The writes that the next edits would make, with a commit after each client has had one.
std::vector<Recorder::Write> NextWrites(Site& site, Kind kind, Ids ids) {
  const std::unique_ptr<EditTransaction> never_committed = site.store->Begin();
  Recorder recorder(never_committed->db());
  for (int n = 0; n < kTimedEdits; ++n) {
    const Actor actor = Site::Player(n);
    const LoggedBatch logged{never_committed->Head() + 1 + n, actor.player, NowMs(),
                             site.Batch(kind, ids, n % kClients)};
    if (n % kClients == 0)
      recorder.writes.push_back(
          {recorder.dialect() == SqlDialect::kSqlite ? "BEGIN IMMEDIATE" : "BEGIN"});
    Effort effort;
    tables::Append(recorder, logged,
                   PlanBatch(site.world->generated(), recorder, actor, logged, effort).writes);
    if (n % kClients == kClients - 1) recorder.writes.push_back({"COMMIT"});
  }
  return std::move(recorder.writes);
}

// The same rows into the same file, with nothing read, checked, generated or encoded.
void BareSqlite(benchmark::State& state, Kind kind, Ids ids) {
  Site& site = BusySite();
  const std::vector<Recorder::Write> writes = NextWrites(site, kind, ids);
  site.Close();
  {
    SQLite::Database db(site.file(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX);
    db.exec(
        "PRAGMA synchronous = FULL; PRAGMA cache_size = -65536; PRAGMA temp_store = MEMORY;"
        "PRAGMA wal_autocheckpoint = 12288");
    std::map<std::string, SQLite::Statement> prepared;
    std::vector<SQLite::Statement*> statements;
    statements.reserve(writes.size());
    for (const Recorder::Write& write : writes)
      statements.push_back(&prepared.try_emplace(write.sql, db, write.sql).first->second);
    for (auto _ : state) {
      for (size_t n = 0; n < writes.size(); ++n) {
        SQLite::Statement& statement = *statements[n];
        int index = 0;
        for (const SqlValue& value : writes[n].values) {
          ++index;
          if (value.null) {
            statement.bind(index);
          } else if (value.type == SqlType::kInteger) {
            statement.bind(index, value.integer);
          } else if (value.type == SqlType::kText) {
            statement.bindNoCopy(index, value.bytes);
          } else {
            statement.bindNoCopy(index, value.bytes.data(), static_cast<int>(value.bytes.size()));
          }
        }
        statement.exec();
        statement.reset();
      }
    }
  }
  site.Open();
  state.SetItemsProcessed(kTimedEdits);
}

// The same into the database that FARFIELD_BENCH_DATABASE names. It waits for each statement, as a
// plain loop does, or else only for each commit.
void BarePostgres(benchmark::State& state, bool pipelined) {
  const char* url = std::getenv("FARFIELD_BENCH_DATABASE");
  if (!url) return state.SkipWithError("scripts/benchmark postgres runs this");
  Site site(url);
  site.Play(Kind::kTile, Ids::kCounted, kClients);
  const std::vector<Recorder::Write> writes = NextWrites(site, Kind::kTile, Ids::kCounted);
  PostgresConnection db(url);
  db.Query("VACUUM");
  for (auto _ : state) {
    for (const auto& [sql, values] : writes)
      pipelined&& sql != "COMMIT" ? db.ExecuteWith(sql, values) : void(db.QueryWith(sql, values));
  }
  state.SetItemsProcessed(kTimedEdits);
}

// The CPU column is for all threads, so it shows the cost apart from waiting for the disk.
void OnceByTheClock(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(1)->UseRealTime()->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
}

#define EDITS_BENCHMARKS(name, kind, ids)                                  \
  BENCHMARK_CAPTURE(DurableEdits, name, kind, ids)->Apply(OnceByTheClock); \
  BENCHMARK_CAPTURE(BareSqlite, name, kind, ids)->Apply(OnceByTheClock)
EDITS_BENCHMARKS(tiles, Kind::kTile, Ids::kCounted);
EDITS_BENCHMARKS(tiles_random_ids, Kind::kTile, Ids::kRandom);
EDITS_BENCHMARKS(stars, Kind::kStar, Ids::kCounted);
EDITS_BENCHMARKS(contended_add, Kind::kAdd, Ids::kCounted);

BENCHMARK_CAPTURE(BarePostgres, plain, false)->Apply(OnceByTheClock);
BENCHMARK_CAPTURE(BarePostgres, pipelined, true)->Apply(OnceByTheClock);

// Each of its edits is to a tile of its own.
Site& LongSite() {
  constexpr int kRow = 4000;
  constexpr int kRows = 2500;
  static Site site;
  if (!site.store) return site;
  for (int y = 0; y < kRows; ++y) {
    v1::EditBatch batch = site.Batch(Kind::kTile, Ids::kCounted, 0);
    batch.mutable_edits(0)->mutable_set_tiles()->set_y(y);
    while (batch.edits_size() < kRow) *batch.add_edits() = batch.edits(0);
    for (int x = 0; x < kRow; ++x) batch.mutable_edits(x)->mutable_set_tiles()->set_x(x);
    const std::unique_ptr<EditTransaction> transaction = site.store->Begin();
    const EditOutcome outcome = ApplyBatch(site.world->generated(), *transaction, Actor::Admin(""),
                                           std::move(batch), NowMs());
    if (outcome.error) throw FromProto(*outcome.error);
    transaction->Commit();
  }
  return site;
}

Site& EmptySite() {
  static Site site;
  return site;
}

// All that a server does with its folder before it listens.
void StartUp(benchmark::State& state, Site& (*make)()) {
  Site& site = make();
  site.Close();
  for (auto _ : state) {
    site.Open();
    state.counters["edits"] = static_cast<double>(site.world->head());
    state.PauseTiming();
    site.Close();
    state.ResumeTiming();
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(StartUp, empty, EmptySite)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(StartUp, ten_million, LongSite)->UseRealTime()->Unit(benchmark::kMillisecond);

// The growth of world.db, for batches of one edit each.
void TileEditOnDisk(benchmark::State& state) {
  constexpr int kEdits = 100'000;
  Site site;
  site.Close();
  const uintmax_t before = fs::file_size(site.file());
  site.Open();
  for (auto _ : state) site.Play(Kind::kTile, Ids::kCounted, kEdits);
  site.Close();
  state.counters["bytes_each"] = static_cast<double>(fs::file_size(site.file()) - before) / kEdits;
}
BENCHMARK(TileEditOnDisk)->Apply(OnceByTheClock);

const bool kRatios = ReportRatio("DurableEdits/tiles", "BareSqlite/tiles") &&
                     ReportRatio("DurableEdits/tiles_random_ids", "BareSqlite/tiles_random_ids") &&
                     ReportRatio("DurableEdits/stars", "BareSqlite/stars") &&
                     ReportRatio("DurableEdits/contended_add", "BareSqlite/contended_add") &&
                     ReportRatio("StartUp/empty", "StartUp/ten_million");

}  // namespace
}  // namespace farfield
