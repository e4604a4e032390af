#pragma once

#include <chrono>
#include <functional>

namespace farfield {

// How one copy of a batch came to this node.
struct Sending {
  std::chrono::steady_clock::time_point arrived = std::chrono::steady_clock::now();
  // For any thread. Null if the sender cannot go.
  std::function<bool()> hung_up;
};

// A sender that gives up on this node resends to another, which may refuse the batch. Unless the
// resend is marked as one, that leaves no fence, so a copy that may have been given up on is
// dropped.
class LateCopies {
 public:
  using Time = std::chrono::steady_clock::time_point;

  // A player who edits and leaves loses nothing.
  static constexpr std::chrono::milliseconds kOutlivesSender{500};
  // A node that is cut off sees no hang-up. The libraries give up on it after 5 s.
  static constexpr std::chrono::seconds kMostSilence{4};

  // A node that was frozen then reads what came meanwhile, which is older than it looks.
  static constexpr std::chrono::seconds kCatchingUp{2};

  explicit LateCopies(Time now) : in_touch_(now) {}

  // Call it whenever the store has answered, which is every second or so.
  void InTouch(Time now) {
    if (now - in_touch_ >= kMostSilence) silence_ended_ = now;
    in_touch_ = now;
  }

  bool Includes(const Sending& copy, Time now) const {
    if (!copy.hung_up) return false;
    if (copy.arrived + kMostSilence <= silence_ended_) return true;
    return (now - copy.arrived >= kOutlivesSender ||
            copy.arrived <= silence_ended_ + kCatchingUp) &&
           copy.hung_up();
  }

 private:
  Time in_touch_;
  Time silence_ended_ = Time::min();
};

}  // namespace farfield
