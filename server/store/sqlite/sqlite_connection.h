#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <absl/container/node_hash_map.h>

#include <filesystem>
#include <string>

#include "store/sql.h"

namespace farfield {

class SqliteConnection final : public Sql {
 public:
  // `parameters` are those of an SQLite URI, such as "mode=ro".
  SqliteConnection(const std::filesystem::path& file, std::string_view parameters);

  sqlite3* handle() const { return database_->getHandle(); }
  // Any number of statements, with no values.
  void RunScript(const std::string& sql);

  SqlDialect dialect() const override { return SqlDialect::kSqlite; }
  const std::string& name() const override { return name_; }
  std::unique_ptr<Rows> QueryWith(std::string_view sql, std::span<const SqlValue> values) override;
  void ExecuteWith(std::string_view sql, std::span<const SqlValue> values) override;
  void BeginSnapshot() override { Execute("BEGIN"); }
  void Rollback() noexcept override;

 private:
  class Cursor;

  // Turns SQLite's exceptions into kStorage.
  template <typename Step>
  std::invoke_result_t<Step> Guarded(const Step& step) const;
  SQLite::Statement& Bound(std::string_view sql, std::span<const SqlValue> values);

  std::string name_;
  // For messages: what the connection is for.
  std::string verb_;
  std::optional<SQLite::Database> database_;
  absl::node_hash_map<std::string, SQLite::Statement> statements_;
};

}  // namespace farfield
