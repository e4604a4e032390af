#include "edits/verify.h"

#include <fmt/format.h>

#include <tuple>

#include "edits/apply.h"
#include "edits/quotas.h"
#include "edits/schema.h"
#include "edits/sqlite_store.h"

namespace farfield {
namespace {

constexpr size_t kMaxFaults = 20;
constexpr uint64_t kEditsInCommit = 20'000;

void Note(Verdict& verdict, std::string fault) {
  if (++verdict.fault_count <= kMaxFaults) verdict.faults.push_back(std::move(fault));
}

void CheckPages(Sql& db, Verdict& verdict) {
  if (db.dialect() != SqlDialect::kSqlite) return;
  for (const auto rows = db.Query("PRAGMA integrity_check"); rows->Next();) {
    if (rows->Bytes(0) != "ok") Note(verdict, "SQLite reports: " + Quoted(rows->Bytes(0)));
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
      v1::Object object;
      if (!object.ParseFromString(row.back().bytes))
        throw from.Damaged("a stored record cannot be parsed");
      if (!object.star().empty())
        to.Execute("INSERT INTO members VALUES (?, ?)", object.star(), row[0].bytes);
    }
  }
}

// All that edits read. Names, appearances and chunks start empty.
void CopyHorizon(Sql& from, Sql& to, int64_t horizon) {
  for (const std::string_view name : {"authors", "pins", "surface_revisions"}) {
    TableScan scan(from, TableNamed(name));
    while (const SqlRow* row = scan.Next()) InsertRow(to, TableNamed(name), *row);
  }
  to.Execute("DELETE FROM pins WHERE made > ?", horizon);
  to.Execute("UPDATE pins SET ended = NULL WHERE ended > ?", horizon);
  to.Execute("DELETE FROM surface_revisions WHERE sequence > ?", horizon);
  CopyOldStates(from, to, "objects", horizon);
  CopyOldStates(from, to, "tiles", horizon);
  to.Execute("UPDATE history SET compacted = ?", horizon);
}

// Gives false if an edit could not be made again.
bool Replay(Sql& from, const Generated& generated, EditStore& scratch, Verdict& verdict) {
  const bool has_payers = FormatOf(from) >= TableNamed("payers").since;
  for (uint64_t done = verdict.horizon; done < verdict.head;) {
    const std::unique_ptr<EditTransaction> transaction = scratch.Begin();
    for (const uint64_t stop = std::min(done + kEditsInCommit, verdict.head); done < stop;) {
      try {
        LoggedBatch logged = tables::ReadBatch(from, done + 1);
        if (has_payers) logged.payer = tables::PayerOf(from, done + 1);
        ReplayBatch(generated, *transaction, std::move(logged));
      } catch (const Error& error) {
        Note(verdict,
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

// With `partial`, the replay knows only the rows that it wrote, and not the sizes of chunks.
void Compare(Sql& stored, Sql& replayed, const Table& table, bool partial, Verdict& verdict) {
  TableScan stored_rows(stored, table);
  TableScan replayed_rows(replayed, table);
  const size_t columns = table.columns.size() - (partial && table.name == "chunks" ? 1 : 0);
  const SqlRow* has = stored_rows.Next();
  const SqlRow* wants = replayed_rows.Next();
  while (has || wants) {
    if (!wants || (has && SortsBefore(table, *has, *wants))) {
      // Format 1 kept the rows of chunks that had been emptied.
      const bool emptied = table.name == "chunks" && has->back().integer == 0;
      if (!partial && !emptied) Note(verdict, Describe(table, *has) + " comes from no edit");
      has = stored_rows.Next();
    } else if (!has || SortsBefore(table, *wants, *has)) {
      Note(verdict, Describe(table, *wants) + " is missing");
      wants = replayed_rows.Next();
    } else {
      for (size_t i = table.keys; i < columns; ++i) {
        if ((*has)[i] == (*wants)[i]) continue;
        Note(verdict, fmt::format("{} differs from the log in its {}", Describe(table, *has),
                                  table.columns[i].name));
      }
      has = stored_rows.Next();
      wants = replayed_rows.Next();
    }
  }
}

// Which chunks have their shares kept depends on the past, so those are counted from the state.
void CheckShares(Sql& db, const v1::WorldInfo& world, Verdict& verdict) {
  const Table& table = TableNamed("shares");
  if (FormatOf(db) < table.since) return;
  std::map<ChunkKey, Shares> stored;
  TableScan scan(db, table);
  while (const SqlRow* row = scan.Next()) {
    const auto at = [&](int column) { return (*row)[column].integer; };
    stored[{static_cast<uint32_t>(at(0)), {at(1), at(2), at(3)}}][at(4)] = at(5);
  }
  for (const auto& [key, shares] : stored) {
    if (Effort effort; shares == CountShares(world, db, key, effort)) continue;
    Note(verdict, fmt::format("the shares of chunk {} of tier {} differ from what it holds",
                              fmt::join(key.cell.axes, ","), key.tier));
  }
}

}  // namespace

Verdict Verify(const EditReader& world, const Generated& generated,
               const std::filesystem::path& scratch) {
  Verdict verdict;
  const std::unique_ptr<EditStore> copy = OpenWorldFolder(scratch, [&] { return world.World(); });
  world.Inspect([&](Sql& stored) {
    verdict.horizon = tables::ReadHorizon(stored).sequence;
    verdict.head = tables::Head(stored);
    CheckPages(stored, verdict);
    CheckShares(stored, generated.Info(), verdict);
    const bool compacted = verdict.horizon > 0;
    if (compacted) {
      const std::unique_ptr<EditTransaction> transaction = copy->Begin();
      CopyHorizon(stored, transaction->db(), static_cast<int64_t>(verdict.horizon));
      transaction->Commit();
    }
    if (!Replay(stored, generated, *copy, verdict)) return;
    copy->Inspect([&](Sql& replayed) {
      for (const std::string_view name : {"log", "objects", "past_objects", "members", "tiles",
                                          "past_tiles", "pins", "surface_revisions"})
        Compare(stored, replayed, TableNamed(name), false, verdict);
      for (const std::string_view name : {"names", "appearances", "chunks"})
        Compare(stored, replayed, TableNamed(name), compacted, verdict);
      if (!compacted) Compare(stored, replayed, TableNamed("authors"), false, verdict);
    });
  });
  return verdict;
}

}  // namespace farfield
