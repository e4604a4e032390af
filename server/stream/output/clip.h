#pragma once

// A chunk of space, cut down to the part that is in a client's region.

#include <absl/container/flat_hash_set.h>

#include <string>

#include "access/hold.h"
#include "stream/output/encoded_edit.h"

namespace farfield {

void ClipContent(const v1::WorldInfo& world, const Box& part, v1::ChunkContent& content);

// For one client and one chunk. It remembers which edited objects the client has, so that the
// client never hears even the id of one that stays outside.
class Clip {
 public:
  Clip(const Box& region, bool partial, AccountPtr account)
      : region_(region), partial_(partial), hold_(std::move(account)) {}

  // The Object that the client is to have, which is a tombstone if it has left the region. Empty
  // for none.
  std::string Show(const EncodedEdit& object, const Access& access);
  // Returns whether the client had it.
  bool Forget(const std::string& id);

  // As ChunkState.partial.
  bool partial() const { return partial_; }

 private:
  const Box region_;
  const bool partial_;
  absl::flat_hash_set<std::string> shown_;
  Hold hold_;
};

}  // namespace farfield
