#include "access/rates.h"

#include <algorithm>

#include "core/error.h"

namespace farfield {

void RateLimiter::Charge(const std::string& account, int64_t count, Clock::time_point now) {
  using std::chrono::milliseconds;
  if (per_second_ == 0) return;
  if (paid_until_.size() >= sweep_at_) {
    std::erase_if(paid_until_, [&](const auto& entry) { return entry.second <= now; });
    sweep_at_ = 2 * paid_until_.size() + 1024;
  }
  const Clock::duration price = Clock::duration(std::chrono::seconds(1)) / per_second_;
  Clock::time_point& paid_until = paid_until_.try_emplace(account, now).first->second;
  paid_until = std::max(paid_until, now);
  if (const Clock::duration wait = paid_until + price - kBurst - now; wait.count() > 0) {
    const int64_t wait_ms = std::chrono::ceil<milliseconds>(wait).count();
    Error refusal(ErrorCode::kRateLimited, "the limit is {} {} a second: try again in {} ms",
                  per_second_, things_, wait_ms);
    refusal.retry_after_ms = wait_ms;
    throw Error(std::move(refusal));
  }
  Surcharge(account, count, now);
}

void RateLimiter::Surcharge(const std::string& account, int64_t count, Clock::time_point now) {
  if (per_second_ == 0 || count <= 0) return;
  Clock::time_point& paid_until = paid_until_[account];
  paid_until =
      std::max(paid_until, now) + Clock::duration(std::chrono::seconds(1)) / per_second_ * count;
}

void RateLimiter::Refund(const std::string& account, int64_t count) {
  if (const auto found = paid_until_.find(account); found != paid_until_.end())
    found->second -= Clock::duration(std::chrono::seconds(1)) / per_second_ * count;
}

}  // namespace farfield
