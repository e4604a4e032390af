#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <list>
#include <memory>
#include <vector>

#include "access/striped.h"
#include "stream/output/chunk.h"

namespace farfield {

// The chunks that were sent most recently, kept up to date with edits. Any thread may use it.
//
// A chunk is entered before a worker starts to load it, and collects the changes that are committed
// meanwhile. The worker may or may not see each of them, and revisions tell which. So a chunk in
// the cache has every change that has been announced, exactly once.
class ChunkCache {
 public:
  using Clock = std::chrono::steady_clock;

  explicit ChunkCache(size_t max_bytes);

  // Null unless it is ready. It stays in the cache for as long as it is held.
  std::shared_ptr<Chunk> Find(const CacheKey& key);
  // Starts to fetch what sending these will read, since few of them are in the processor's cache.
  void Prefetch(std::span<const ChunkKey> keys);
  // Whether it is loading or ready, in any form.
  bool Has(const ChunkKey& key) { return Lock(key)->forms.contains(key); }
  bool HasForm(const CacheKey& key) { return Lock(key.chunk)->PlaceOf(key).has_value(); }
  // Whether any chunk has ever been cut to a region.
  bool has_regions() const { return has_regions_; }
  // Returns false if it is loading or ready already.
  bool StartLoading(const CacheKey& key);
  // Returns false, and does nothing, unless it is loading.
  bool Await(const CacheKey& key, uint64_t waiter);
  // Returns the waiters. With no chunk, the load failed.
  std::vector<uint64_t> FinishLoading(const CacheKey& key, std::shared_ptr<Chunk> chunk);

  void Apply(const std::shared_ptr<const EncodedChunkChange>& change);
  // Forgets chunks until the rest fit beside `reserved_bytes`, or in a quarter of the cache, but
  // none that someone else holds. Returns those that will take a while to free.
  std::vector<std::shared_ptr<Chunk>> Trim(size_t reserved_bytes = 0);
  size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    // Null while it is loading.
    std::shared_ptr<Chunk> chunk;
    // When it last went to the front, and whether it has been used since.
    Clock::time_point listed;
    bool used = false;
    CacheKey key;
    size_t bytes = 0;
    std::vector<std::shared_ptr<const EncodedChunkChange>> missed;
    std::vector<uint64_t> waiters;
  };
  using Place = std::list<Entry>::iterator;

  struct Part {
    std::optional<Place> PlaceOf(const CacheKey& key);
    void Erase(Place place, std::list<Entry>& list);

    absl::flat_hash_map<ChunkKey, absl::InlinedVector<Place, 1>, ChunkKeyHash> forms;
    std::list<Entry> loading;
    // The newest first. One that has been used by the time it is the last goes round again.
    std::list<Entry> ready;
  };
  using Parts = Striped<Part>;

  static size_t IndexOf(const ChunkKey& key) { return Parts::IndexOf(ChunkKeyHash()(key)); }
  Parts::Locked Lock(const ChunkKey& key) { return parts_.LockAt(IndexOf(key)); }
  // After a change to its chunk.
  void Weigh(Entry& entry);

  const size_t max_bytes_;
  std::atomic<size_t> bytes_ = 0;
  std::atomic<size_t> ready_count_ = 0;
  std::atomic<bool> has_regions_ = false;
  Parts parts_;
  // For each part: its last chunk was listed no earlier. Trim goes by these, and renews them.
  std::array<std::atomic<Clock::time_point>, Parts::kParts> oldest_;
};

}  // namespace farfield
