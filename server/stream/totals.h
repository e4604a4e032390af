#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>

#include "stream/limits.h"

namespace farfield {

// The upper bounds of the buckets for waits, in seconds.
inline constexpr std::array kWaitBuckets = {0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
                                            0.1,    0.25,  0.5,    1.0,   2.5,  5.0,   10.0};

// One thread changes it, and any may read it.
template <typename Number>
class Count {
 public:
  void Set(Number value) { value_.store(value, std::memory_order_relaxed); }
  void Add(Number more = 1) { Set(get() + more); }
  Number get() const { return value_.load(std::memory_order_relaxed); }

 private:
  std::atomic<Number> value_{};
};

// What one shard has done, and what waits there.
struct ShardTotals {
  void NoteChunkWait(std::chrono::duration<double> wait) {
    chunk_waits[std::ranges::lower_bound(kWaitBuckets, wait.count()) - kWaitBuckets.begin()].Add();
    chunk_wait_seconds.Add(wait.count());
  }

  Count<int64_t> sessions;
  Count<uint64_t> chunks_sent;
  Count<uint64_t> chunks_loaded;
  Count<uint64_t> cache_hits;
  Count<uint64_t> messages;
  Count<uint64_t> chunk_turns;
  std::atomic<size_t> unsent_bytes = 0;
  std::array<Count<uint64_t>, std::tuple_size_v<RefusalCounts>> refusals;
  std::array<Count<uint64_t>, kWaitBuckets.size() + 1> chunk_waits;
  Count<double> chunk_wait_seconds;
};

}  // namespace farfield
