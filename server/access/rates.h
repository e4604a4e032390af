#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

namespace farfield {

// Holds each account to a rate, and lets it save up for a burst. It remembers only the accounts
// that have not yet earned back what they spent.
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
  size_t accounts() const { return paid_until_.size(); }

 private:
  const uint32_t per_second_;
  const std::string_view things_;
  // When each will have its whole burst again.
  std::unordered_map<std::string, Clock::time_point> paid_until_;
  size_t sweep_at_ = 0;
};

}  // namespace farfield
