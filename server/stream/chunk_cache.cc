#include "stream/chunk_cache.h"

#include <algorithm>
#include <bitset>

#include "stream/sight.h"
#include "world/systems.h"

namespace farfield {
namespace {

// The cache's own records of a chunk.
constexpr size_t kEntryBytes = 640;

// In memory, and in each of the two encoded states.
size_t BytesOf(const v1::Object& object) {
  return object.SpaceUsedLong() + 2 * object.ByteSizeLong();
}
size_t BytesOf(const v1::EditedTile& tile) {
  // A chunk has thousands, and SpaceUsedLong is slow.
  const size_t in_memory = tile.properties().empty() ? sizeof tile + 32 : tile.SpaceUsedLong();
  return in_memory + 2 * tile.ByteSizeLong();
}

}  // namespace

void Chunk::Count(const auto& edited, int sign) {
  if (HasHidden(edited)) hidden_ += sign;
  const size_t bytes = BytesOf(edited);
  bytes_ = sign > 0 ? bytes_ + bytes : bytes_ - bytes;
}

Chunk::Chunk(const World& world, const CacheKey& key, const Surface* surface)
    : bytes_(kEntryBytes) {
  std::vector<v1::ChunkContent> parts;
  if (OnSurface(key.chunk)) {
    parts.push_back(surface->Content(key.chunk));
  } else {
    parts = world.cosmos().Content(key.chunk, key.with_names);
  }
  for (v1::ChunkContent& part : parts) {
    v1::ServerMessage message;
    *message.mutable_chunk_content() = std::move(part);
    bytes_ += content_.emplace_back(Encode(message))->capacity();
  }
  v1::ChunkState& state = *state_.mutable_chunk_state();
  if (world.head() > 0) {
    state = world.edits()->ReadChunk(key.chunk);
    AttachSystems(world.cosmos(), key.chunk, *state.mutable_objects());
  } else {
    *state.mutable_key() = ToProto(key.chunk);
  }
  for (const v1::Object& object : state.objects()) Count(object, 1);
  for (const v1::EditedTile& tile : state.tiles()) Count(tile, 1);
  if (hidden_ == 0) whole_state_ = Encode(state_);
}

v1::ServerMessage Chunk::StateFor(const Access& access) const {
  v1::ServerMessage state = state_;
  if (hidden_ > 0) Redact(access, state);
  return state;
}

Frame Chunk::StateFrameFor(const Access& access) {
  if (hidden_ == 0 || access.admin()) {
    if (!whole_state_) whole_state_ = Encode(state_);
    return whole_state_;
  }
  for (const v1::Object& object : state_.chunk_state().objects()) {
    if (object.owner() == access.player && HasHidden(object)) return Encode(StateFor(access));
  }
  if (!public_state_) public_state_ = Encode(StateFor({}));
  return public_state_;
}

void Chunk::Apply(const v1::ChunkChange& change) {
  if (change.revision() <= revision()) return;
  whole_state_ = public_state_ = nullptr;
  state_.mutable_chunk_state()->set_revision(change.revision());
  std::vector<std::string_view> outdated(change.removed().begin(), change.removed().end());
  for (const v1::Object& object : change.objects()) outdated.push_back(object.id());
  std::ranges::sort(outdated);

  auto& objects = *state_.mutable_chunk_state()->mutable_objects();
  for (int i = objects.size() - 1; i >= 0; --i) {
    if (!std::ranges::binary_search(outdated, std::string_view(objects[i].id()))) continue;
    Count(objects[i], -1);
    objects.SwapElements(i, objects.size() - 1);
    objects.DeleteSubrange(objects.size() - 1, 1);
  }
  for (const v1::Object& object : change.objects()) Count(*objects.Add() = object, 1);
  if (!change.tiles().empty()) ApplyTiles(change);
}

void Chunk::ApplyTiles(const v1::ChunkChange& change) {
  std::bitset<kChunkTiles> outdated;
  for (const v1::EditedTile& tile : change.tiles()) outdated[tile.index()] = true;
  auto& tiles = *state_.mutable_chunk_state()->mutable_tiles();
  for (int i = tiles.size() - 1; i >= 0; --i) {
    if (!outdated[tiles[i].index()]) continue;
    Count(tiles[i], -1);
    tiles.SwapElements(i, tiles.size() - 1);
    tiles.DeleteSubrange(tiles.size() - 1, 1);
  }
  for (const v1::EditedTile& tile : change.tiles()) {
    if (tile.revision() != 0) Count(*tiles.Add() = tile, 1);
  }
}

Chunk* ChunkCache::Find(const CacheKey& key) {
  const auto found = entries_.find(key);
  if (found == entries_.end() || !found->second.chunk) return nullptr;
  recent_.splice(recent_.begin(), recent_, found->second.place);
  return found->second.chunk.get();
}

bool ChunkCache::Has(const ChunkKey& key) const {
  return entries_.contains({key, false}) || entries_.contains({key, true});
}

bool ChunkCache::StartLoading(const CacheKey& key) { return entries_.try_emplace(key).second; }

bool ChunkCache::Await(const CacheKey& key, uint64_t waiter) {
  const auto found = entries_.find(key);
  if (found == entries_.end() || found->second.chunk) return false;
  std::vector<uint64_t>& waiters = found->second.waiters;
  if (std::ranges::find(waiters, waiter) == waiters.end()) waiters.push_back(waiter);
  return true;
}

std::vector<uint64_t> ChunkCache::FinishLoading(const CacheKey& key, std::unique_ptr<Chunk> chunk) {
  Entry& entry = entries_.at(key);
  std::vector<uint64_t> waiters = std::exchange(entry.waiters, {});
  if (!chunk) {
    entries_.erase(key);
    return waiters;
  }
  for (const v1::ChunkChange& change : std::exchange(entry.missed, {})) chunk->Apply(change);
  bytes_ += chunk->bytes();
  entry.chunk = std::move(chunk);
  entry.place = recent_.insert(recent_.begin(), key);
  return waiters;
}

void ChunkCache::Apply(const v1::ChunkChange& change) {
  for (const bool with_names : {false, true}) {
    const auto found = entries_.find({FromProto(change.key()), with_names});
    if (found == entries_.end()) continue;
    if (Chunk* chunk = found->second.chunk.get()) {
      bytes_ -= chunk->bytes();
      chunk->Apply(change);
      bytes_ += chunk->bytes();
    } else {
      found->second.missed.push_back(change);
    }
  }
}

void ChunkCache::Trim(size_t reserved_bytes) {
  for (; bytes_ > max_bytes_ - std::min(reserved_bytes, max_bytes_ / 2); recent_.pop_back()) {
    const auto oldest = entries_.find(recent_.back());
    bytes_ -= oldest->second.chunk->bytes();
    entries_.erase(oldest);
  }
}

}  // namespace farfield
