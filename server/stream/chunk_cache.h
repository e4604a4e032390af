#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <list>
#include <memory>
#include <vector>

#include "stream/output/chunk.h"

namespace farfield {

// The chunks that were sent most recently, kept up to date with edits. For one thread.
//
// A chunk is entered before a worker starts to load it, and collects the changes that are committed
// meanwhile. The worker may or may not see each of them, and revisions tell which. So a chunk in
// the cache has every change that has been announced, exactly once.
class ChunkCache {
 public:
  explicit ChunkCache(size_t max_bytes) : max_bytes_(max_bytes) {}

  // Null unless it is ready. Valid until the next Trim.
  Chunk* Find(const CacheKey& key);
  // Whether it is loading or ready, in any form.
  bool Has(const ChunkKey& key) const { return forms_.contains(key); }
  bool HasForm(const CacheKey& key) { return PlaceOf(key).has_value(); }
  // Whether any chunk has ever been cut to a region.
  bool has_regions() const { return has_regions_; }
  // Returns false if it is loading or ready already.
  bool StartLoading(const CacheKey& key);
  // Returns false, and does nothing, unless it is loading.
  bool Await(const CacheKey& key, uint64_t waiter);
  // Returns the waiters. With no chunk, the load failed.
  std::vector<uint64_t> FinishLoading(const CacheKey& key, std::shared_ptr<Chunk> chunk);

  void Apply(const std::shared_ptr<const EncodedChunkChange>& change);
  // Forgets chunks until the rest fit beside `reserved_bytes`, but none that someone else holds.
  // Returns those that will take a while to free.
  std::vector<std::shared_ptr<Chunk>> Trim(size_t reserved_bytes = 0);
  size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    // Null while it is loading.
    std::shared_ptr<Chunk> chunk;
    CacheKey key;
    std::vector<std::shared_ptr<const EncodedChunkChange>> missed;
    std::vector<uint64_t> waiters;
  };
  using Place = std::list<Entry>::iterator;

  std::optional<Place> PlaceOf(const CacheKey& key);
  void Erase(Place place, std::list<Entry>& list);

  const size_t max_bytes_;
  size_t bytes_ = 0;
  bool has_regions_ = false;
  absl::flat_hash_map<ChunkKey, absl::InlinedVector<Place, 1>, ChunkKeyHash> forms_;
  std::list<Entry> loading_;
  // The most recently used first.
  std::list<Entry> ready_;
};

}  // namespace farfield
