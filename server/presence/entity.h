#pragma once

#include <array>
#include <memory>
#include <string>

#include "access/access.h"
#include "presence/anchors.h"
#include "presence/signals.h"
#include "wire/motion.h"

namespace farfield::presence {

struct Bucket;

// A v1::Entity that has been checked.
struct Draft {
  // Throws an Error that names what is wrong.
  Draft(const v1::Entity& from, AnchorPtr frame, const v1::WorldInfo& world);

  // The most that rounding to steps can move it.
  double Slack() const;

  const v1::Entity& given;
  AnchorPtr anchor;
  Pose pose;
};
// The same for a place alone.
Position CheckedPosition(const v1::Position& position, const SharedAnchor& anchor,
                         const v1::WorldInfo& world);

// And for a box of space. In a flat world its corners need no z.
Box CheckedBox(const v1::Position& from, const v1::Position& to);

// Who last published an entity.
struct Claim {
  // An admin's is never taken by a player. Otherwise the later stands.
  auto operator<=>(const Claim&) const = default;

  bool by_admin = false;
  int64_t time_ms = 0;
  uint64_t node = 0;
};

// One entity as it is now, and the bytes that tell watchers of it, which they all share.
class Entity : public Channel {
 public:
  Entity(std::string its_player, std::string its_id)
      : player(std::move(its_player)), id(std::move(its_id)) {}

  void Take(const Draft& draft);

  const Spot& SpotAt(const v1::Clock& clock, int64_t time_ms) const;
  const Position& host() const { return anchor->Host(pose); }
  bool IsVisibleTo(const Access& access) const {
    return (!restricted && !access.region) || Shows(access, visible_to, host());
  }
  bool Shows(const Access& access, const std::string& only_to, const Position& at) const;

  // With no anchor.
  void Describe(v1::Entity& to) const;
  // A v1::Entity for a Nearby, with no anchor or slot.
  const std::string& Whole() const;
  // From the motion that it had at an earlier version of the same course.
  const EncodedMove& MoveFrom(uint64_t old_version, const Motion& old) const;

  // Starts to fetch what a watcher reads on each tick, which comes first.
  void Prefetch() const {
    for (const auto* line = reinterpret_cast<const char*>(this);
         line < reinterpret_cast<const char*>(&moves_[2]); line += 64)
      __builtin_prefetch(line);
  }

  uint64_t version = 0;
  // It rises when moves no longer lead from what watchers know.
  uint32_t course = 0;
  uint32_t state_version = 0;
  bool gone = false;
  bool restricted = false;
  // The participant that publishes it; 0 for none on this node.
  uint64_t owner = 0;
  // Tells a search that it has met this one already.
  mutable uint64_t mark = 0;
  AnchorPtr anchor;
  Motion motion;

 private:
  struct KeptMove {
    uint64_t from = 0;
    uint64_t to = 0;
    EncodedMove move;
  };

  mutable int64_t spot_ms_ = 0;
  mutable Spot spot_;
  // By how many versions each leads on, less one.
  mutable std::array<KeptMove, 4> moves_;

 public:
  const std::string player;
  const std::string id;
  std::string kind;
  std::string state;
  std::string visible_to;
  // As watchers get it.
  Pose pose;

  Claim claim;
  // When it leaves, unless it is published again; 0 while it has an owner.
  int64_t until_ms = 0;
  Hold hold;
  // It counts towards its player's limit.
  bool counted = false;
  // For the Index: each bucket that it is in, and its place there.
  std::array<std::pair<Bucket*, size_t>, 2> filed{};
  // For the Relay.
  struct {
    std::string subject;
    // In its player's subject, where another node's claim to it would come.
    std::shared_ptr<void> interest;
    int64_t sent_ms = 0;
    uint64_t serial = 0;
    uint64_t version = 0;
  } relayed;

 private:
  int StepLog2(const Draft& draft) const;

  Lattice lattice_;
  double tolerance_ = 0;
  mutable std::string whole_;
};
using EntityPtr = std::shared_ptr<Entity>;

// The most that one takes, with its state and its places in the index.
inline constexpr size_t kEntityBytes = 3072;

}  // namespace farfield::presence
