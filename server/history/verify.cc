#include "history/verify.h"

#include <fmt/format.h>

#include <tuple>

#include "edits/apply.h"
#include "history/state_check.h"
#include "store/schema.h"
#include "store/sqlite/sqlite_store.h"

namespace farfield {
namespace {

constexpr uint64_t kEditsInReplay = 20'000;

void CheckPages(Sql& db, Verdict& verdict) {
  if (db.dialect() != SqlDialect::kSqlite) return;
  for (const auto rows = db.Query("PRAGMA integrity_check"); rows->Next();) {
    if (rows->Bytes(0) != "ok") verdict.Note("SQLite reports: " + Quoted(rows->Bytes(0)));
  }
}

// What was last written at or before the horizon is either still there, or among the past states.
void CopyOldStates(Sql& from, Sql& to, const std::string& name, int64_t horizon) {
  const Table& table = TableNamed(name);
  for (const bool past : {false, true}) {
    TableScan scan(from, past ? TableNamed("past_" + name) : table);
    while (const SqlRow* whole = scan.Next()) {
      const auto row = std::span(*whole).subspan(past ? 1 : 0);
      if (row[table.keys].integer > horizon) continue;
      InsertRow(to, table, row);
      if (name != "objects") continue;
      const v1::Object object = tables::ObjectOf(from, row);
      tables::WriteIndexes(to, object.id(), {}, IndexRows(object));
      if (!object.star().empty())
        to.Execute("INSERT INTO members VALUES (?, ?)", object.star(), row[0].bytes);
    }
  }
}

// All that edits read. Names, appearances and chunks start empty.
void CopyHorizon(Sql& from, Sql& to, int64_t horizon) {
  for (const std::string_view name : {"authors", "pins", "surface_revisions", "galaxy_revisions"}) {
    TableScan scan(from, TableNamed(name));
    while (const SqlRow* row = scan.Next()) InsertRow(to, TableNamed(name), *row);
  }
  to.Execute("DELETE FROM pins WHERE made > ?", horizon);
  to.Execute("UPDATE pins SET ended = NULL WHERE ended > ?", horizon);
  to.Execute("DELETE FROM surface_revisions WHERE sequence > ?", horizon);
  to.Execute("DELETE FROM galaxy_revisions WHERE sequence > ?", horizon);
  CopyOldStates(from, to, "objects", horizon);
  CopyOldStates(from, to, "tiles", horizon);
  to.Execute("UPDATE history SET compacted = ?", horizon);
}

// Gives false if an edit could not be made again.
bool Replay(Sql& from, const Generated& generated, EditStore& scratch, Verdict& verdict) {
  for (uint64_t done = verdict.horizon; done < verdict.head;) {
    const std::unique_ptr<EditTransaction> transaction = scratch.Begin();
    for (const uint64_t stop = std::min(done + kEditsInReplay, verdict.head); done < stop;) {
      try {
        LoggedBatch logged = tables::ReadBatch(from, done + 1);
        logged.payer = tables::PayerOf(from, done + 1);
        ReplayBatch(generated, *transaction, std::move(logged));
      } catch (const Error& error) {
        verdict.Note(
            fmt::format("the batch at edit {} does not replay: {}", done + 1, error.what()));
        return false;
      }
      done = transaction->Head();
    }
    transaction->Commit();
  }
  return true;
}

bool SortsBefore(const Table& table, const SqlRow& a, const SqlRow& b) {
  for (size_t i = 0; i < table.keys; ++i) {
    if (a[i] != b[i])
      return std::tie(a[i].integer, a[i].bytes) < std::tie(b[i].integer, b[i].bytes);
  }
  return false;
}

std::string Describe(const Table& table, const SqlRow& row) {
  std::vector<std::string> key;
  for (size_t i = 0; i < table.keys; ++i) {
    key.push_back(fmt::format(
        "{} {}", table.columns[i].name,
        row[i].type == SqlType::kInteger ? std::to_string(row[i].integer) : Quoted(row[i].bytes)));
  }
  return fmt::format("the row of {} with {}", table.name, fmt::join(key, ", "));
}

// With `partial`, the replay knows only the rows that it wrote, and not chunks' sizes or checksums.
void Compare(Sql& stored, Sql& replayed, const Table& table, bool partial, Verdict& verdict) {
  TableScan stored_rows(stored, table);
  TableScan replayed_rows(replayed, table);
  const size_t columns = table.columns.size() - (partial && table.name == "chunks" ? 2 : 0);
  const SqlRow* has = stored_rows.Next();
  const SqlRow* wants = replayed_rows.Next();
  while (has || wants) {
    if (!wants || (has && SortsBefore(table, *has, *wants))) {
      if (!partial) verdict.Note(Describe(table, *has) + " comes from no edit");
      has = stored_rows.Next();
    } else if (!has || SortsBefore(table, *wants, *has)) {
      verdict.Note(Describe(table, *wants) + " is missing");
      wants = replayed_rows.Next();
    } else {
      for (size_t i = table.keys; i < columns; ++i) {
        if ((*has)[i] == (*wants)[i]) continue;
        verdict.Note(fmt::format("{} differs from the log in its {}", Describe(table, *has),
                                 table.columns[i].name));
      }
      has = stored_rows.Next();
      wants = replayed_rows.Next();
    }
  }
}

void VerifyTables(const EditReader& world, const Generated& generated,
                  const std::filesystem::path& scratch, Verdict& verdict) {
  const std::unique_ptr<EditStore> copy = OpenWorldFolder(scratch, [&] { return world.World(); });
  world.Inspect([&](Sql& stored) {
    verdict.horizon = tables::ReadHorizon(stored).sequence;
    verdict.head = tables::Head(stored);
    CheckState(stored, generated, verdict);
    const bool compacted = verdict.horizon > 0;
    if (compacted) {
      const std::unique_ptr<EditTransaction> transaction = copy->Begin();
      CopyHorizon(stored, transaction->db(), static_cast<int64_t>(verdict.horizon));
      transaction->Commit();
    }
    if (!Replay(stored, generated, *copy, verdict)) return;
    copy->Inspect([&](Sql& replayed) {
      for (const std::string_view name :
           {"log", "objects", "past_objects", "members", "lists", "extents", "tiles", "past_tiles",
            "pins", "surface_revisions", "galaxy_revisions"})
        Compare(stored, replayed, TableNamed(name), false, verdict);
      for (const std::string_view name : {"names", "appearances", "chunks"})
        Compare(stored, replayed, TableNamed(name), compacted, verdict);
      if (!compacted) Compare(stored, replayed, TableNamed("authors"), false, verdict);
    });
  });
}

}  // namespace

Verdict Verify(const EditReader& world, const Generated& generated,
               const std::filesystem::path& scratch) {
  Verdict verdict;
  bool is_old = false;
  world.Inspect([&](Sql& db) {
    CheckPages(db, verdict);
    is_old = FormatOf(db) < kStoreFormat;
  });
  if (is_old) CopyToFolder(world, scratch / "upgraded", /*replace=*/false);
  const std::unique_ptr<EditReader> upgraded =
      is_old ? ReadWorldFolder(scratch / "upgraded") : nullptr;
  VerifyTables(is_old ? *upgraded : world, generated, scratch / "replayed", verdict);
  return verdict;
}

}  // namespace farfield
