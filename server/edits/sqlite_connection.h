#pragma once

#include <SQLiteCpp/Column.h>
#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <google/protobuf/message_lite.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/error.h"
#include "wire/chunk_key.h"

namespace farfield {

// One run of a cached statement. Its connection sees no later commit until this is destroyed.
class Rows {
 public:
  // Text is bound as text, a message as a blob, and a ChunkKey as its tier, x, y and z.
  template <typename... Values>
  explicit Rows(SQLite::Statement& statement, const Values&... values) : statement_(statement) {
    (Bind(values), ...);
  }
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;
  ~Rows() { statement_.tryReset(); }

  bool Next() { return statement_.executeStep(); }

  bool IsNull(int column) const { return statement_.isColumnNull(column); }
  int64_t Integer(int column) const { return statement_.getColumn(column).getInt64(); }
  std::string Text(int column) const { return statement_.getColumn(column).getString(); }
  // Bytes that are not such a message count as SQLITE_CORRUPT.
  void Parse(int column, google::protobuf::MessageLite& message) const;

 private:
  void Bind(int64_t value);
  void Bind(std::string_view text);
  void Bind(const google::protobuf::MessageLite& message);
  void Bind(const ChunkKey& key);

  SQLite::Statement& statement_;
  int bound_ = 0;
};

// A connection for one thread at a time. Everything here throws SQLite::Exception.
class SqliteConnection {
 public:
  // `parameters` are those of an SQLite URI, such as "mode=ro".
  SqliteConnection(const std::filesystem::path& file, std::string_view parameters);

  const std::filesystem::path& file() const { return file_; }
  SQLite::Database& database() { return database_; }

  // `sql` must be a literal, since its address is the key to its prepared statement.
  template <typename... Values>
  Rows Query(const char* sql, const Values&... values) {
    return Rows(statements_.try_emplace(sql, database_, sql).first->second, values...);
  }

  template <typename... Values>
  void Execute(const char* sql, const Values&... values) {
    Query(sql, values...).Next();
  }

 private:
  std::filesystem::path file_;
  SQLite::Database database_;
  std::unordered_map<const char*, SQLite::Statement> statements_;
};

// The kStorage error for a failure to `verb` a database, such as "read".
Error StorageError(std::string_view verb, const std::filesystem::path& file,
                   const SQLite::Exception& error);

}  // namespace farfield
