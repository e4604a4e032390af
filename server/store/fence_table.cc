#include "store/fence_table.h"

namespace farfield::tables {

int64_t FindFence(Sql& db, std::string_view sender, std::string_view edit_id) {
  return db.MostlyEmpty()
      .Number("SELECT until_ms FROM fences WHERE sender = ? AND edit_id = ?", sender, edit_id)
      .value_or(0);
}

void WriteFence(Sql& db, std::string_view sender, std::string_view edit_id, std::string_view payer,
                int64_t until_ms) {
  db.Execute(
      "INSERT INTO fences VALUES (?, ?, ?, ?) ON CONFLICT (sender, edit_id) "
      "DO UPDATE SET payer = excluded.payer, until_ms = excluded.until_ms",
      sender, edit_id, payer, until_ms);
}

void DropEndedFences(Sql& db, int64_t now_ms) {
  db.Execute(
      "DELETE FROM fences WHERE (sender, edit_id) IN "
      "  (SELECT sender, edit_id FROM fences WHERE until_ms <= ? ORDER BY until_ms LIMIT 8)",
      now_ms);
}

void DropOldestFences(Sql& db, std::string_view payer, int kept) {
  db.Execute(
      "DELETE FROM fences WHERE (sender, edit_id) IN (SELECT sender, edit_id FROM fences "
      "  WHERE payer = ? ORDER BY until_ms DESC LIMIT 8 OFFSET ?)",
      payer, kept);
}

}  // namespace farfield::tables
