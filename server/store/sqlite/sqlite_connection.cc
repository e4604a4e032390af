#include "store/sqlite/sqlite_connection.h"

#include <SQLiteCpp/Column.h>
#include <sqlite3.h>
#include <unistd.h>

namespace farfield {
namespace {

// In WAL mode the only waits are for another process: one that is opening or closing the database,
// or is in a step of a compaction.
constexpr int kBusyTimeoutMs = 10'000;

std::string Uri(const std::filesystem::path& file, std::string_view parameters) {
  std::string uri = "file://";
  for (const char c : std::filesystem::absolute(file).string()) {
    uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:X}", int{c}) : std::string(1, c);
  }
  return uri.append("?").append(parameters);
}

}  // namespace

template <typename Step>
std::invoke_result_t<Step> SqliteConnection::Guarded(const Step& step) const {
  try {
    return step();
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() == SQLITE_CORRUPT || error.getErrorCode() == SQLITE_NOTADB)
      throw Damaged(error.what());
    throw Error(ErrorCode::kStorage, "cannot {} {} as uid {}: {}", verb_, name_, geteuid(),
                error.what());
  }
}

// Its connection sees no later commit until it is destroyed.
class SqliteConnection::Cursor final : public Rows {
 public:
  Cursor(const SqliteConnection& connection, SQLite::Statement& statement)
      : Rows(connection), connection_(connection), statement_(statement) {}
  ~Cursor() override { statement_.tryReset(); }

  bool Next() override {
    return connection_.Guarded([&] { return statement_.executeStep(); });
  }
  bool IsNull(int column) const override { return statement_.isColumnNull(column); }
  int64_t Integer(int column) const override { return statement_.getColumn(column).getInt64(); }
  std::string_view Bytes(int column) const override {
    const SQLite::Column value = statement_.getColumn(column);
    const auto* bytes = static_cast<const char*>(value.getBlob());
    return {bytes, static_cast<size_t>(value.getBytes())};
  }

 private:
  const SqliteConnection& connection_;
  SQLite::Statement& statement_;
};

SqliteConnection::SqliteConnection(const std::filesystem::path& file, std::string_view parameters)
    : name_(Quoted(file.string())), verb_(parameters.starts_with("mode=ro") ? "read" : "write to") {
  // Counting its memory takes a lock, which all connections share, for each allocation.
  [[maybe_unused]] static const int kUncounted = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  Guarded([&] {
    database_.emplace(
        Uri(file, parameters),
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
        kBusyTimeoutMs);
  });
}

void SqliteConnection::RunScript(const std::string& sql) {
  Guarded([&] { database_->exec(sql); });
}

SQLite::Statement& SqliteConnection::Bound(std::string_view sql, std::span<const SqlValue> values) {
  return Guarded([&]() -> SQLite::Statement& {
    auto found = statements_.find(absl::string_view(sql.data(), sql.size()));
    if (found == statements_.end()) {
      // Prepared first: Abseil's maps do not survive a constructor that throws.
      SQLite::Statement prepared(*database_, std::string(sql));
      found = statements_.try_emplace(std::string(sql), std::move(prepared)).first;
    }
    SQLite::Statement& statement = found->second;
    int index = 0;
    for (const SqlValue& value : values) {
      ++index;
      if (value.null) {
        statement.bind(index);
      } else if (value.type == SqlType::kInteger) {
        statement.bind(index, value.integer);
      } else if (value.type == SqlType::kText) {
        statement.bind(index, value.bytes);
      } else {
        statement.bind(index, value.bytes.data(), static_cast<int>(value.bytes.size()));
      }
    }
    return statement;
  });
}

std::unique_ptr<Rows> SqliteConnection::QueryWith(std::string_view sql,
                                                  std::span<const SqlValue> values) {
  return std::make_unique<Cursor>(*this, Bound(sql, values));
}

void SqliteConnection::ExecuteWith(std::string_view sql, std::span<const SqlValue> values) {
  Cursor(*this, Bound(sql, values)).Next();
}

void SqliteConnection::Rollback() noexcept {
  // SQLite has already rolled back after some errors.
  if (sqlite3_get_autocommit(handle()) == 0) database_->tryExec("ROLLBACK");
}

}  // namespace farfield
