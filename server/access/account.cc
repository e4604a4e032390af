#include "access/account.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cmath>

namespace farfield {
namespace {

// Spent time falls to 1/e of itself in this long, so a steady core's worth adds up to this much.
constexpr double kMemorySeconds = 2;
constexpr double kHeavySeconds = kMemorySeconds / 4;
// For each second that it has spent beyond that, others may overtake an account for this long.
constexpr double kYieldSeconds = 4;

constexpr size_t kLeastBytes = size_t{1} << 20;
constexpr int64_t kLogEverySeconds = 60;

double SecondsOf(Account::Clock::time_point time) {
  return std::chrono::duration<double>(time.time_since_epoch()).count();
}

}  // namespace

bool IsWithinShare(Standing standing, size_t mine, size_t all, size_t total, size_t least) {
  if (standing == Standing::kAdmin) return all <= total;
  const size_t part = standing == Standing::kPlayer ? 16 : 4;
  const size_t ceiling = total - std::min(total - 1, (total + part - 1) / part);
  return all <= ceiling && mine <= std::max(ceiling - all, least);
}

double Account::RecentSeconds(Clock::time_point now) const {
  return std::exp(std::max((one_second_at_ - SecondsOf(now)) / kMemorySeconds, -40.0));
}

void Account::Spend(std::chrono::duration<double> time, Clock::time_point now) {
  if (this == accounts_.own_.get()) return;
  accounts_.spent_seconds_ += time.count();
  double before = one_second_at_;
  while (!one_second_at_.compare_exchange_weak(
      before, SecondsOf(now) + kMemorySeconds * std::log(RecentSeconds(now) + time.count()))) {
  }
}

bool Account::IsHeavy(Clock::time_point now) const { return RecentSeconds(now) > kHeavySeconds; }

Account::Clock::time_point Account::TurnAt(Clock::time_point now) const {
  return now + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(
                   kYieldSeconds * std::max(0.0, RecentSeconds(now) - kHeavySeconds)));
}

bool Account::Affords(size_t mine, size_t all) const {
  const size_t total = accounts_.memory_bytes_;
  if (standing_ != Standing::kPlayer)
    return IsWithinShare(standing_, mine, all, total, kLeastBytes);
  // Halving alone would let a dozen greedy players leave a modest one nothing.
  const size_t modest = std::max(kLeastBytes, total / 64);
  return (mine <= modest || all <= total / 16 * 13) &&
         IsWithinShare(standing_, mine, all, total, modest);
}

bool Account::HasRoom(size_t bytes) const {
  return Affords(held_bytes_ + bytes, accounts_.held_bytes_ + bytes);
}

bool Account::Exchange(size_t old_bytes, size_t new_bytes, bool forced) {
  const size_t change = new_bytes - old_bytes;
  size_t all = accounts_.held_bytes_;
  // Many connections may have one account, and what cannot be refused need not wait for them.
  std::unique_lock lock(mutex_, std::defer_lock);
  if (!forced) lock.lock();
  do {
    if (!forced && !Affords(held_bytes_ + change, all + change)) return false;
  } while (!accounts_.held_bytes_.compare_exchange_weak(all, all + change));
  held_bytes_ += change;
  return true;
}

void Account::HoldBack(Expense resource) {
  const auto index = static_cast<size_t>(resource);
  ++accounts_.held_back_[index];
  if (accounts_.hushed_) return;
  const auto now = static_cast<int64_t>(SecondsOf(Clock::now()));
  // A line a second in all, or many accounts together would fill the log.
  if (now < quiet_until_[index] || accounts_.logged_at_.exchange(now) == now) return;
  quiet_until_[index] = now + kLogEverySeconds;
  spdlog::warn("holding back {}, which has used its share of the {}", name_, kExpenseNames[index]);
}

AccountPtr Accounts::Open(const std::string& name, Standing standing) {
  const std::lock_guard lock(mutex_);
  if (open_.size() >= sweep_at_) {
    const Account::Clock::time_point now = Account::Clock::now();
    absl::erase_if(open_, [&](const auto& entry) {
      return entry.second.use_count() == 1 && entry.second->RecentSeconds(now) < 0.001;
    });
    sweep_at_ = 2 * open_.size() + 1024;
  }
  AccountPtr& account = open_[name];
  if (!account) account = std::make_shared<Account>(*this, name, standing);
  open_count_ = open_.size();
  return account;
}

}  // namespace farfield
