#include "world/galaxy_revisions.h"

#include <spdlog/spdlog.h>

#include "core/hash.h"
#include "encode/recipe.h"
#include "settings/galaxy_tables.h"

namespace farfield {

void GalaxyRevisions::Show(const GalaxyLedger& ledger) {
  const Generator& newest = NewestIn(ledger);
  shown_since_ = ledger.entries().empty() ? 0 : ledger.entries().back().sequence;
  if (shares_ && &newest != shown_) {
    try {
      SetRecipe(RecipeOf(newest.game().tables()));
    } catch (const Error& error) {
      // A node that does not share the recipe has let this revision through.
      spdlog::warn("clients can no longer generate for themselves: {}", error.what());
      SetRecipe(nullptr);
    }
  }
  shown_ = &newest;
}

void GalaxyRevisions::ShareRecipe() {
  SetRecipe(RecipeOf(shown().game().tables()));
  shares_ = true;
}

std::shared_ptr<const SharedRecipe> GalaxyRevisions::recipe() const {
  const std::lock_guard lock(recipe_mutex_);
  return recipe_;
}

void GalaxyRevisions::SetRecipe(std::shared_ptr<const SharedRecipe> recipe) {
  const std::lock_guard lock(recipe_mutex_);
  recipe_ = std::move(recipe);
}

std::shared_ptr<const SharedRecipe> GalaxyRevisions::RecipeOf(const GameTables& tables) const {
  constexpr size_t kMostBytes = size_t{2} << 20;
  if (tables.HasHidden() && settings_.secret_seed.empty()) {
    throw Error(
        ErrorCode::kInvalidArgument,
        "with --client-generation players have the seed, and could work out what is hidden "
        "from them: a world that hides traits or properties needs a secret_seed from its start");
  }
  const Unmetered shared;
  WorldRecipe recipe{settings_};
  recipe.settings.tables = tables;
  std::string bytes = WriteRecipe(std::move(recipe));
  if (bytes.size() > kMostBytes) {
    throw Error(
        ErrorCode::kInvalidArgument,
        "with --client-generation each client is sent the world's recipe, which may take {} bytes, "
        "and its pictures make it {}",
        kMostBytes, bytes.size());
  }
  return std::make_shared<const SharedRecipe>(SharedRecipe{tables.revision, std::move(bytes)});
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
  RevisedTables revised = Revised(settings_, newest, newest.revision + 1, tables);
  if (shares_) RecipeOf(revised.tables);
  GalaxyRevision revision{std::move(revised.added)};
  if (revision.tables.toml().empty())
    throw Error(ErrorCode::kConflict,
                "the revision has no realm, trait or site that the world lacks");
  revision.digest = Hash(ledger.digest(), std::string_view(StableBytes(revision.tables)));
  return revision;
}

}  // namespace farfield
