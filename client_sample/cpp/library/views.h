#pragma once

#include <deque>
#include <optional>

#include "farfield/client.h"
#include "library/back_off.h"
#include "library/messages.h"

namespace farfield::client {

// The game's view: when it is sent, and whether the client holds all of it.
class Views {
 public:
  // The client holds every chunk of the view that was last set.
  bool complete() const { return complete_; }
  // The view whose chunks the client should hold, if any. After a refusal, it is an earlier one.
  const v1::View* standing() const;
  bool unsent() const { return due_ && standing() != nullptr; }

  void Set(v1::View view);
  // The game has set one that cannot even be sent.
  void RefuseLatest();
  // The server is about to send chunks anew, and will complete the view again.
  void MarkIncomplete() { complete_ = false; }
  void OnDisconnected();

  // The view to send now under `id`, if there is one.
  std::optional<v1::View> TakeDue(RequestId id, const v1::Limits& limits, Clock::time_point now);
  // Returns whether it is the latest view that is now complete.
  bool OnComplete(RequestId id);
  // Ignores an id that is not a view's.
  void OnRefused(RequestId id, const v1::Error& refusal, Clock::time_point now);

 private:
  struct Sent {
    RequestId id;
    v1::View view;
  };

  // Unset once it is refused.
  std::optional<v1::View> latest_;
  // Those that the server has not refused, oldest first. The last is the one that stands there.
  std::deque<Sent> sent_;
  bool due_ = false;
  bool complete_ = false;
  Clock::time_point not_before_;
  Clock::time_point last_refusal_;
  BackOff back_off_{std::chrono::milliseconds(100)};
};

}  // namespace farfield::client
