#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

#include "access/striped.h"

namespace farfield {

// Holds each account to a rate, and lets it save up for a burst. It remembers only the accounts
// that have not yet earned back what they spent. Any thread may use it.
class RateLimiter {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds kBurst{5};

  // 0 is no limit. `things` is for messages.
  RateLimiter(uint32_t per_second, std::string_view things)
      : per_second_(per_second), things_(things) {}

  // Throws kRateLimited, and charges nothing, unless the account can afford at least one. It may
  // overdraw by the rest, since otherwise a large batch would never pass.
  void Charge(const std::string& account, int64_t count, Clock::time_point now);
  // Adds to what an account owes, for work that turned out larger than it was charged for.
  void Surcharge(const std::string& account, int64_t count, Clock::time_point now);
  // Gives back what was charged for work that was then not done.
  void Refund(const std::string& account, int64_t count);
  size_t accounts();

 private:
  struct Part {
    // When each will have its whole burst again.
    std::unordered_map<std::string, Clock::time_point> paid_until;
    size_t sweep_at = 0;
  };

  Striped<Part>::Locked Lock(const std::string& account) {
    return parts_.Lock(std::hash<std::string>()(account));
  }
  Clock::duration price() const { return Clock::duration(std::chrono::seconds(1)) / per_second_; }

  const uint32_t per_second_;
  const std::string_view things_;
  Striped<Part> parts_;
};

}  // namespace farfield
