#include "store/postgres/known_reads.h"

#include <absl/strings/str_split.h>

#include <algorithm>

namespace farfield {
namespace {

constexpr size_t kMostAnswers = 512;

std::vector<std::string> Words(std::string_view sql) {
  return absl::StrSplit(absl::string_view(sql.data(), sql.size()),
                        absl::ByAnyChar(" \n(),.=<>?+-&*;"), absl::SkipEmpty());
}

}  // namespace

std::string KnownReads::KeyOf(const Query& query) {
  std::string key(query.sql);
  for (const SqlValue& value : query.values) {
    const std::array<int64_t, 3> head{value.null ? -1 : static_cast<int>(value.type), value.integer,
                                      std::ssize(value.bytes)};
    key.append(1, '\0')
        .append(reinterpret_cast<const char*>(head.data()), sizeof head)
        .append(value.bytes);
  }
  return key;
}

const std::vector<KnownReads::Writes*>& KnownReads::WordsOf(std::string_view sql) {
  if (const auto known = words_.find(absl::string_view(sql.data(), sql.size()));
      known != words_.end())
    return known->second;
  std::vector<Writes*>& words = words_[std::string(sql)];
  for (const std::string& word : Words(sql)) words.push_back(&by_word_[word]);
  return words;
}

KnownReads::Answer KnownReads::Find(const std::string& key, const Query& query) {
  const auto found = answers_.find(key);
  if (found == answers_.end()) return nullptr;
  const auto outdates = [&, read_at = found->second.second](const Writes* writes) {
    if (writes->any <= read_at) return false;
    if (!query.subject || writes->unnamed > read_at) return true;
    const auto same = writes->by_subject.find(*query.subject);
    return same != writes->by_subject.end() && same->second > read_at;
  };
  return std::ranges::any_of(WordsOf(query.sql), outdates) ? nullptr : found->second.first;
}

void KnownReads::Keep(const std::string& key, Answer answer) {
  if (answers_.size() >= kMostAnswers) answers_.clear();
  answers_[key] = {std::move(answer), now_};
}

void KnownReads::NoteWrite(std::string_view sql, std::optional<uint64_t> subject) {
  const bool updates = sql.starts_with("UPDATE ");
  if (!updates && !sql.starts_with("INSERT INTO ") && !sql.starts_with("DELETE FROM "))
    return answers_.clear();
  Writes& table = *WordsOf(sql).at(updates ? 1 : 2);
  table.any = ++now_;
  (subject ? table.by_subject[*subject] : table.unnamed) = now_;
}

}  // namespace farfield
