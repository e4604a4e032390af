#include "store/postgres/postgres_connection.h"

#include <endian.h>
#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <functional>

#include "core/meter.h"

namespace farfield {
namespace {

constexpr Oid kByteaOid = 17;
constexpr Oid kBigintOid = 20;
constexpr int kBinary = 1;
constexpr int kMaxUnanswered = 1024;
constexpr size_t kMostForeseen = 8;

// Every statement is meant to use an index, and its plan outlives the time when its table is small.
constexpr const char* kSession = R"(
  SET search_path = farfield;
  SET client_min_messages = error;
  SET default_transaction_isolation = 'read committed';
  SET plan_cache_mode = force_generic_plan;
  SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_sort = off;
  SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off;
  SET lock_timeout = '40s';
  SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off';
)";

// libpq's own account of a bad URL quotes it, password and all.
std::string NameOf(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  std::map<std::string, std::string> values;
  for (const PQconninfoOption* option = options.get(); option && option->keyword; ++option)
    values[option->keyword] = option->val ? option->val : "";
  const std::string place = values["host"] + (values["port"].empty() ? "" : ":" + values["port"]);
  // A "/" or an "@" in a password would make a part of it the host, the port or the database.
  if (!(url.starts_with("postgres://") || url.starts_with("postgresql://")) || !options ||
      (place + values["dbname"]).find('@') != std::string::npos ||
      values["port"].find_first_not_of("0123456789,") != std::string::npos) {
    throw Error(ErrorCode::kInvalidArgument,
                "the database's URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME, with "
                "any @, /, ? or % in the password written as %40, %2F, %3F or %25");
  }
  return fmt::format("the database {} at {}", Quoted(values["dbname"]), Quoted(place));
}

// Of the server's process that answers; empty if none does.
std::string ProcessOf(PGconn* connection, const char* query = "SELECT pg_backend_pid()") {
  const std::unique_ptr<PGresult, void (*)(PGresult*)> result(PQexec(connection, query), PQclear);
  return PQntuples(result.get()) == 1 ? PQgetvalue(result.get(), 0, 0) : "";
}

// A pooler gives a process id of its own making. If it hands sessions round, then a second client
// either gets the first one's process or leaves the first with another.
bool SharesSessions(PGconn* connection, const std::function<PGconn*()>& connect) {
  const std::string first = ProcessOf(connection);
  if (first.empty() || first == std::to_string(PQbackendPID(connection))) return false;
  const std::unique_ptr<PGconn, void (*)(PGconn*)> other(connect(), PQfinish);
  if (PQstatus(other.get()) != CONNECTION_OK) return false;
  // Statement mode refuses a transaction.
  const std::string second = ProcessOf(other.get(), "BEGIN; SELECT pg_backend_pid()");
  const bool kept = ProcessOf(connection) == first;
  ProcessOf(other.get(), "ROLLBACK");
  if (second.empty() || second == first || !kept) return true;
  // Two processes are idle now. Whichever a pooler prefers, one of two queries gets the other's.
  const std::string next = ProcessOf(connection);
  return next != first || ProcessOf(connection) != first;
}

bool IsSmall(const KnownReads::Answer& answer) {
  constexpr size_t kMostKeptBytes = size_t{8} << 10;
  return PQresultMemorySize(answer.get()) <= kMostKeptBytes;
}

// "?" becomes "$1", "$2" and so on.
std::string Numbered(std::string_view sql) {
  std::string text;
  int count = 0;
  for (const char c : sql) text += c == '?' ? fmt::format("${}", ++count) : std::string(1, c);
  return text;
}

}  // namespace

class PostgresConnection::Cursor final : public Rows {
 public:
  Cursor(const Sql& db, KnownReads::Answer result) : Rows(db), result_(std::move(result)) {}

  bool Next() override { return ++row_ < PQntuples(result_.get()); }
  bool IsNull(int column) const override { return PQgetisnull(result_.get(), row_, column) != 0; }
  // Big-endian. Only a bigint is ever negative.
  int64_t Integer(int column) const override {
    uint64_t value = 0;
    for (const unsigned char byte : Bytes(column)) value = value << 8 | byte;
    return static_cast<int64_t>(value);
  }
  std::string_view Bytes(int column) const override {
    return {PQgetvalue(result_.get(), row_, column),
            static_cast<size_t>(PQgetlength(result_.get(), row_, column))};
  }

 private:
  KnownReads::Answer result_;
  int row_ = -1;
};

PostgresConnection::PostgresConnection(std::string url, Patience patience)
    : url_(std::move(url)),
      name_(NameOf(url_)),
      patience_(patience),
      connection_(nullptr, PQfinish) {
  Connect();
}

void PostgresConnection::Connect() {
  prepared_.clear();
  unanswered_ = 0;
  // The URL comes last, so it may change the others.
  const char* const keywords[] = {"fallback_application_name",
                                  "connect_timeout",
                                  "keepalives_idle",
                                  "keepalives_interval",
                                  "tcp_user_timeout",
                                  "dbname",
                                  nullptr};
  const char* const values[] = {"farfield", "5", "5", "2", "15000", url_.c_str(), nullptr};
  connection_.reset(PQconnectdbParams(keywords, values, 1));
  if (PQstatus(connection_.get()) != CONNECTION_OK) Fail(PQerrorMessage(connection_.get()));
  if (SharesSessions(connection_.get(), [&] { return PQconnectdbParams(keywords, values, 1); })) {
    throw Error(ErrorCode::kUnsupported,
                "{} is behind a pooler in transaction or statement mode, where prepared statements "
                "and LISTEN do not work: use session mode, or connect directly",
                name_);
  }
  // Otherwise libpq prints the server's warnings, such as the one at its shutdown.
  PQsetNoticeProcessor(
      connection_.get(), [](void*, const char*) {}, nullptr);
  const Result result(PQexec(connection_.get(), kSession), PQclear);
  if (PQresultStatus(result.get()) != PGRES_TUPLES_OK ||
      PQenterPipelineMode(connection_.get()) == 0)
    Fail(PQerrorMessage(connection_.get()));
}

bool PostgresConnection::Reconnect() {
  if (connection_) return false;
  Connect();
  return true;
}

void PostgresConnection::Fail(std::string_view cause) {
  const std::string line(cause.substr(0, cause.find('\n')));
  connection_.reset();
  known_.reset();
  throw Error(ErrorCode::kStorage, "cannot use {}: {}", name_, line);
}

void PostgresConnection::Send(std::string_view sql, std::span<const SqlValue> values) {
  if (!connection_) Fail("the connection was lost");
  std::vector<uint64_t> integers(values.size());
  std::vector<const char*> bytes;
  std::vector<int> lengths;
  std::vector<Oid> types;
  for (const SqlValue& value : values) {
    const bool integer = value.type == SqlType::kInteger;
    uint64_t& big_endian = integers[bytes.size()] = htobe64(value.integer);
    const char* data = integer ? reinterpret_cast<const char*>(&big_endian) : value.bytes.data();
    bytes.push_back(value.null ? nullptr : data);
    lengths.push_back(static_cast<int>(integer ? sizeof big_endian : value.bytes.size()));
    types.push_back(integer ? kBigintOid : kByteaOid);
  }
  const int count = static_cast<int>(values.size());
  auto found = prepared_.find(sql);
  if (found == prepared_.end()) {
    found = prepared_.emplace(sql, std::to_string(prepared_.size())).first;
    if (PQsendPrepare(connection_.get(), found->second.c_str(), Numbered(sql).c_str(), count,
                      types.data()) == 0)
      Fail(PQerrorMessage(connection_.get()));
    ++unanswered_;
  }
  const std::vector<int> formats(values.size(), kBinary);
  if (PQsendQueryPrepared(connection_.get(), found->second.c_str(), count, bytes.data(),
                          lengths.data(), formats.data(), kBinary) == 0)
    Fail(PQerrorMessage(connection_.get()));
  ++unanswered_;
}

PostgresConnection::Result PostgresConnection::NextResult() {
  while (patience_ && PQisBusy(connection_.get()) != 0) {
    pollfd readable{.fd = socket(), .events = POLLIN};
    if (poll(&readable, 1, static_cast<int>(patience_->count() * 1000)) == 0)
      Fail(fmt::format("it has not answered for {} s", patience_->count()));
    if (PQconsumeInput(connection_.get()) == 0) Fail(PQerrorMessage(connection_.get()));
  }
  return {PQgetResult(connection_.get()), PQclear};
}

KnownReads::Answer PostgresConnection::Await(std::vector<KnownReads::Answer>* answers) {
  PGconn* connection = connection_.get();
  if (PQpipelineSync(connection) == 0) Fail(PQerrorMessage(connection));
  KnownReads::Answer last;
  for (; unanswered_ > 0; --unanswered_) {
    last = NextResult();
    const ExecStatusType status = PQresultStatus(last.get());
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
      const char* cause = PQresultErrorField(last.get(), PG_DIAG_MESSAGE_PRIMARY);
      Fail(cause ? cause : PQerrorMessage(connection));
    }
    if (answers && status == PGRES_TUPLES_OK) answers->push_back(last);
    // A null ends each statement's results.
    NextResult();
  }
  const Result sync = NextResult();
  if (PQresultStatus(sync.get()) != PGRES_PIPELINE_SYNC) Fail(PQerrorMessage(connection));
  return last;
}

std::unique_ptr<Rows> PostgresConnection::QueryWith(std::string_view sql,
                                                    std::span<const SqlValue> values) {
  const KnownReads::Query query{sql, values, TakeSubject()};
  // To libpq, no result has no rows.
  if (TakeMostlyEmpty() && skimming_) return std::make_unique<Cursor>(*this, nullptr);
  if (!sql.starts_with("SELECT ")) known_.reset();
  const std::string key = known_ ? KnownReads::KeyOf(query) : "";
  KnownReads::Answer answer = known_ ? known_->Find(key, query) : nullptr;
  if (!answer) {
    Send(sql, values);
    answer = Await();
    if (known_ && IsSmall(answer)) known_->Keep(key, answer);
  }
  if (skimming_ && skimmed_.size() < kMostForeseen && IsSmall(answer)) {
    const Unmetered kept;
    skimmed_.push_back({std::string(sql), {values.begin(), values.end()}, query.subject});
  }
  return std::make_unique<Cursor>(*this, std::move(answer));
}

bool PostgresConnection::BeginSkim() {
  const Unmetered kept;
  BeginSnapshot();
  const std::vector<SqlRead> last = std::exchange(skimmed_, {});
  std::vector<const SqlRead*> reads;
  reads.reserve(last.size());
  for (const SqlRead& read : last) reads.push_back(&read);
  Expect(reads);
  return skimming_ = true;
}

void PostgresConnection::Expect(std::span<const SqlRead* const> reads) {
  if (!known_) known_.emplace();
  std::vector<std::string> keys;
  for (const SqlRead* read : reads) {
    const KnownReads::Query query{read->sql, read->values, read->subject};
    std::string key = KnownReads::KeyOf(query);
    if (known_->Find(key, query) || std::ranges::count(keys, key) > 0) continue;
    Send(query.sql, query.values);
    keys.push_back(std::move(key));
  }
  if (keys.empty()) return;
  std::vector<KnownReads::Answer> answers;
  Await(&answers);
  for (size_t i = 0; i < keys.size(); ++i) {
    KnownReads::Answer& answer = answers.at(answers.size() - keys.size() + i);
    if (IsSmall(answer)) known_->Keep(keys[i], std::move(answer));
  }
}

void PostgresConnection::ExecuteWith(std::string_view sql, std::span<const SqlValue> values) {
  if (const std::optional<uint64_t> subject = TakeSubject(); known_)
    known_->NoteWrite(sql, subject);
  Send(sql, values);
  if (unanswered_ >= kMaxUnanswered) Await();
}

void PostgresConnection::Commit() {
  known_.reset();
  Send("COMMIT", {});
  // A transaction that has failed answers ROLLBACK, and no error.
  if (std::string_view(PQcmdStatus(Await().get())) != "COMMIT") Fail("the commit was undone");
}

void PostgresConnection::Rollback() noexcept {
  skimming_ = false;
  known_.reset();
  if (!connection_ || PQtransactionStatus(connection_.get()) == PQTRANS_IDLE) return;
  try {
    Query("ROLLBACK");
  } catch (const std::exception&) {
    connection_.reset();
  }
}

int PostgresConnection::socket() const { return PQsocket(connection_.get()); }

std::vector<std::string> PostgresConnection::TakeNotifications() {
  if (PQconsumeInput(connection_.get()) == 0) Fail(PQerrorMessage(connection_.get()));
  std::vector<std::string> payloads;
  while (PGnotify* notification = PQnotifies(connection_.get())) {
    payloads.emplace_back(notification->extra);
    PQfreemem(notification);
  }
  return payloads;
}

}  // namespace farfield
