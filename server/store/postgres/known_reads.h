#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/node_hash_map.h>

#include <memory>

#include "store/sql.h"

struct pg_result;

namespace farfield {

// The answers that one transaction has had, for as long as its own writes leave them true. It takes
// every word of a query for a table that it reads, and so can only err towards asking again.
class KnownReads {
 public:
  using Answer = std::shared_ptr<pg_result>;
  struct Query {
    std::string_view sql;
    std::span<const SqlValue> values;
    std::optional<uint64_t> subject;
  };

  // Equal only for the same query.
  static std::string KeyOf(const Query& query);
  // Null unless it is known.
  Answer Find(const std::string& key, const Query& query);
  void Keep(const std::string& key, Answer answer);
  // For any statement but a SELECT.
  void NoteWrite(std::string_view sql, std::optional<uint64_t> subject);

 private:
  // When it was last written: at all, with no subject, and with each.
  struct Writes {
    uint64_t any = 0;
    uint64_t unnamed = 0;
    absl::flat_hash_map<uint64_t, uint64_t> by_subject;
  };

  const std::vector<Writes*>& WordsOf(std::string_view sql);

  // It counts writes.
  uint64_t now_ = 0;
  absl::node_hash_map<std::string, Writes> by_word_;
  absl::flat_hash_map<std::string, std::vector<Writes*>> words_;
  absl::flat_hash_map<std::string, std::pair<Answer, uint64_t>> answers_;
};

}  // namespace farfield
