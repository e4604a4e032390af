#include "access/rates.h"

#include <algorithm>

#include "core/error.h"

namespace farfield {

void RateLimiter::Charge(const std::string& account, int64_t count, Clock::time_point now) {
  using std::chrono::milliseconds;
  if (per_second_ == 0) return;
  const auto part = Lock(account);
  if (part->paid_until.size() >= part->sweep_at) {
    std::erase_if(part->paid_until, [&](const auto& entry) { return entry.second <= now; });
    part->sweep_at = 2 * part->paid_until.size() + 16;
  }
  Clock::time_point& paid_until = part->paid_until.try_emplace(account, now).first->second;
  paid_until = std::max(paid_until, now);
  if (const Clock::duration wait = paid_until + price() - kBurst - now; wait.count() > 0) {
    const int64_t wait_ms = std::chrono::ceil<milliseconds>(wait).count();
    Error refusal(ErrorCode::kRateLimited, "the limit is {} {} a second: try again in {} ms",
                  per_second_, things_, wait_ms);
    refusal.retry_after_ms = wait_ms;
    throw Error(std::move(refusal));
  }
  paid_until += price() * std::max<int64_t>(count, 0);
}

void RateLimiter::Surcharge(const std::string& account, int64_t count, Clock::time_point now) {
  if (per_second_ == 0 || count <= 0) return;
  const auto part = Lock(account);
  Clock::time_point& paid_until = part->paid_until[account];
  paid_until = std::max(paid_until, now) + price() * count;
}

void RateLimiter::Refund(const std::string& account, int64_t count) {
  const auto part = Lock(account);
  if (const auto found = part->paid_until.find(account); found != part->paid_until.end())
    found->second -= price() * count;
}

size_t RateLimiter::accounts() {
  size_t count = 0;
  for (size_t i = 0; i < Striped<Part>::kParts; ++i) count += parts_.LockAt(i)->paid_until.size();
  return count;
}

}  // namespace farfield
