#include "stream/chunk_cache.h"

#include <algorithm>

#include "stream/runtime.h"

namespace farfield {
namespace {

// Each edit is applied to every form of its chunk, and a moving client can ask for any number.
constexpr size_t kUsualForms = 64;

}  // namespace

std::optional<ChunkCache::Place> ChunkCache::PlaceOf(const CacheKey& key) {
  const auto found = forms_.find(key.chunk);
  if (found == forms_.end()) return std::nullopt;
  for (const Place place : found->second) {
    if (place->key == key) return place;
  }
  return std::nullopt;
}

void ChunkCache::Erase(Place place, std::list<Entry>& list) {
  const auto forms = forms_.find(place->key.chunk);
  forms->second.erase(std::ranges::find(forms->second, place));
  if (forms->second.empty()) forms_.erase(forms);
  list.erase(place);
}

Chunk* ChunkCache::Find(const CacheKey& key) {
  const std::optional<Place> place = PlaceOf(key);
  if (!place || !(*place)->chunk) return nullptr;
  ready_.splice(ready_.begin(), ready_, *place);
  return (*place)->chunk.get();
}

bool ChunkCache::StartLoading(const CacheKey& key) {
  if (PlaceOf(key)) return false;
  has_regions_ |= key.part.has_value();
  if (const auto found = forms_.find(key.chunk);
      found != forms_.end() && found->second.size() >= kUsualForms) {
    const auto idle = std::ranges::find_if(found->second, [](const Place place) {
      return place->key.part && place->chunk.use_count() == 1;
    });
    if (idle != found->second.end()) {
      bytes_ -= (*idle)->chunk->bytes();
      Erase(*idle, ready_);
    }
  }
  forms_[key.chunk].push_back(loading_.insert(loading_.end(), {.key = key}));
  return true;
}

bool ChunkCache::Await(const CacheKey& key, uint64_t waiter) {
  const std::optional<Place> place = PlaceOf(key);
  if (!place || (*place)->chunk) return false;
  std::vector<uint64_t>& waiters = (*place)->waiters;
  if (std::ranges::find(waiters, waiter) == waiters.end()) waiters.push_back(waiter);
  return true;
}

std::vector<uint64_t> ChunkCache::FinishLoading(const CacheKey& key, std::shared_ptr<Chunk> chunk) {
  const Place place = PlaceOf(key).value();
  std::vector<uint64_t> waiters = std::exchange(place->waiters, {});
  if (!chunk) {
    Erase(place, loading_);
    return waiters;
  }
  for (const auto& change : std::exchange(place->missed, {})) chunk->Apply(*change);
  bytes_ += chunk->bytes();
  place->chunk = std::move(chunk);
  ready_.splice(ready_.begin(), loading_, place);
  return waiters;
}

void ChunkCache::Apply(const std::shared_ptr<const EncodedChunkChange>& change) {
  const auto found = forms_.find(change->key());
  if (found == forms_.end()) return;
  for (const Place place : found->second) {
    // A cut chunk that came after the change was encoded was also loaded after it was stored.
    if (place->key.part && !change->for_regions()) continue;
    if (Chunk* chunk = place->chunk.get()) {
      bytes_ -= chunk->bytes();
      chunk->Apply(*change);
      bytes_ += chunk->bytes();
    } else {
      place->missed.push_back(change);
    }
  }
}

std::vector<std::shared_ptr<Chunk>> ChunkCache::Trim(size_t reserved_bytes) {
  std::vector<std::shared_ptr<Chunk>> large;
  const size_t most = max_bytes_ - std::min(reserved_bytes, max_bytes_ / 2);
  for (auto after = ready_.end(); bytes_ > most && after != ready_.begin();) {
    const auto oldest = std::prev(after);
    if (oldest->chunk.use_count() > 1) {
      after = oldest;
      continue;
    }
    bytes_ -= oldest->chunk->bytes();
    if (oldest->chunk->bytes() >= kSlowToFreeBytes) large.push_back(std::move(oldest->chunk));
    Erase(oldest, ready_);
  }
  return large;
}

}  // namespace farfield
