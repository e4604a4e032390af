#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "store/store.h"
#include "world/generated_world.h"

namespace farfield {

// Gives an answer's objects one by one, and then nothing. The world must outlive it.
using ObjectSource = std::function<std::optional<v1::Object>()>;
using ObjectTest = std::function<bool(const v1::Object&)>;

// What was generated, and the edits on top of it. Any thread may use it.
class World {
 public:
  // With no edits.
  explicit World(WorldSettings settings);
  // Throws as RestoreSettings does, and kConflict if the request differs from the newest
  // revisions.
  World(std::shared_ptr<const EditReader> edits, const SettingsRequest& request);

  const GeneratedWorld& generated() const { return generated_; }
  const Generator& generator() const { return generated_.generator(); }
  const v1::WorldInfo& info() const { return generated_.Info(); }
  // The same, with the newest palettes and surface revision, and the game's tables.
  v1::WorldInfo Describe() const;
  // Takes up the newest galaxy revision. Otherwise it keeps to the one that it was opened with.
  void FollowRevisions() const;
  // Null for a world that is not stored.
  const EditReader* edits() const { return edits_.get(); }
  const SurfaceLedger& ledger() const;
  std::shared_ptr<const SurfaceSettings> NewestSurfaceSettings() const;
  // The sequence number of the newest edit.
  uint64_t head() const { return edits_ ? edits_->Head() : 0; }

  // As it is now. A generated object that was destroyed is found, with `gone` set.
  std::optional<v1::Object> Find(std::string_view id) const;
  // For a created object on the ground or in a container, the star or the object in space that it
  // is with. Otherwise the object itself.
  v1::Object HostOf(v1::Object object) const;
  // At least one; otherwise throws kNotFound. To these two, what `counts` refuses does not exist.
  ObjectSource Find(const v1::Lookup& lookup, const ObjectTest& counts = nullptr) const;

  // The one object with this id or, failing that, this name. Throws kNotFound, or kConflict if
  // several share the name.
  v1::Object Resolve(const std::string& id_or_name, const ObjectTest& counts = nullptr) const;

  // The chunks that hold edited objects and reach into a box, of the tiers with this content that
  // hold anything as bright as `min_luminosity_solar`.
  std::vector<ChunkKey> EditedChunks(std::string_view content, const Box& box,
                                     double min_luminosity_solar = 0) const;

 private:
  std::shared_ptr<const EditReader> edits_;
  GeneratedWorld generated_;
};

// Sixteen hexadecimal digits.
std::string RandomId();

// A new id, epoch and secret; and those with settings.
WorldRecord NewIdentity();
WorldRecord NewWorldRecord(const SettingsRequest& request);

}  // namespace farfield
