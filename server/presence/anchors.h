#pragma once

// The frames that are in use, each looked up in the world once in a while.

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <optional>
#include <string>

#include "access/hold.h"
#include "wire/frames.h"
#include "world/world.h"

namespace farfield::presence {

// Where something is at one moment, as far as choosing neighbours needs.
struct Spot {
  // For one on a surface, its star's.
  Position in_space;
  // Metres in its system, or tiles.
  Vec3 local{};
};

// Only the hub's thread may call SpotOf.
class SharedAnchor : public Anchor {
 public:
  explicit SharedAnchor(const v1::Anchor& from);

  // The pose is carried on at its velocity, for a second at most.
  Spot SpotOf(const Pose& pose, const v1::Clock& clock, int64_t time_ms) const;
  // Where a region takes it to be.
  const Position& Host(const Pose& pose) const {
    return kind == FrameKind::kSpace ? pose.position : star_position;
  }

  const v1::Anchor proto;
  const std::string bytes = proto.SerializeAsString();
  // The same for all frames of one system, and another for each surface.
  const uint64_t realm;

 private:
  mutable int64_t origin_ms_ = 0;
  mutable Vec3 origin_{};
};
using AnchorPtr = std::shared_ptr<const SharedAnchor>;

// A frame, as a client names it.
using AnchorName = std::pair<FrameKind, std::string>;

// For a worker. Throws kNotFound or kInvalidArgument.
v1::Anchor LookUpAnchor(const World& world, const AnchorName& name);

class Anchors {
 public:
  // Null if it has to be looked up.
  AnchorPtr Find(const AnchorName& name) const;
  // Throws if the account cannot afford it.
  void Add(AnchorName name, const v1::Anchor& anchor, const AccountPtr& account, int64_t now_ms);
  // Whether the caller is now to look a known frame up again, and then to call Add, Keep or Forget.
  // Meanwhile it stays, so that what is in it moves on while the store is silent.
  bool StartRenewal(const AnchorName& name, int64_t now_ms);
  // The store has failed, so it stays as it is for a while.
  void Keep(const AnchorName& name, int64_t now_ms);
  void Forget(const AnchorName& name) { known_.erase(name); }
  // For an entity from another node, which brings its own.
  AnchorPtr Adopt(const v1::Anchor& anchor);
  // Stars move and bodies are destroyed, so none is trusted for long.
  void Sweep(int64_t now_ms);
  bool empty() const { return known_.empty() && adopted_.empty(); }

 private:
  struct Known {
    // Past its time it lasts as long as something is in it, and is renewed when it is next named.
    std::weak_ptr<const SharedAnchor> anchor;
    int64_t until_ms = 0;
    // Null once its time is over.
    AnchorPtr kept;
    std::optional<Hold> hold;
    bool renewing = false;
  };

  const AnchorPtr space_ = std::make_shared<SharedAnchor>(v1::Anchor());
  absl::flat_hash_map<AnchorName, Known> known_;
  // By their bytes.
  absl::flat_hash_map<std::string, AnchorPtr> adopted_;
};

// The square of the distance between two spots, in the unit of the first one's frame. It is
// infinite if the second cannot be seen from there at any range.
double SquaredDistance(const SharedAnchor& from, const Spot& here, const SharedAnchor& to,
                       const Spot& there);

}  // namespace farfield::presence
