#include "world/galaxy_revisions.h"

#include "core/hash.h"
#include "settings/galaxy_tables.h"

namespace farfield {

void GalaxyRevisions::Show(const GalaxyLedger& ledger) {
  const Generator& newest = NewestIn(ledger);
  shown_since_ = ledger.entries().empty() ? 0 : ledger.entries().back().sequence;
  shown_ = &newest;
}

const Generator& GalaxyRevisions::NewestIn(const GalaxyLedger& ledger) const {
  const std::vector<GalaxyLedger::Entry>& entries = ledger.entries();
  if (entries.empty()) return first_;
  const Unmetered shared;
  const std::lock_guard lock(mutex_);
  size_t known = entries.size();
  while (known > 0 && !later_.contains(entries[known - 1].digest)) --known;
  const Generator& latest = known == 0 ? first_ : *later_.at(entries[known - 1].digest);
  if (known == entries.size()) return latest;
  GameTables tables = latest.game().tables();
  for (int revision = static_cast<int>(known) + 2; revision <= std::ssize(entries) + 1;
       ++revision) {
    const v1::GalaxyTables added = ledger.Read(revision);
    try {
      tables = Revised(settings_, std::move(tables), revision, added).tables;
    } catch (const Error& error) {
      throw Error(ErrorCode::kUnsupported,
                  "a newer version of Farfield made galaxy revision {} ({})", revision,
                  error.what());
    }
  }
  return *(later_[ledger.digest()] = std::make_unique<const Generator>(first_, std::move(tables)));
}

GalaxyRevision GalaxyRevisions::Revise(const GalaxyLedger& ledger,
                                       const v1::GalaxyTables& tables) const {
  const GameTables& newest = NewestIn(ledger).game().tables();
  GalaxyRevision revision{Revised(settings_, newest, newest.revision + 1, tables).added};
  if (revision.tables.toml().empty())
    throw Error(ErrorCode::kConflict,
                "the revision has no realm, trait or site that the world lacks");
  revision.digest = Hash(ledger.digest(), std::string_view(StableBytes(revision.tables)));
  return revision;
}

}  // namespace farfield
