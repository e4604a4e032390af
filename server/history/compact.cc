#include "history/compact.h"

#include <chrono>
#include <set>
#include <thread>

#include "store/schema.h"
#include "store/transaction.h"

namespace farfield {
namespace {

// Edits wait for each step.
constexpr int kStepEdits = 256;
constexpr int64_t kStepBytes = 1 << 20;

// Of all but a sender's newest, only enough is kept to refuse a resend.
void ShortenEditIds(Sql& db, int64_t sender) {
  const std::optional<int64_t> last = db.Number(
      "SELECT sequence FROM spent_ids WHERE sender = ? ORDER BY sequence DESC LIMIT 1 OFFSET ?",
      sender, kKeptEditIds);
  if (!last) return;
  std::vector<int64_t> hashes;
  for (const auto rows =
           db.Query("SELECT (SELECT name FROM authors WHERE author = sender), edit_id "
                    "FROM spent_ids WHERE sender = ? AND sequence <= ?",
                    sender, *last);
       rows->Next();) {
    hashes.push_back(tables::OldIdOf(rows->Bytes(0), rows->Bytes(1)));
  }
  for (const int64_t hash : hashes)
    db.Execute("INSERT INTO old_ids VALUES (?) ON CONFLICT DO NOTHING", hash);
  db.Execute("DELETE FROM spent_ids WHERE sender = ? AND sequence <= ?", sender, *last);
  db.Execute("DELETE FROM spent_sums WHERE sender = ? AND sequence <= ?", sender, *last);
}

void KeepEditIds(Sql& db, uint64_t last) {
  std::vector<std::pair<int64_t, int64_t>> batches;
  for (const auto rows =
           db.Query("SELECT sender, sequence FROM log WHERE sequence <= ? AND position = 0", last);
       rows->Next();) {
    batches.emplace_back(rows->Integer(0), rows->Integer(1));
  }
  std::set<int64_t> senders;
  for (const auto& [sender, sequence] : batches) {
    const v1::EditBatch batch = tables::ReadBatch(db, sequence).batch;
    db.Execute("INSERT INTO spent_ids VALUES (?, ?, ?, ?)", sender, batch.edit_id(), sequence,
               tables::DigestOf(batch));
    senders.insert(sender);
    v1::EditAck ack;
    for (const int64_t sum : tables::SumsOf(batch)) ack.add_values(sum);
    if (!ack.values().empty())
      db.Execute("INSERT INTO spent_sums VALUES (?, ?, ?)", sender, sequence, ack);
  }
  if (FormatOf(db) < TableNamed("old_ids").since) return;
  for (const int64_t sender : senders) ShortenEditIds(db, sender);
}

// The last sequence number that one step should reach, unless that is in the middle of a batch.
uint64_t ReachOfStep(Sql& db, uint64_t horizon) {
  int64_t bytes = 0;
  const auto rows = db.Query("SELECT length(edit) FROM log ORDER BY sequence LIMIT ?", kStepEdits);
  for (; bytes < kStepBytes && rows->Next(); ++horizon) bytes += rows->Integer(0);
  return horizon;
}

}  // namespace

bool CompactSome(EditStore& store, int64_t before_ms, Compaction& done) {
  const std::unique_ptr<EditTransaction> transaction = store.Begin();
  Sql& db = transaction->db();
  const tables::Horizon horizon = tables::ReadHorizon(db);
  const std::optional<int64_t> first_kept = db.Number(
      "SELECT sequence FROM log WHERE position = 0 AND (time_ms >= ? OR sequence > ?) "
      "ORDER BY sequence LIMIT 1",
      before_ms, ReachOfStep(db, horizon.sequence));
  const uint64_t last = first_kept ? *first_kept - 1 : transaction->Head();
  done.horizon = last;
  if (last == horizon.sequence) return false;
  const int64_t time_ms =
      db.Number("SELECT max(time_ms) FROM log WHERE sequence <= ?", last).value_or(0);
  KeepEditIds(db, last);
  db.Execute("DELETE FROM log WHERE sequence <= ?", last);
  // Beside a server of an older release, the world is still in that one's format.
  if (FormatOf(db) >= TableNamed("payers").since)
    db.Execute("DELETE FROM payers WHERE sequence <= ?", last);
  db.Execute("DELETE FROM past_objects WHERE sequence <= ?", last);
  db.Execute("DELETE FROM past_tiles WHERE sequence <= ?", last);
  db.Execute("UPDATE history SET compacted = ?, compacted_ms = ?", last,
             std::max(time_ms, horizon.time_ms));
  transaction->Commit();
  done.removed_edits += last - horizon.sequence;
  return true;
}

Compaction Compact(EditStore& store, int64_t before_ms) {
  Compaction done;
  while (true) {
    const auto start = std::chrono::steady_clock::now();
    if (!CompactSome(store, before_ms, done)) return done;
    // A server that waits for SQLite's lock is not queued: it gets in only while the lock is free.
    std::this_thread::sleep_for(std::chrono::steady_clock::now() - start);
  }
}

}  // namespace farfield
