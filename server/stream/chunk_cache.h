#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <list>
#include <vector>

#include "stream/access.h"
#include "stream/outbox.h"
#include "wire/chunk_key.h"
#include "wire/surfaces.h"
#include "world/surface.h"
#include "world/world.h"

namespace farfield {

struct CacheKey {
  ChunkKey chunk;
  bool with_names = false;

  bool operator==(const CacheKey&) const = default;
};

// A chunk that is ready to send.
class Chunk {
 public:
  // Generates it and reads its edits, on any thread. Only a surface's chunk needs `surface`.
  Chunk(const World& world, const CacheKey& key, const Surface* surface = nullptr);

  const std::vector<Frame>& content() const { return content_; }
  uint64_t revision() const { return state_.chunk_state().revision(); }
  // With the properties that it may see. All clients that are shown the same share one frame,
  // except for the owners of hidden ones.
  v1::ServerMessage StateFor(const Access& access) const;
  Frame StateFrameFor(const Access& access);
  // Returns whether it has been used before.
  bool Use() { return std::exchange(used_, true); }
  // Skips a change that it already has.
  void Apply(const v1::ChunkChange& change);
  size_t bytes() const { return bytes_; }

 private:
  // For an Object or an EditedTile that comes, with 1, or goes, with -1.
  void Count(const auto& edited, int sign);
  void ApplyTiles(const v1::ChunkChange& change);

  std::vector<Frame> content_;
  v1::ServerMessage state_;
  // Each is null when it is out of date.
  Frame whole_state_;
  Frame public_state_;
  // The objects and tiles with hidden properties.
  int hidden_ = 0;
  bool used_ = false;
  size_t bytes_ = 0;
};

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
  // Whether it is loading or ready, with names or without.
  bool Has(const ChunkKey& key) const;
  // Returns false if it is loading or ready already.
  bool StartLoading(const CacheKey& key);
  // Returns false, and does nothing, unless it is loading.
  bool Await(const CacheKey& key, uint64_t waiter);
  // Returns the waiters. With no chunk, the load failed.
  std::vector<uint64_t> FinishLoading(const CacheKey& key, std::unique_ptr<Chunk> chunk);

  void Apply(const v1::ChunkChange& change);
  // Forgets chunks until the rest fit beside `reserved_bytes`.
  void Trim(size_t reserved_bytes = 0);
  size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    // Null while it is loading.
    std::unique_ptr<Chunk> chunk;
    std::vector<v1::ChunkChange> missed;
    std::vector<uint64_t> waiters;
    std::list<CacheKey>::iterator place;
  };
  struct Hasher {
    size_t operator()(const CacheKey& key) const { return ChunkKeyHash()(key.chunk); }
  };

  const size_t max_bytes_;
  size_t bytes_ = 0;
  absl::flat_hash_map<CacheKey, Entry, Hasher> entries_;
  // Of the ready ones, the most recently used first.
  std::list<CacheKey> recent_;
};

}  // namespace farfield
