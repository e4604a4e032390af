#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "access/turns.h"
#include "stream/output/chunk_cache.h"

namespace farfield {

class Session;
class Shard;

// The chunks to load in one client's turn.
struct Load {
  std::vector<CacheKey> keys;
  // Null unless some are on a surface.
  std::shared_ptr<const Surface> surface;
};

// Has workers fill the cache for one shard. A client's chunks are chosen only when its turn comes,
// so nothing is made for a place that it has left, and nobody waits for a chunk that is far back in
// a queue.
class Loader {
 public:
  explicit Loader(Shard& shard) : shard_(shard) {}

  // ViewSender::TakeTurn is called once the others who asked have had theirs.
  void AskForTurn(const Session& session);
  // Gives turns while the workers have room.
  void Start();

 private:
  // A worker counts its load off by itself. In a crowd the result waits behind many clients'
  // messages, and the workers would stand idle meanwhile.
  struct UnderWay {
    std::atomic<int> running = 0;
    int unfinished = 0;
  };
  struct Result;

  // Its part of those that the workers should have at once.
  int MostLoads() const;
  bool Admits(const Account& account) const;
  // On a worker.
  void Run(const Load& load, const AccountPtr& account, UnderWay& under_way);
  void Finish(const std::shared_ptr<Result>& result);

  Shard& shard_;
  Turns<uint64_t> turns_;
  std::map<const Account*, UnderWay> under_way_;
  std::atomic<int> running_ = 0;
};

}  // namespace farfield
