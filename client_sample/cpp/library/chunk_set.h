#pragma once

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "farfield/client.h"
#include "wire/chunk_key.h"

namespace farfield::client {

// The chunks that a client holds, kept in step with the server's messages, which must have passed
// CheckMessage. It raises the `chunk`, `dropped` and `changes` events.
class ChunkSet {
 public:
  // `events` must outlive the set.
  explicit ChunkSet(const Events& events) : events_(events) {}

  // Starts a connection. Drops the partial chunks, or all if revisions no longer mean what they
  // did.
  void Start(const v1::Welcome& welcome);
  // For the chunks that are yet to come.
  void Revise(const v1::WorldInfo& world) { world_ = std::make_shared<const v1::WorldInfo>(world); }
  // Call it at any ViewComplete: the server has by then put right or dropped every resumed chunk.
  void Confirm() { known_ = head_; }
  // Names every held chunk, in parts that each fit a frame.
  std::vector<v1::Resume> Resume(size_t frame_bytes) const;
  void DropAll();

  void Receive(v1::ChunkContent content);
  void Receive(const v1::ChunkState& state);
  void Receive(const v1::Changes& changes);
  void Receive(const v1::Drop& drop);

  const std::map<ChunkKey, Chunk>& held() const { return held_; }

 private:
  // The newest edit at some time, which tells a history from one that was put back and went on.
  struct Mark {
    uint64_t sequence = 0;
    int64_t time_ms = 0;
  };

  void Drop(const ChunkKey& key);

  const Events& events_;
  std::shared_ptr<const v1::WorldInfo> world_;
  std::map<ChunkKey, Chunk> held_;
  // Those of them that hold only the stars near the viewpoint.
  std::set<ChunkKey> partial_;
  // That of the latest Welcome, and that of the history which every held chunk is known to be from.
  Mark head_, known_;
  // Content whose ChunkState has not come yet.
  std::map<ChunkKey, v1::ChunkContent> arriving_;
};

}  // namespace farfield::client
