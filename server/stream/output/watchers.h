#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "access/striped.h"
#include "wire/chunk_key.h"

namespace farfield {

// The sessions that are sent each chunk's changes. Any thread may use it, and it must outlive its
// lists.
class Watchers {
 public:
  // One chunk's. A cached chunk keeps it at hand, so that starting to watch looks nothing up.
  class List;
  using ListPtr = std::shared_ptr<List>;

  // A session's place in a list, until this is destroyed.
  class Watch {
   public:
    Watch() = default;
    Watch(ListPtr list, uint64_t session);
    Watch(Watch&&) noexcept = default;
    Watch& operator=(Watch&& other) noexcept;
    ~Watch() { End(); }

    explicit operator bool() const { return list_ != nullptr; }
    void Prefetch() const { __builtin_prefetch(list_.get()); }

   private:
    void End();

    ListPtr list_;
    uint32_t place_ = 0;
  };

  ListPtr Of(const ChunkKey& key);
  // Whether anyone has its list, and so may be watching.
  bool Has(const ChunkKey& key) { return Lock(key)->contains(key); }
  std::vector<uint64_t> SessionsOf(const ChunkKey& key);

 private:
  using Map = absl::flat_hash_map<ChunkKey, std::weak_ptr<List>, ChunkKeyHash>;

  Striped<Map>::Locked Lock(const ChunkKey& key) { return lists_.Lock(ChunkKeyHash()(key)); }

  Striped<Map> lists_;
};

}  // namespace farfield
