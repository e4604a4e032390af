#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "presence/presence.h"

namespace farfield::presence {

// Whom one client sees, and what it has been told of each.
class Watcher {
 public:
  // `participant` neither sees its own entities nor hears its own signals.
  Watcher(Presence& presence, uint64_t participant);

  // The most that it takes for each entity in sight, which may have gone and be kept only by it.
  static constexpr size_t kBytesEach = kEntityBytes;

  // At the start of a tick, so that the waits for memory overlap.
  void Prefetch() const;
  // Both take effect at the next Tell. With no viewpoint, nothing is in sight.
  void ChooseNearest(const Access& access, const std::optional<Viewpoint>& from, uint32_t count,
                     int64_t time_ms);
  void ChooseInBox(const Access& access, const Box& box, uint32_t count);
  // The signals to the player and their groups.
  void Listen(const Access& access);
  // All leave at the next Tell, and nothing more is heard.
  void Stop();

  // A ServerMessage with all that has changed since the last; empty if nothing has.
  std::string Tell(const Access& access, int64_t now_ms);

 private:
  struct Slot {
    EntityPtr entity;
    // As the client has it. The version is 0 until it has been told.
    uint64_t version = 0;
    uint32_t course = 0;
    uint32_t state_version = 0;
    // Ticks from one update to the next, less one.
    uint8_t pause = 0;
    bool leaves = false;
    Motion motion;
  };
  struct Candidate;
  struct Message;

  bool Sees(const Access& access, const Entity& entity) const {
    return !entity.gone && entity.owner != participant_ && entity.IsVisibleTo(access);
  }
  void Seat(std::vector<Candidate>& chosen, double range);
  // Returns false, having told nothing, if it has leapt out of range since it was chosen.
  bool Update(uint32_t number, Slot& slot, Message& message);
  bool IsInRange(const Entity& entity) const;
  void Hear(const Access& access, const Entity& entity, bool enters, int64_t now_ms,
            Message& message) const;

  Presence& presence_;
  const uint64_t participant_;
  const int64_t started_ms_;
  std::vector<Slot> slots_;
  // As at the last choice.
  std::optional<Viewpoint> from_;
  int64_t chosen_ms_ = 0;
  Box box_;
  std::vector<std::shared_ptr<Channel>> channels_;
  // Those that have just left with signals still kept, and the last of those, which it has heard.
  std::vector<std::pair<std::weak_ptr<Entity>, uint64_t>> parted_;
  // That of the last entity that was sent whole.
  AnchorPtr last_anchor_;
  // The newest signal on the node at the last Tell.
  uint64_t heard_;
  uint32_t ticks_ = 0;
};

}  // namespace farfield::presence
