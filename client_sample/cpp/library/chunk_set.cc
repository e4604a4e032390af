#include "library/chunk_set.h"

#include <google/protobuf/util/message_differencer.h>

#include <set>
#include <string_view>
#include <utility>

namespace farfield::client {
namespace {

using google::protobuf::util::MessageDifferencer;

// Upper bounds on the encoded size of a HeldChunk, and of a Resume's envelope.
constexpr size_t kHeldChunkBytes = 64;
constexpr size_t kEnvelopeBytes = 32;

// What takes `chunk` to `state`. Revisions cannot tell, since a world that was put back in time
// gives the same ones to other edits.
v1::ChunkChange Difference(const Chunk& chunk, const v1::ChunkState& state) {
  v1::ChunkChange change;
  *change.mutable_key() = state.key();
  change.set_revision(state.revision());
  std::set<std::string_view> kept;
  for (const v1::Object& object : state.objects()) {
    kept.insert(object.id());
    const auto old = chunk.edited().find(object.id());
    if (old == chunk.edited().end() || !MessageDifferencer::Equals(old->second, object)) {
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
    if (had.empty() || !MessageDifferencer::Equals(had.mapped(), tile)) *change.add_tiles() = tile;
  }
  for (const auto& [index, tile] : old) change.add_tiles()->set_index(index);
  return change;
}

}  // namespace

void ChunkSet::Start(const v1::Welcome& welcome) {
  const v1::WorldInfo& world = welcome.world();
  const bool same_history = world_ && world_->world_id() == world.world_id() &&
                            world_->history_epoch() == world.history_epoch();
  world_ = std::make_shared<const v1::WorldInfo>(world);
  arriving_.clear();
  head_ = {welcome.head_sequence(), welcome.head_time_ms()};
  if (!same_history) DropAll();
  for (const ChunkKey& key : std::exchange(partial_, {})) Drop(key);
  if (held_.empty()) Confirm();
}

std::vector<v1::Resume> ChunkSet::Resume(size_t frame_bytes) const {
  v1::Resume empty;
  empty.set_world_id(world_->world_id());
  empty.set_history_epoch(world_->history_epoch());
  empty.set_known_sequence(known_.sequence);
  empty.set_known_time_ms(known_.time_ms);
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
  while (!held_.empty()) Drop(held_.begin()->first);
}

void ChunkSet::Drop(const ChunkKey& key) {
  arriving_.erase(key);
  partial_.erase(key);
  const auto dropped = held_.extract(key);
  if (held_.empty()) Confirm();
  if (!dropped.empty() && events_.dropped) events_.dropped(dropped.mapped().key());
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
  // Only new content can make a chunk whole.
  if (!arrived.empty()) partial_.erase(key);
  if (state.partial()) partial_.insert(key);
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
  for (const v1::ChunkKey& key : drop.keys()) Drop(FromProto(key));
}

}  // namespace farfield::client
