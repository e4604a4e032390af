#pragma once

#include <absl/container/btree_set.h>

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "encode/star_rows.h"
#include "stream/output/clip.h"
#include "stream/output/encoded_changes.h"
#include "stream/output/watchers.h"
#include "world/surface.h"

namespace farfield {

struct CacheKey {
  ChunkKey chunk;
  bool with_names = false;
  StarCoding coding = StarCoding::kPlain;
  // The galaxy's revision, and whether its generated content has what only admins are shown.
  uint32_t revision = 1;
  Hidden hidden = Hidden::kLeftOut;
  // Set if the edge of a client's region, or of its cube of stars, runs through it: what is inside.
  std::optional<Box> part;

  bool operator==(const CacheKey&) const = default;
};

// A chunk that is ready to send.
class Chunk {
 public:
  // Generates it and reads its edits, on any thread. Only a surface's chunk needs `surface`.
  Chunk(const World& world, const CacheKey& key, const Surface* surface, Watchers& watchers);

  // Once it is in the cache, hold this round any use of its edits.
  [[nodiscard]] std::unique_lock<std::mutex> Lock() { return std::unique_lock(mutex_); }

  std::span<const Frame> content() const { return content_; }
  const Watchers::ListPtr& watchers() const { return watchers_; }
  // Those that were generated, and what its sites count as.
  size_t stars() const { return stars_; }
  // Of its content, and the revision of the galaxy that this is from.
  uint64_t digest() const { return digest_; }
  int galaxy_revision() const { return galaxy_revision_; }
  // Its state has nothing but its key.
  bool untouched() const { return age_.revision == 0 && edits_.empty(); }
  const ChunkAge& age() const { return age_; }
  // With the properties that it may see. All clients that are shown the same share one frame,
  // except for the owners of hidden ones and those with a `clip`.
  Frame StateFor(const Access& access, Clip* clip = nullptr);
  // Returns whether it has been used before.
  bool Use() { return std::exchange(used_, true); }
  // Starts to fetch what sending it will read.
  void Prefetch() const;
  // Skips a change that it already has.
  void Apply(const EncodedChunkChange& change);
  // In memory; and at least those of its frames.
  size_t bytes() const { return bytes_; }
  size_t wire_bytes() const { return wire_bytes_; }

 private:
  struct ById {
    using is_transparent = void;
    static std::string_view Of(const EncodedEditPtr& edit) { return edit->id; }
    static std::string_view Of(std::string_view id) { return id; }
    bool operator()(const auto& a, const auto& b) const { return Of(a) < Of(b); }
  };

  void ReadEdits(const World& world, bool for_regions);
  void Add(EncodedEditPtr edit);
  void Remove(std::string_view id);
  // For an edit that comes, with 1, or goes, with -1.
  void Count(const EncodedEdit& edit, int sign);
  Frame EncodeState(const Access& access, Clip* clip) const;

  // What every sending reads comes first.
  std::mutex mutex_;
  absl::InlinedVector<Frame, 1> content_;
  // Each is null when it is out of date.
  Frame whole_state_;
  const Watchers::ListPtr watchers_;
  ChunkAge age_;
  size_t stars_ = 0;
  size_t wire_bytes_ = 0;
  uint64_t digest_ = 0;
  int galaxy_revision_ = 0;
  bool used_ = false;
  // How many have hidden properties: in all under "", and for each player or group that is shown
  // some.
  std::map<std::string, int> hidden_;
  absl::btree_set<EncodedEditPtr, ById> edits_;
  Frame public_state_;
  const ChunkKey key_;
  size_t bytes_;
};

}  // namespace farfield
