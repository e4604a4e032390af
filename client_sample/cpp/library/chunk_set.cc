#include "library/chunk_set.h"

#include <set>
#include <string_view>
#include <utility>

namespace farfield::client {
namespace {

// Upper bounds on the encoded size of a HeldChunk, and of a Resume's envelope.
constexpr size_t kHeldChunkBytes = 64;
constexpr size_t kEnvelopeBytes = 32;

// What takes `chunk` to `state`.
v1::ChunkChange Difference(const Chunk& chunk, const v1::ChunkState& state) {
  v1::ChunkChange change;
  *change.mutable_key() = state.key();
  change.set_revision(state.revision());
  std::set<std::string_view> kept;
  for (const v1::Object& object : state.objects()) {
    kept.insert(object.id());
    const auto old = chunk.edited().find(object.id());
    if (old == chunk.edited().end() || old->second.revision() != object.revision() ||
        old->second.gone() != object.gone()) {
      *change.add_objects() = object;
    }
  }
  for (const auto& [id, object] : chunk.edited()) {
    if (!kept.contains(id)) change.add_removed(id);
  }
  if (!chunk.tiles()) return change;
  std::map<uint32_t, v1::EditedTile> old = chunk.tiles()->edited();
  for (const v1::EditedTile& tile : state.tiles()) {
    const auto had = old.extract(tile.index());
    if (had.empty() || had.mapped().revision() != tile.revision()) *change.add_tiles() = tile;
  }
  for (const auto& [index, tile] : old) change.add_tiles()->set_index(index);
  return change;
}

}  // namespace

void ChunkSet::Start(const v1::WorldInfo& world) {
  const bool same_history = world_ && world_->world_id() == world.world_id() &&
                            world_->history_epoch() == world.history_epoch();
  world_ = std::make_shared<const v1::WorldInfo>(world);
  arriving_.clear();
  if (!same_history) DropAll();
}

std::vector<v1::Resume> ChunkSet::Resume(size_t frame_bytes) const {
  v1::Resume empty;
  empty.set_world_id(world_->world_id());
  empty.set_history_epoch(world_->history_epoch());
  std::vector<v1::Resume> parts;
  size_t part_bytes = frame_bytes;
  for (const auto& [key, chunk] : held_) {
    if (part_bytes + kHeldChunkBytes > frame_bytes) {
      parts.push_back(empty);
      part_bytes = kEnvelopeBytes + empty.ByteSizeLong();
    }
    v1::HeldChunk& held = *parts.back().add_chunks();
    *held.mutable_key() = chunk.key();
    held.set_revision(chunk.revision());
    part_bytes += kHeldChunkBytes;
  }
  return parts;
}

void ChunkSet::DropAll() {
  for (const auto& [key, chunk] : std::exchange(held_, {})) {
    if (events_.dropped) events_.dropped(chunk.key());
  }
}

void ChunkSet::Receive(v1::ChunkContent content) {
  const auto [found, first_part] = arriving_.try_emplace(FromProto(content.key()));
  // A surface's chunk comes in one part, and two together would not be tiles.
  if (first_part || content.has_tiles()) {
    found->second = std::move(content);
  } else {
    found->second.MergeFrom(content);
  }
}

void ChunkSet::Receive(const v1::ChunkState& state) {
  const ChunkKey key = FromProto(state.key());
  auto arrived = arriving_.extract(key);
  if (const auto known = held_.find(key); known != held_.end() && arrived.empty()) {
    v1::Changes missed;
    *missed.add_chunks() = Difference(known->second, state);
    if (missed.chunks(0).objects().empty() && missed.chunks(0).removed().empty() &&
        missed.chunks(0).tiles().empty()) {
      known->second.Apply(missed.chunks(0));
    } else {
      Receive(missed);
    }
    return;
  }
  v1::ChunkContent content = arrived.empty() ? v1::ChunkContent() : std::move(arrived.mapped());
  *content.mutable_key() = state.key();
  Chunk& chunk = held_.insert_or_assign(key, Chunk(world_, std::move(content))).first->second;
  chunk.Apply(Difference(chunk, state));
  if (events_.chunk) events_.chunk(chunk);
}

void ChunkSet::Receive(const v1::Changes& changes) {
  // A batch is applied whole before anyone is told, so a moved object is never in two places.
  std::vector<const Chunk*> changed;
  for (const v1::ChunkChange& change : changes.chunks()) {
    const auto found = held_.find(FromProto(change.key()));
    if (found == held_.end()) continue;
    found->second.Apply(change);
    changed.push_back(&found->second);
  }
  for (const Chunk* chunk : changed) {
    if (events_.chunk) events_.chunk(*chunk);
  }
  if (events_.changes) events_.changes(changes);
}

void ChunkSet::Receive(const v1::Drop& drop) {
  for (const v1::ChunkKey& key : drop.keys()) {
    arriving_.erase(FromProto(key));
    if (held_.erase(FromProto(key)) > 0 && events_.dropped) events_.dropped(key);
  }
}

}  // namespace farfield::client
