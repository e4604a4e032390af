#pragma once

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "library/messages.h"

namespace farfield::client {

// The server's time, from the quickest of the last few round trips. It drifts towards a new
// reading, so that what is drawn by it does not jump.
class ServerClock {
 public:
  // In milliseconds since 1970.
  double At(Clock::time_point now) const {
    const double most = kDrift * Ms(now - read_at_);
    return Ms(now.time_since_epoch()) + offset_ms_ + std::clamp(error_ms_, -most, most);
  }

  // The server's clock showed this at about the middle of a round trip that has just ended.
  void Read(int64_t time_ms, Clock::duration round_trip, Clock::time_point now) {
    const double local_ms = Ms(now.time_since_epoch());
    const bool first = readings_.empty();
    if (readings_.size() == kReadings) readings_.pop_front();
    readings_.emplace_back(round_trip,
                           static_cast<double>(time_ms) + Ms(round_trip) / 2 - local_ms);
    offset_ms_ = At(now) - local_ms;
    read_at_ = now;
    error_ms_ = std::ranges::min(readings_).second - offset_ms_;
    if (first || std::abs(error_ms_) > kJumpMs) offset_ms_ += std::exchange(error_ms_, 0);
  }
  // Another node has a clock of its own.
  void Distrust() {
    for (auto& [round_trip, offset_ms] : readings_) round_trip = Clock::duration::max();
  }

 private:
  static constexpr double kDrift = 0.05;
  static constexpr double kJumpMs = 250;
  static constexpr size_t kReadings = 8;

  static double Ms(Clock::duration time) {
    return std::chrono::duration<double, std::milli>(time).count();
  }

  std::deque<std::pair<Clock::duration, double>> readings_;
  Clock::time_point read_at_;
  double offset_ms_ = 0;
  double error_ms_ = 0;
};

}  // namespace farfield::client
