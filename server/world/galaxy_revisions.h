#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "generate/generator.h"
#include "store/galaxy_ledger.h"

namespace farfield {

// A Generator for each revision of a world's realms, traits and sites. They share all else, and
// each lives as long as this does. Any thread may use it.
class GalaxyRevisions {
 public:
  // `settings` must outlive it.
  explicit GalaxyRevisions(const GeneratorSettings& settings)
      : settings_(settings), first_(settings) {}

  // The one that answers and chunks come from, and the sequence number of the edit that made it.
  const Generator& shown() const { return *shown_; }
  uint64_t shown_since() const { return shown_since_; }
  // For a ledger that holds only what is committed. It and the next throw kUnsupported for a
  // revision that a newer version of Farfield made.
  void Show(const GalaxyLedger& ledger);
  const Generator& NewestIn(const GalaxyLedger& ledger) const;

  // Throws kInvalidArgument or kConflict.
  GalaxyRevision Revise(const GalaxyLedger& ledger, const v1::GalaxyTables& tables) const;

 private:
  const GeneratorSettings& settings_;
  const Generator first_;
  std::atomic<const Generator*> shown_ = &first_;
  std::atomic<uint64_t> shown_since_ = 0;
  mutable std::mutex mutex_;
  // By digest.
  mutable std::map<uint64_t, std::unique_ptr<const Generator>> later_;
};

}  // namespace farfield
