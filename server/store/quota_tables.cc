#include "store/tables.h"

namespace farfield::tables {

bool HasShares(Sql& db, const ChunkKey& key) {
  return db.About(key)
      .Number("SELECT 1 FROM shares WHERE (tier, x, y, z) = (?, ?, ?, ?) LIMIT 1", key)
      .has_value();
}

int64_t ShareOf(Sql& db, const ChunkKey& key, int64_t author) {
  return db.About(key)
      .Number("SELECT bytes FROM shares WHERE (tier, x, y, z, author) = (?, ?, ?, ?, ?)", key,
              author)
      .value_or(0);
}

int64_t AllowanceWholeAt(Sql& db, int64_t author) {
  return db.About(author)
      .MostlyEmpty()
      .Number("SELECT whole_at_ms FROM allowances WHERE author = ?", author)
      .value_or(0);
}

std::string PayerOf(Sql& db, uint64_t first_sequence) {
  const auto row = db.Query(
      "SELECT name FROM payers CROSS JOIN authors "
      "WHERE sequence = ? AND authors.author = payers.author",
      first_sequence);
  return row->Next() ? row->Text(0) : "";
}

void WriteQuotas(Sql& db, int64_t payer, std::string_view payers_name, const StateWrites& writes) {
  const auto numbered = [&](int64_t author) { return author == kThisAuthor ? payer : author; };
  for (const auto& [author, bytes] : writes.charges) {
    if (bytes == 0) continue;
    if (numbered(author) == payer) db.About(payers_name);
    db.Execute("UPDATE authors SET stored_bytes = stored_bytes + ? WHERE author = ?", bytes,
               numbered(author));
  }
  if (writes.allowance_whole_at_ms) {
    db.About(payer).Execute(
        "INSERT INTO allowances VALUES (?, ?) ON CONFLICT (author) "
        "DO UPDATE SET whole_at_ms = excluded.whole_at_ms",
        payer, *writes.allowance_whole_at_ms);
  }
  for (const ChunkWrite& chunk : writes.chunks) {
    if (chunk.drops_shares)
      db.About(chunk.key).Execute("DELETE FROM shares WHERE (tier, x, y, z) = (?, ?, ?, ?)",
                                  chunk.key);
    for (const auto& [author, bytes] : chunk.shares) {
      db.About(chunk.key).Execute(
          "DELETE FROM shares WHERE (tier, x, y, z, author) = (?, ?, ?, ?, ?)", chunk.key,
          numbered(author));
      if (bytes != 0)
        db.About(chunk.key).Execute("INSERT INTO shares VALUES (?, ?, ?, ?, ?, ?)", chunk.key,
                                    numbered(author), bytes);
    }
  }
}

}  // namespace farfield::tables
