#pragma once

// The little that the tables need of a database, so that one text of SQL serves SQLite and
// PostgreSQL alike. Everything here throws kStorage.

#include <google/protobuf/message_lite.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/error.h"
#include "core/hash.h"
#include "wire/chunk_key.h"

namespace farfield {

enum class SqlDialect { kSqlite, kPostgres };

// Text is compared and sorted by its bytes.
enum class SqlType { kInteger, kText, kBlob };

struct SqlValue {
  SqlType type = SqlType::kInteger;
  bool null = false;
  int64_t integer = 0;
  std::string bytes;

  bool operator==(const SqlValue&) const = default;
};

inline SqlValue Blob(std::string bytes) {
  return {.type = SqlType::kBlob, .bytes = std::move(bytes)};
}

// Equal for equal messages, whatever the order in which their maps were filled.
std::string StableBytes(const google::protobuf::MessageLite& message);

// A query that was made once, and is likely to be made again.
struct SqlRead {
  std::string sql;
  std::vector<SqlValue> values;
  std::optional<uint64_t> subject;
};

class Sql;

// The result of a query. Destroy it before its connection, and before the same query runs again.
class Rows {
 public:
  explicit Rows(const Sql& db) : db_(db) {}
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;
  virtual ~Rows() = default;

  virtual bool Next() = 0;
  virtual bool IsNull(int column) const = 0;
  // NULL reads as 0, or as no bytes. The view lasts until Next.
  virtual int64_t Integer(int column) const = 0;
  virtual std::string_view Bytes(int column) const = 0;

  std::string Text(int column) const { return std::string(Bytes(column)); }
  void Parse(int column, google::protobuf::MessageLite& message) const;

 private:
  const Sql& db_;
};

// A connection, for one thread at a time. Each "?" in a statement takes a value, and a ChunkKey
// counts as its tier, x, y and z. Statements are prepared once and kept.
class Sql {
 public:
  Sql() = default;
  Sql(const Sql&) = delete;
  Sql& operator=(const Sql&) = delete;
  virtual ~Sql() = default;

  virtual SqlDialect dialect() const = 0;
  // For messages. It never holds a password.
  virtual const std::string& name() const = 0;
  Error Damaged(std::string_view how) const;

  virtual std::unique_ptr<Rows> QueryWith(std::string_view sql,
                                          std::span<const SqlValue> values) = 0;
  // Only inside a transaction. It need not wait, so its failure may show in a later call.
  virtual void ExecuteWith(std::string_view sql, std::span<const SqlValue> values) = 0;

  template <typename... Values>
  std::unique_ptr<Rows> Query(std::string_view sql, const Values&... values) {
    Pack(values...);
    if (noted_ && noted_->size() < kMostNoted)
      noted_->push_back({std::string(sql), packed_, subject_});
    return QueryWith(sql, packed_);
  }
  template <typename... Values>
  void Execute(std::string_view sql, const Values&... values) {
    ExecuteWith(sql, Pack(values...));
  }
  // The first column of the first row, unless there is none or it is NULL.
  template <typename... Values>
  std::optional<int64_t> Number(std::string_view sql, const Values&... values) {
    const std::unique_ptr<Rows> row = Query(sql, values...);
    if (!row->Next() || row->IsNull(0)) return std::nullopt;
    return row->Integer(0);
  }

  // Says that in every table that it names, the next statement reads or writes only rows that
  // belong to this. Two that give different subjects then cannot affect each other, so all the
  // statements of a table that give one must mean the same by it. It is always safe to give none.
  Sql& About(std::string_view name) { return About(static_cast<int64_t>(Hash(0, name))); }
  Sql& About(const ChunkKey& key) { return About(static_cast<int64_t>(ChunkKeyHash()(key))); }
  Sql& About(int64_t number) {
    if (remote()) subject_ = number;
    return *this;
  }
  // Says that the next query mostly finds nothing, which is then what a skim takes it to.
  Sql& MostlyEmpty() {
    mostly_empty_ = true;
    return *this;
  }
  // Until this is called with null, the first few queries are added to `reads`, if Expect can use
  // them.
  void NoteReads(std::vector<SqlRead>* reads) { noted_ = remote() ? reads : nullptr; }
  // In a snapshot, or a transaction that nobody else can write beside: asks all of these at once.
  // Until its end, a query is answered from memory if nothing that it reads has been written since.
  virtual void Expect(std::span<const SqlRead* const> /*reads*/) {}

  // Starts a transaction that only reads, and sees one moment.
  virtual void BeginSnapshot() = 0;
  // The same, except that it guesses the answers to queries that are MostlyEmpty. Returns false,
  // and does nothing, where exact ones cost no more.
  virtual bool BeginSkim() { return false; }
  // Ends the transaction, if there is one, and keeps nothing of it.
  virtual void Rollback() noexcept = 0;
  // Connects again if the connection was lost, and says whether it was.
  virtual bool Reconnect() { return false; }

 protected:
  std::optional<uint64_t> TakeSubject() { return std::exchange(subject_, std::nullopt); }
  bool TakeMostlyEmpty() { return std::exchange(mostly_empty_, false); }

 private:
  static constexpr size_t kMostNoted = 32;

  bool remote() const { return dialect() == SqlDialect::kPostgres; }
  template <typename... Values>
  std::span<const SqlValue> Pack(const Values&... values) {
    packed_.clear();
    (Add(values), ...);
    return packed_;
  }
  void Add(const SqlValue& value);
  void Add(int64_t value);
  void Add(std::string_view text);
  void Add(const google::protobuf::MessageLite& message);
  void Add(const ChunkKey& key);

  std::vector<SqlValue> packed_;
  std::optional<uint64_t> subject_;
  bool mostly_empty_ = false;
  std::vector<SqlRead>* noted_ = nullptr;
};

class Snapshot {
 public:
  explicit Snapshot(Sql& db) : db_(db) { db_.BeginSnapshot(); }
  ~Snapshot() { db_.Rollback(); }
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;

 private:
  Sql& db_;
};

}  // namespace farfield
