#pragma once

#include <absl/container/inlined_vector.h>

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "stream/output/clip.h"
#include "stream/output/outbox.h"

namespace farfield {

// What one batch did to one chunk. A worker makes it, and then any thread may use it.
class EncodedChunkChange {
 public:
  EncodedChunkChange(const GeneratedWorld& generated_world, v1::ChunkChange change,
                     bool for_regions);

  const ChunkKey& key() const { return key_; }
  uint64_t revision() const { return revision_; }
  const std::vector<EncodedEditPtr>& edits() const { return edits_; }
  const std::vector<std::string>& removed() const { return removed_; }
  size_t Bytes() const;
  // Whether its objects have their whereabouts.
  bool for_regions() const { return for_regions_; }

  // The ChunkChange as a field of Changes, encoded once for all clients that are shown the same.
  // Null if a `clip` leaves nothing of it.
  Frame For(const Access& access, Clip* clip) const;

 private:
  Frame Encoded(const Access& access, Clip* clip) const;

  const ChunkKey key_;
  const uint64_t revision_;
  const bool for_regions_;
  std::vector<EncodedEditPtr> edits_;
  std::vector<std::string> removed_;
  // Of what has hidden properties; empty stands for nobody.
  std::set<std::string> owners_;
  // For the rest, unless there are no `owners_`.
  mutable std::mutex mutex_;
  mutable Frame whole_;
  // By those of `owners_` that a client is, on a line each.
  mutable std::map<std::string, Frame> redacted_;
};

// Indexes of EncodedChanges::chunks.
using ChunkIndexes = absl::InlinedVector<int, 4>;

// What one batch did to the chunks that are cached or watched.
struct EncodedChanges {
  // Its sender pays for it until every watcher has been told.
  Hold hold;
  // Its Changes, less the chunks.
  Frame author;
  std::vector<std::shared_ptr<const EncodedChunkChange>> chunks;
};

}  // namespace farfield
