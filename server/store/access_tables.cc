#include "store/access_tables.h"

#include "store/schema.h"
#include "store/tables.h"

namespace farfield::tables {
namespace {

bool HasAccessTables(Sql& db) { return FormatOf(db) >= TableNamed("access").since; }

std::vector<Ban> BansOf(const std::unique_ptr<Rows>& rows) {
  std::vector<Ban> bans;
  while (rows->Next()) bans.push_back({rows->Text(0), rows->Integer(1), rows->Integer(2)});
  return bans;
}

// Beside a server of release 1.0, which would never hear of it.
void NoteChange(Sql& db) {
  if (!HasAccessTables(db)) {
    throw Error(ErrorCode::kUnsupported, "{} is still in format 1: upgrade its server first",
                db.name());
  }
  db.Execute("UPDATE access SET version = version + 1");
}

}  // namespace

AccessRecord ReadAccess(Sql& db, int64_t after_version) {
  if (!HasAccessTables(db)) return {.secret = ReadWorld(db).token_secret};
  const auto row = db.Query(
      "SELECT version, token_secret, previous_secret, previous_until_ms FROM access, world");
  if (!row->Next()) throw db.Damaged("its token secret is missing");
  AccessRecord record{row->Integer(0), row->Text(1), row->Text(2), row->Integer(3)};
  if (record.version == after_version) return record;
  record.bans = BansOf(
      db.Query("SELECT player, until_ms, voided_ms FROM bans WHERE version > ?", after_version));
  return record;
}

std::vector<Ban> ListBans(Sql& db, std::string_view after_player, int64_t now_ms, size_t limit) {
  if (!HasAccessTables(db)) return {};
  return BansOf(
      db.Query("SELECT player, until_ms, voided_ms FROM bans "
               "WHERE player > ? AND (until_ms > ? OR voided_ms > 0) ORDER BY player LIMIT ?",
               after_player, now_ms, Saturated(limit)));
}

Ban FindBan(Sql& db, const std::string& player) {
  if (!HasAccessTables(db)) return {player};
  const std::vector<Ban> found =
      BansOf(db.Query("SELECT player, until_ms, voided_ms FROM bans WHERE player = ?", player));
  return found.empty() ? Ban{player} : found.front();
}

void WriteBan(Sql& db, const Ban& ban) {
  NoteChange(db);
  db.Execute("DELETE FROM bans WHERE player = ?", ban.player);
  db.Execute("INSERT INTO bans VALUES (?, ?, ?, (SELECT version FROM access))", ban.player,
             ban.until_ms, ban.voided_ms);
}

void ReplaceSecret(Sql& db, std::string_view secret, int64_t present_until_ms) {
  NoteChange(db);
  const std::string previous = present_until_ms == 0 ? "" : ReadWorld(db).token_secret;
  db.Execute("UPDATE access SET previous_secret = ?, previous_until_ms = ?", previous,
             present_until_ms);
  db.Execute("UPDATE world SET token_secret = ?", secret);
}

void WriteAccess(Sql& db, const AccessRecord& record) {
  db.Execute("UPDATE world SET token_secret = ?", record.secret);
  db.Execute("UPDATE access SET version = ?, previous_secret = ?, previous_until_ms = ?",
             record.version, record.previous_secret, record.previous_until_ms);
  db.Execute("DELETE FROM bans");
  for (const Ban& ban : record.bans) WriteBan(db, ban);
}

}  // namespace farfield::tables
