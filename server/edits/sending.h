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

// A sender that gives up on this node resends to another, which may refuse the batch. A refusal
// leaves no trace, so it is final only if the first copy is never stored afterwards.
class LateCopies {
 public:
  using Time = std::chrono::steady_clock::time_point;

  // A player who edits and leaves loses nothing. The libraries wait this long before they resend.
  static constexpr std::chrono::milliseconds kOutlivesSender{500};
  // A node that is cut off sees no hang-up. The libraries give up on it after 5 s.
  static constexpr std::chrono::seconds kMostSilence{4};

  // Call it whenever the store has answered, which is every second or so.
  void InTouch(Time now) {
    if (now - in_touch_ >= kMostSilence) given_up_before_ = now - kMostSilence;
    in_touch_ = now;
  }

  bool Includes(const Sending& copy, Time now) const {
    return copy.hung_up && (copy.arrived <= given_up_before_ ||
                            (now - copy.arrived >= kOutlivesSender && copy.hung_up()));
  }

 private:
  Time in_touch_;
  Time given_up_before_;
};

}  // namespace farfield
