#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <string>

#include "store/postgres/known_reads.h"

struct pg_conn;

namespace farfield {

// Statements that give no rows are sent without waiting, so a batch's writes cost no round trip.
class PostgresConnection final : public Sql {
 public:
  using Patience = std::optional<std::chrono::seconds>;

  // Throws kInvalidArgument if `url` is not a PostgreSQL URL, and kStorage if it cannot connect.
  // No message quotes the URL.
  // A statement that gets no answer within `patience` fails.
  explicit PostgresConnection(std::string url, Patience patience = std::nullopt);

  // Readable when a notification may have come.
  int socket() const;
  // The payloads of those that have.
  std::vector<std::string> TakeNotifications();
  // Throws unless the transaction was committed.
  void Commit();

  SqlDialect dialect() const override { return SqlDialect::kPostgres; }
  const std::string& name() const override { return name_; }
  std::unique_ptr<Rows> QueryWith(std::string_view sql, std::span<const SqlValue> values) override;
  void ExecuteWith(std::string_view sql, std::span<const SqlValue> values) override;
  void Expect(std::span<const SqlRead* const> reads) override;
  void BeginSnapshot() override { Execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"); }
  bool BeginSkim() override;
  void Rollback() noexcept override;
  bool Reconnect() override;

 private:
  class Cursor;
  using Result = std::unique_ptr<pg_result, void (*)(pg_result*)>;

  void Connect();
  void Send(std::string_view sql, std::span<const SqlValue> values);
  // Waits for all that was sent, and gives the last result. Those with rows also go to `answers`.
  KnownReads::Answer Await(std::vector<KnownReads::Answer>* answers = nullptr);
  Result NextResult();
  // Any failure ends the connection, and with it the transaction, so that no half-read pipeline or
  // half-prepared statement is ever used again.
  [[noreturn]] void Fail(std::string_view cause);

  const std::string url_;
  const std::string name_;
  const Patience patience_;
  // Null once it is lost.
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
  // The name under which each statement is prepared.
  std::map<std::string, std::string, std::less<>> prepared_;
  int unanswered_ = 0;
  // From the first Expect to the end of its transaction.
  std::optional<KnownReads> known_;
  // What the last skim asked, since the next mostly asks the same.
  std::vector<SqlRead> skimmed_;
  bool skimming_ = false;
};

}  // namespace farfield
