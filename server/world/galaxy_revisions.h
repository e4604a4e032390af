#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "generate/generator.h"
#include "store/galaxy_ledger.h"

namespace farfield {

// What clients generate one revision from.
struct SharedRecipe {
  int revision;
  std::string bytes;
};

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

  // From now on clients may be given the seed, and a revision that they could not generate, or
  // whose secrets they could work out, is refused. Throws kInvalidArgument if the shown one is
  // such.
  void ShareRecipe();
  // That of the shown revision. Null unless it is shared.
  std::shared_ptr<const SharedRecipe> recipe() const;

  // Throws kInvalidArgument or kConflict.
  GalaxyRevision Revise(const GalaxyLedger& ledger, const v1::GalaxyTables& tables) const;

 private:
  void SetRecipe(std::shared_ptr<const SharedRecipe> recipe);
  std::shared_ptr<const SharedRecipe> RecipeOf(const GameTables& tables) const;

  const GeneratorSettings& settings_;
  const Generator first_;
  std::atomic<const Generator*> shown_ = &first_;
  std::atomic<uint64_t> shown_since_ = 0;
  std::atomic<bool> shares_ = false;
  mutable std::mutex recipe_mutex_;
  std::shared_ptr<const SharedRecipe> recipe_;
  mutable std::mutex mutex_;
  // By digest.
  mutable std::map<uint64_t, std::unique_ptr<const Generator>> later_;
};

}  // namespace farfield
