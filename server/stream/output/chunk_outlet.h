#pragma once

#include <memory>
#include <span>

#include "encode/steps.h"
#include "stream/output/chunk.h"
#include "stream/output/outbox.h"
#include "world/galaxy_revisions.h"

namespace farfield {

// Puts the chunks of a view in the outbox: whole, or as the steps of a Generate for a client that
// makes their content itself.
class ChunkOutlet {
 public:
  explicit ChunkOutlet(Outbox& outbox) : outbox_(outbox) {}

  // `revisions` must share its recipe, and outlive this.
  void StartGenerating(const GalaxyRevisions& revisions);
  void StopGenerating() { local_.reset(); }
  bool generating() const { return local_ != nullptr; }

  // Returns whether that has given the client the chunk's state too. `planet_recipe` is that of the
  // view's surface, or null.
  bool SendContent(const CacheKey& key, const Chunk& chunk, const Frame& planet_recipe);
  void Drop(std::span<const ChunkKey> keys);
  void Complete(uint64_t request_id, const v1::ViewComplete& ranges);

 private:
  // What the client's library has been told.
  struct Local {
    const GalaxyRevisions& revisions;
    StepCoder coder;
    int galaxy_revision = 0;
    std::optional<int64_t> surface;
    bool with_names = false;
    std::string ranges;
  };

  // Sends the library what it lacks for this chunk. Returns whether it can then make it.
  bool Prepare(const CacheKey& key, const Chunk& chunk, const Frame& planet_recipe);
  // One that a step may be added to.
  v1::Generate& ForStep();
  void AddStep(const ChunkStep& step, v1::Generate& generate);

  Outbox& outbox_;
  std::unique_ptr<Local> local_;
};

}  // namespace farfield
