#pragma once

// The revisions of a game's realms, traits and sites. The first is part of WorldRecord::settings.

#include <cstdint>
#include <optional>
#include <vector>

#include "farfield/v1/world.pb.h"
#include "store/sql.h"

namespace farfield {

struct GalaxyRevision {
  // What it adds.
  v1::GalaxyTables tables;
  // Of that, and of all the revisions before it.
  uint64_t digest = 0;
};

// As one connection sees them. It reads them once, when first asked. Its calls throw kStorage.
class GalaxyLedger {
 public:
  struct Entry {
    // Of the edit that made it.
    uint64_t sequence;
    // Caches go by this, and not by the number, which a commit that fails leaves free.
    uint64_t digest;
  };

  // A store that is only read may be in the format from before there were any.
  explicit GalaxyLedger(Sql& db, bool may_be_old = true) : db_(db), may_be_old_(may_be_old) {}

  // From revision 2 on.
  const std::vector<Entry>& entries() const;
  uint64_t digest() const { return entries().empty() ? 0 : entries().back().digest; }
  v1::GalaxyTables Read(int revision) const;

  // It takes the next number.
  static void Write(Sql& db, uint64_t sequence, const GalaxyRevision& revision);

 private:
  Sql& db_;
  const bool may_be_old_;
  mutable std::optional<std::vector<Entry>> entries_;
};

}  // namespace farfield
