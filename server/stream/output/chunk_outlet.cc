#include "stream/output/chunk_outlet.h"

#include "wire/surfaces.h"

namespace farfield {
namespace {

// A client shows nothing of a Generate until it has made all of it.
constexpr size_t kMostContentBytes = size_t{256} << 10;
constexpr int kMostStepNumbers = 4096;
constexpr int kMostKeptKeys = 256;

}  // namespace

void ChunkOutlet::StartGenerating(const GalaxyRevisions& revisions) {
  local_ = std::make_unique<Local>(Local{revisions});
}

bool ChunkOutlet::SendContent(const CacheKey& key, const Chunk& chunk, const Frame& planet_recipe) {
  if (!local_ || !Prepare(key, chunk, planet_recipe)) {
    for (const Frame& frame : chunk.content()) outbox_.Send(frame);
    return false;
  }
  v1::Generate& generate = ForStep();
  AddStep({chunk.untouched() ? ChunkStep::kContentAndEmptyState : ChunkStep::kContent,
           key.chunk.tier, key.chunk.cell},
          generate);
  generate.set_check(NextCheck(generate.check(), chunk.digest()));
  size_t bytes = 0;
  for (const Frame& frame : chunk.content()) bytes += frame->size();
  outbox_.Extended(bytes);
  return chunk.untouched();
}

bool ChunkOutlet::Prepare(const CacheKey& key, const Chunk& chunk, const Frame& planet_recipe) {
  const bool grounded = OnSurface(key.chunk);
  if (key.part || key.hidden == Hidden::kIncluded ||
      (grounded ? !planet_recipe : !InSpace(key.chunk)))
    return false;
  // The library takes these before any steps.
  const auto tell = [&](const auto& set) {
    if (!outbox_.open_generate().steps().empty()) outbox_.SealGenerate();
    set(ForStep());
    outbox_.Extended(0);
  };
  if (chunk.galaxy_revision() != local_->galaxy_revision) {
    const std::shared_ptr<const SharedRecipe> recipe = local_->revisions.recipe();
    if (!recipe || recipe->revision != chunk.galaxy_revision()) return false;
    tell([&](v1::Generate& generate) { generate.set_world(recipe->bytes); });
    local_->galaxy_revision = recipe->revision;
    local_->surface.reset();
  }
  if (grounded && std::exchange(local_->surface, key.chunk.cell[2]) != key.chunk.cell[2])
    tell([&](v1::Generate& generate) { generate.set_surface(*planet_recipe); });
  if (!grounded && std::exchange(local_->with_names, key.with_names) != key.with_names)
    tell([&](v1::Generate& generate) { generate.set_with_names(key.with_names); });
  return true;
}

v1::Generate& ChunkOutlet::ForStep() {
  const v1::Generate& open = outbox_.open_generate();
  if (open.has_completes() || open.credit_bytes() > kMostContentBytes ||
      open.steps_size() >= kMostStepNumbers)
    outbox_.SealGenerate();
  return outbox_.open_generate();
}

void ChunkOutlet::AddStep(const ChunkStep& step, v1::Generate& generate) {
  for (const int64_t number : local_->coder.Write(step)) generate.add_steps(number);
}

void ChunkOutlet::Drop(std::span<const ChunkKey> keys) {
  thread_local v1::ServerMessage message;
  v1::Drop& drop = *message.mutable_drop();
  for (const ChunkKey& key : keys) {
    // A Resume may have named any tier.
    if (local_ && key.tier <= kSurfaceTier) {
      AddStep({ChunkStep::kDrop, key.tier, key.cell}, ForStep());
      outbox_.Extended(0);
    } else {
      *drop.add_keys() = ToProto(key);
    }
  }
  if (drop.keys().empty()) return;
  outbox_.Send(message);
  // It keeps the memory of its keys, unless they were many.
  drop.keys_size() > kMostKeptKeys ? message.Clear() : drop.Clear();
}

void ChunkOutlet::Complete(uint64_t request_id, const v1::ViewComplete& ranges) {
  if (!local_) {
    thread_local v1::ServerMessage complete;
    complete.set_request_id(request_id);
    *complete.mutable_view_complete() = ranges;
    return outbox_.Send(complete);
  }
  v1::Generate& generate = ForStep();
  generate.set_completes(request_id);
  if (std::string bytes = ranges.SerializeAsString(); bytes != local_->ranges) {
    *generate.mutable_complete() = ranges;
    local_->ranges = std::move(bytes);
  }
  outbox_.Extended(0);
}

}  // namespace farfield
