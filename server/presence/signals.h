#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "access/hold.h"
#include "core/coordinates.h"

namespace farfield::presence {

// A signal waits with its entity or its group, and watchers take it from there on their own ticks.
// So its sender pays once, however many hear it.
struct KeptSignal {
  // It rises with each signal on this node.
  uint64_t serial = 0;
  int64_t time_ms = 0;
  // The participant that sent it; 0 for another node's.
  uint64_t sender = 0;
  // A v1::Signal.
  std::string bytes;
  // Of its entity when it was sent.
  std::string visible_to;
  Position host;
  Hold hold;
};

// The recent signals of one entity, or to one group or player.
class Channel {
 public:
  void Keep(KeptSignal signal) {
    last_signal = signal.serial;
    signals_.push_back(std::move(signal));
  }
  void Expire(int64_t before_ms) {
    const auto kept = std::ranges::lower_bound(signals_, before_ms, {}, &KeptSignal::time_ms);
    if (kept == signals_.begin()) return;
    expired = std::prev(kept)->serial;
    signals_ = {std::make_move_iterator(kept), std::make_move_iterator(signals_.end())};
  }
  std::span<const KeptSignal> After(uint64_t serial) const {
    return {std::ranges::upper_bound(signals_, serial, {}, &KeptSignal::serial), signals_.end()};
  }
  bool silent() const { return signals_.empty(); }

  // The serials of the newest, and of the newest that has expired.
  uint64_t expired = 0;
  uint64_t last_signal = 0;

 private:
  std::vector<KeptSignal> signals_;
};

}  // namespace farfield::presence
