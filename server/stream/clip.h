#pragma once

#include <string>
#include <unordered_set>

#include "stream/outbox.h"
#include "world/scope.h"

namespace farfield {

// Cuts one chunk of space down to the part that is in a client's region. It remembers which edited
// objects the client has, so that the client never hears even the id of one that stays outside.
class Clip {
 public:
  // `world` must outlive it.
  Clip(const World& world, const Box& region) : world_(world), scope_(0, region) {}

  // From an encoded ChunkContent.
  v1::ServerMessage Content(const Frame& frame) const;
  void Cut(v1::ChunkState& state);
  // Returns whether anything is left of it.
  bool Cut(v1::ChunkChange& change);

 private:
  // Returns whether the client is to have it. If it left the region, it becomes a tombstone.
  bool Show(v1::Object& object) const;

  const World& world_;
  const Scope scope_;
  std::unordered_set<std::string> shown_;
};

}  // namespace farfield
