#include "stream/output/chunk_cache.h"

#include <algorithm>

#include "stream/output/prefetch.h"

namespace farfield {
namespace {

// Each edit is applied to every form of its chunk, and a moving client can ask for any number.
constexpr size_t kUsualForms = 64;

}  // namespace

std::optional<ChunkCache::Place> ChunkCache::Part::PlaceOf(const CacheKey& key) {
  const auto found = forms.find(key.chunk);
  if (found == forms.end()) return std::nullopt;
  for (const Place place : found->second) {
    if (place->key == key) return place;
  }
  return std::nullopt;
}

void ChunkCache::Part::Erase(Place place, std::list<Entry>& list) {
  const auto found = forms.find(place->key.chunk);
  found->second.erase(std::ranges::find(found->second, place));
  if (found->second.empty()) forms.erase(found);
  list.erase(place);
}

ChunkCache::ChunkCache(size_t max_bytes) : max_bytes_(max_bytes) {
  for (auto& oldest : oldest_) oldest = Clock::time_point::max();
}

std::shared_ptr<Chunk> ChunkCache::Find(const CacheKey& key) {
  const auto part = Lock(key.chunk);
  const std::optional<Place> place = part->PlaceOf(key);
  if (!place || !(*place)->chunk) return nullptr;
  (*place)->used = true;
  return (*place)->chunk;
}

// Each pass follows the pointers that the last one fetched, so the misses of all the keys overlap.
void ChunkCache::Prefetch(std::span<const ChunkKey> keys) {
  for (const ChunkKey& key : keys) Lock(key)->forms.prefetch(key);
  const auto each_entry = [&](const auto& visit) {
    for (const ChunkKey& key : keys) {
      const auto part = Lock(key);
      if (const auto found = part->forms.find(key); found != part->forms.end())
        visit(*found->second.front());
    }
  };
  each_entry([](const Entry& entry) { PrefetchAll(std::span(&entry, 1)); });
  each_entry([](const Entry& entry) {
    if (entry.chunk) PrefetchAll(std::span(entry.chunk.get(), 1));
  });
}

bool ChunkCache::StartLoading(const CacheKey& key) {
  const auto part = Lock(key.chunk);
  if (part->PlaceOf(key)) return false;
  if (key.part) has_regions_ = true;
  if (const auto found = part->forms.find(key.chunk);
      found != part->forms.end() && found->second.size() >= kUsualForms) {
    const auto idle = std::ranges::find_if(found->second, [](const Place place) {
      return place->key.part && place->chunk.use_count() == 1;
    });
    if (idle != found->second.end()) {
      --ready_count_;
      bytes_ -= (*idle)->bytes;
      part->Erase(*idle, part->ready);
    }
  }
  part->forms[key.chunk].push_back(part->loading.insert(part->loading.end(), {.key = key}));
  return true;
}

bool ChunkCache::Await(const CacheKey& key, uint64_t waiter) {
  const auto part = Lock(key.chunk);
  const std::optional<Place> place = part->PlaceOf(key);
  if (!place || (*place)->chunk) return false;
  std::vector<uint64_t>& waiters = (*place)->waiters;
  if (std::ranges::find(waiters, waiter) == waiters.end()) waiters.push_back(waiter);
  return true;
}

std::vector<uint64_t> ChunkCache::FinishLoading(const CacheKey& key, std::shared_ptr<Chunk> chunk) {
  const auto part = Lock(key.chunk);
  const Place place = part->PlaceOf(key).value();
  std::vector<uint64_t> waiters = std::exchange(place->waiters, {});
  if (!chunk) {
    part->Erase(place, part->loading);
    return waiters;
  }
  for (const auto& change : std::exchange(place->missed, {})) chunk->Apply(*change);
  place->chunk = std::move(chunk);
  place->listed = Clock::now();
  ++ready_count_;
  Weigh(*place);
  if (part->ready.empty()) oldest_[IndexOf(key.chunk)] = place->listed;
  part->ready.splice(part->ready.begin(), part->loading, place);
  return waiters;
}

void ChunkCache::Weigh(Entry& entry) {
  const size_t before = std::exchange(entry.bytes, entry.chunk->bytes());
  bytes_ += entry.bytes - before;
}

void ChunkCache::Apply(const std::shared_ptr<const EncodedChunkChange>& change) {
  const auto part = Lock(change->key());
  const auto found = part->forms.find(change->key());
  if (found == part->forms.end()) return;
  for (const Place place : found->second) {
    // A cut chunk that came after the change was encoded was also loaded after it was stored.
    if (place->key.part && !change->for_regions()) continue;
    if (place->chunk) {
      const auto lock = place->chunk->Lock();
      place->chunk->Apply(*change);
      Weigh(*place);
    } else {
      place->missed.push_back(change);
    }
  }
}

std::vector<std::shared_ptr<Chunk>> ChunkCache::Trim(size_t reserved_bytes) {
  std::vector<std::shared_ptr<Chunk>> large;
  const size_t most = std::max(max_bytes_ - std::min(reserved_bytes, max_bytes_), max_bytes_ / 4);
  if (bytes_ <= most) return large;
  // Those that are held go round again until nothing else is left.
  size_t held_in_a_row = 0;
  const auto time_of = [](const auto& time) { return time.load(std::memory_order_relaxed); };
  while (bytes_ > most && held_in_a_row <= ready_count_) {
    const auto index = std::ranges::min_element(oldest_, {}, time_of) - oldest_.begin();
    // It is freed after the lock is.
    std::shared_ptr<Chunk> forgotten;
    const auto part = parts_.LockAt(index);
    const Clock::time_point oldest = oldest_[index];
    if (oldest == Clock::time_point::max()) break;
    if (!part->ready.empty() && part->ready.back().listed <= oldest) {
      const auto last = std::prev(part->ready.end());
      if (const bool held = last->chunk.use_count() > 1; std::exchange(last->used, false) || held) {
        last->listed = Clock::now();
        held_in_a_row = held ? held_in_a_row + 1 : 0;
        part->ready.splice(part->ready.begin(), part->ready, last);
      } else {
        held_in_a_row = 0;
        --ready_count_;
        bytes_ -= last->bytes;
        forgotten = std::move(last->chunk);
        if (last->bytes >= kSlowToFreeBytes) large.push_back(forgotten);
        part->Erase(last, part->ready);
      }
    }
    oldest_[index] = part->ready.empty() ? Clock::time_point::max() : part->ready.back().listed;
  }
  return large;
}

}  // namespace farfield
