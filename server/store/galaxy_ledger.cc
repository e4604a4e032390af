#include "store/galaxy_ledger.h"

#include "store/schema.h"

namespace farfield {

const std::vector<GalaxyLedger::Entry>& GalaxyLedger::entries() const {
  if (entries_) return *entries_;
  std::vector<Entry> read;
  if (!may_be_old_ || FormatOf(db_) >= TableNamed("galaxy_revisions").since) {
    const auto rows = db_.Query("SELECT sequence, digest FROM galaxy_revisions ORDER BY revision");
    while (rows->Next())
      read.push_back(
          {static_cast<uint64_t>(rows->Integer(0)), static_cast<uint64_t>(rows->Integer(1))});
  }
  return entries_.emplace(std::move(read));
}

v1::GalaxyTables GalaxyLedger::Read(int revision) const {
  const auto row = db_.Query("SELECT tables FROM galaxy_revisions WHERE revision = ?", revision);
  if (!row->Next()) throw db_.Damaged("a galaxy revision is missing");
  v1::GalaxyTables tables;
  row->Parse(0, tables);
  return tables;
}

void GalaxyLedger::Write(Sql& db, uint64_t sequence, const GalaxyRevision& revision) {
  db.Execute(
      "INSERT INTO galaxy_revisions VALUES ((SELECT count(*) + 2 FROM galaxy_revisions), ?, ?, ?)",
      sequence, static_cast<int64_t>(revision.digest), revision.tables);
}

}  // namespace farfield
