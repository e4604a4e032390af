#include "core/hash.h"
#include "store/random_hex.h"
#include "store/tables.h"

namespace farfield::tables {
namespace {

constexpr int kPageRows = 256;
constexpr size_t kEpochBytes = 8;

SqlValue OrNull(const std::optional<int64_t>& number) {
  return {.null = !number, .integer = number.value_or(0)};
}

// From an edit and, in the next column, the planet of its pin.
void ParseEdit(const Rows& row, int column, v1::Edit& edit) {
  row.Parse(column, edit);
  if (!row.IsNull(column + 1)) edit.set_target(row.Text(column + 1));
}

// Nothing if the log does not hold that edit.
std::optional<int64_t> TimeOf(Sql& db, uint64_t sequence) {
  return db.Number(
      "SELECT batch.time_ms FROM log CROSS JOIN log AS batch "
      "WHERE log.sequence = ? AND batch.sequence = log.sequence - log.position",
      Saturated(sequence));
}

int64_t AuthorNumber(Sql& db, std::string_view name) {
  if (const int64_t known = FindAuthor(db, name).number; known != kThisAuthor) return known;
  const int64_t author = db.Number("SELECT max(author) FROM authors").value_or(0) + 1;
  db.About(name).Execute("INSERT INTO authors VALUES (?, ?, 0)", author, name);
  return author;
}

void AppendToLog(Sql& db, const LoggedBatch& logged, int64_t sender,
                 const std::optional<int64_t>& player) {
  const v1::EditBatch& batch = logged.batch;
  std::map<std::string_view, std::optional<int64_t>> pins;
  for (int position = 0; position < batch.edits_size(); ++position) {
    const v1::Edit& whole = batch.edits(position);
    std::optional<int64_t> pin;
    if (whole.has_set_tiles()) {
      const auto [entry, is_new] = pins.try_emplace(whole.target());
      if (is_new) entry->second = PinNumber(db, whole.target());
      pin = entry->second;
    }
    v1::Edit shortened;
    if (pin) (shortened = whole).clear_target();
    const v1::Edit& edit = pin ? shortened : whole;
    db.About(logged.sender);
    if (position == 0) {
      db.Execute("INSERT INTO log VALUES (?, 0, ?, ?, ?, ?, ?, ?, ?)", logged.first_sequence,
                 batch.edits_size(), sender, OrNull(player), batch.edit_id(), logged.time_ms, edit,
                 OrNull(pin));
    } else {
      db.Execute("INSERT INTO log (sequence, position, edit, pin) VALUES (?, ?, ?, ?)",
                 logged.first_sequence + position, position, edit, OrNull(pin));
    }
  }
}

}  // namespace

WorldRecord ReadWorld(Sql& db) {
  const auto row = db.Query("SELECT id, epoch, settings, token_secret FROM world, history");
  if (!row->Next()) throw db.Damaged("its settings are missing");
  return {row->Text(0), row->Text(1), row->Text(2), row->Text(3)};
}

bool IsCopy(Sql& db, std::string_view home) {
  return !db.Number("SELECT 1 FROM history WHERE home = ?", home);
}

void StartHistory(Sql& db, std::string_view home) {
  db.Execute("UPDATE history SET epoch = ?, home = ?", RandomHex(kEpochBytes), home);
}

Horizon ReadHorizon(Sql& db) {
  const auto row = db.Query("SELECT compacted, compacted_ms FROM history");
  if (!row->Next()) throw db.Damaged("its history is missing");
  return {static_cast<uint64_t>(row->Integer(0)), row->Integer(1)};
}

uint64_t Head(Sql& db) {
  return db.Number("SELECT coalesce((SELECT max(sequence) FROM log), compacted) FROM history")
      .value_or(0);
}

HistoryMark HeadMark(Sql& db) {
  const uint64_t head = Head(db);
  return {head, TimeOf(db, head).value_or(ReadHorizon(db).time_ms)};
}

std::optional<bool> IsOwnMark(Sql& db, const HistoryMark& mark) {
  if (mark.sequence == 0) return true;
  if (const std::optional<int64_t> time_ms = TimeOf(db, mark.sequence))
    return *time_ms == mark.time_ms;
  const Horizon horizon = ReadHorizon(db);
  if (mark.sequence < horizon.sequence && mark.time_ms <= horizon.time_ms) return std::nullopt;
  return mark == HistoryMark{horizon.sequence, horizon.time_ms};
}

uint64_t NoteStart(Sql& db) {
  const int64_t starts = db.Number("SELECT count(*) FROM starts").value_or(0);
  if (starts < 2) db.Execute("INSERT INTO starts VALUES (?, ?)", starts + 1, Head(db));
  return db.Number("SELECT min(head) FROM starts WHERE start > 1 OR head > 0").value_or(INT64_MAX);
}

v1::LogPage ReadLog(Sql& db, uint64_t after, size_t max_bytes) {
  if (const uint64_t compacted = ReadHorizon(db).sequence; after < compacted) {
    throw Error(ErrorCode::kCompacted,
                "the log has been compacted, and holds only the edits after sequence number {}",
                compacted);
  }
  v1::LogPage page;
  size_t bytes = 0;
  for (int count = kPageRows; count == kPageRows; after += count) {
    const auto rows = db.Query(
        "SELECT log.sequence, batch.sequence, batch.batch_size, batch.edit_id, batch.time_ms,"
        "  (SELECT name FROM authors WHERE author = batch.sender),"
        "  (SELECT name FROM authors WHERE author = batch.player),"
        "  log.edit, (SELECT planet FROM pins WHERE pins.pin = log.pin) "
        "FROM log CROSS JOIN log AS batch "
        "WHERE log.sequence > ? AND batch.sequence = log.sequence - log.position "
        "ORDER BY log.sequence LIMIT ?",
        Saturated(after), kPageRows);
    for (count = 0; rows->Next(); ++count) {
      v1::LogRecord& record = *page.add_records();
      record.set_sequence(rows->Integer(0));
      if (record.sequence() != after + count + 1)
        throw db.Damaged(fmt::format("edit {} is missing from its log", after + count + 1));
      record.set_batch_first(rows->Integer(1));
      record.set_batch_last(rows->Integer(1) + rows->Integer(2) - 1);
      record.set_edit_id(rows->Text(3));
      record.set_time_ms(rows->Integer(4));
      record.set_author(rows->Text(rows->IsNull(6) ? 5 : 6));
      if (!rows->IsNull(6)) record.set_made_by(rows->Text(5));
      ParseEdit(*rows, 7, *record.mutable_edit());
      bytes += record.ByteSizeLong();
      if (bytes >= max_bytes) return page;
    }
  }
  return page;
}

LoggedBatch ReadBatch(Sql& db, uint64_t first_sequence) {
  const auto missing = [&] {
    return db.Damaged(fmt::format("its log lacks part of the batch at edit {}", first_sequence));
  };
  const auto first = db.Query(
      "SELECT batch_size, time_ms, edit_id, (SELECT name FROM authors WHERE author = sender),"
      "  (SELECT name FROM authors WHERE author = player) "
      "FROM log WHERE sequence = ? AND position = 0",
      first_sequence);
  if (!first->Next()) throw missing();
  LoggedBatch logged{first_sequence, first->Text(3), first->Integer(1)};
  logged.batch.set_edit_id(first->Text(2));
  logged.batch.set_player(first->Text(4));
  const auto edits = db.Query(
      "SELECT edit, (SELECT planet FROM pins WHERE pins.pin = log.pin) FROM log "
      "WHERE sequence >= ? AND sequence < ? ORDER BY sequence",
      first_sequence, first_sequence + first->Integer(0));
  while (edits->Next()) ParseEdit(*edits, 0, *logged.batch.add_edits());
  if (logged.batch.edits().empty() || logged.batch.edits_size() != first->Integer(0))
    throw missing();
  return logged;
}

std::vector<int64_t> SumsOf(const v1::EditBatch& batch) {
  std::vector<int64_t> sums;
  for (const v1::Edit& edit : batch.edits()) {
    if (edit.has_add()) sums.push_back(edit.add().sum());
  }
  return sums;
}

int64_t DigestOf(v1::EditBatch batch) {
  batch.clear_require();
  for (v1::Edit& edit : *batch.mutable_edits()) {
    edit.clear_sent_as();
    if (edit.has_add()) edit.mutable_add()->clear_sum();
  }
  return static_cast<int64_t>(Hash(0, std::string_view(StableBytes(batch))));
}

int64_t OldIdOf(std::string_view sender, std::string_view edit_id) {
  return static_cast<int64_t>(Hash(Hash(0, sender), edit_id));
}

std::optional<SpentId> FindBatch(Sql& db, std::string_view sender, std::string_view edit_id) {
  const auto row = db.About(sender).MostlyEmpty().Query(
      "SELECT (SELECT sequence FROM log WHERE log.sender = author AND log.edit_id = ?),"
      "  spent.sequence, digest, (SELECT hash FROM old_ids WHERE hash = ?),"
      "  (SELECT ack FROM spent_sums AS s WHERE s.sender = author AND s.sequence = spent.sequence) "
      "FROM authors LEFT JOIN spent_ids AS spent ON sender = author AND edit_id = ? WHERE name = ?",
      edit_id, OldIdOf(sender, edit_id), edit_id, sender);
  if (!row->Next()) return std::nullopt;
  if (!row->IsNull(3)) {
    throw Error(
        ErrorCode::kCompacted,
        "a batch with the edit id {} was stored long ago, and its answer is no longer kept; "
        "if this is another batch, give it a new id",
        Quoted(edit_id));
  }
  if (row->IsNull(0) && row->IsNull(1)) return std::nullopt;
  if (row->IsNull(0)) {
    v1::EditAck ack;
    row->Parse(4, ack);
    return SpentId{static_cast<uint64_t>(row->Integer(1)),
                   row->Integer(2),
                   {ack.values().begin(), ack.values().end()}};
  }
  const LoggedBatch logged = ReadBatch(db, row->Integer(0));
  return SpentId{logged.first_sequence, DigestOf(logged.batch), SumsOf(logged.batch)};
}

Author FindAuthor(Sql& db, std::string_view name) {
  const auto row =
      db.About(name).Query("SELECT author, stored_bytes FROM authors WHERE name = ?", name);
  return row->Next() ? Author{row->Integer(0), row->Integer(1)} : Author{};
}

void Append(Sql& db, const LoggedBatch& logged, const StateWrites& writes) {
  const int64_t sender = AuthorNumber(db, logged.sender);
  std::optional<int64_t> player;
  if (!logged.batch.player().empty()) player = AuthorNumber(db, logged.batch.player());
  int64_t payer = player.value_or(sender);
  if (!logged.payer.empty()) {
    payer = AuthorNumber(db, logged.payer);
    db.Execute("INSERT INTO payers VALUES (?, ?)", logged.first_sequence, payer);
  }
  WriteSurfaces(db, logged.first_sequence, payer, writes);
  if (writes.galaxy_revision)
    GalaxyLedger::Write(db, logged.first_sequence, *writes.galaxy_revision);
  AppendToLog(db, logged, sender, player);
  WriteObjects(db, logged.first_sequence, payer, writes);
  WriteQuotas(db, payer, logged.payer.empty() ? logged.author() : logged.payer, writes);
}

}  // namespace farfield::tables
