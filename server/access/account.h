#pragma once

// All that the server spends for a client is charged to its account. docs/accounts.md states the
// rules.

#include <absl/container/flat_hash_map.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace farfield {

// A stranger has no token. The lower the standing, the sooner it is refused as the server fills.
enum class Standing { kStranger, kPlayer, kAdmin };

enum class Expense { kTime, kMemory, kDisk, kSeats };
inline constexpr std::array<std::string_view, 4> kExpenseNames = {"time", "memory", "disk",
                                                                  "seats"};

// Whether an account may hold `mine` of a resource, when all accounts together then hold `all`. It
// may hold as much as it leaves free, so there is always some for the next. `least` is an amount
// that is too small to crowd anyone out.
bool IsWithinShare(Standing standing, size_t mine, size_t all, size_t total, size_t least);

class Accounts;

// Any thread may use it.
class Account {
 public:
  using Clock = std::chrono::steady_clock;

  Account(Accounts& accounts, std::string name, Standing standing)
      : accounts_(accounts), name_(std::move(name)), standing_(standing) {}

  // For messages and the log, with its user's text quoted.
  const std::string& name() const { return name_; }
  Standing standing() const { return standing_; }

  // Processor time, on whichever thread. It is forgotten over a few seconds.
  void Spend(std::chrono::duration<double> time, Clock::time_point now);
  // Whether it has lately kept more than a quarter of a core busy.
  bool IsHeavy(Clock::time_point now) const;
  // Its place among those who wait: now, or if it is heavy, later by what it has spent.
  Clock::time_point TurnAt(Clock::time_point now) const;

  size_t held_bytes() const { return held_bytes_; }
  // Whether it could take this much more memory now.
  bool HasRoom(size_t bytes) const;

  // Counts a wait or a refusal, and now and then says so in the log.
  void HoldBack(Expense resource);

 private:
  friend class Accounts;
  friend class Hold;

  double RecentSeconds(Clock::time_point now) const;
  // Returns false, and changes nothing, if it may not hold so much and is not `forced` to.
  bool Exchange(size_t old_bytes, size_t new_bytes, bool forced);
  bool Affords(size_t mine, size_t all) const;

  Accounts& accounts_;
  const std::string name_;
  const Standing standing_;
  // When what it has spent was, or will be, down to one second. So one number holds both the amount
  // and its age.
  std::atomic<double> one_second_at_ = -1e9;
  // So that two requests for memory do not both find the same room.
  std::mutex mutex_;
  std::atomic<size_t> held_bytes_ = 0;
  // By Expense, in seconds of the clock.
  std::array<std::atomic<int64_t>, 4> quiet_until_{};
};

using AccountPtr = std::shared_ptr<Account>;

// It must outlive its accounts. Any thread may use it.
class Accounts {
 public:
  explicit Accounts(size_t memory_bytes) : memory_bytes_(memory_bytes) {}

  // The same account for the same name, for as long as it holds or owes anything.
  AccountPtr Open(const std::string& name, Standing standing);
  // For work that is done for everyone. It is never heavy.
  const AccountPtr& own() const { return own_; }

  // Before any is used: HoldBack then only counts.
  void Hush() { hushed_ = true; }

  size_t size() const { return open_count_; }
  size_t memory_bytes() const { return memory_bytes_; }
  size_t held_bytes() const { return held_bytes_; }
  double spent_seconds() const { return spent_seconds_; }
  uint64_t held_back(Expense resource) const { return held_back_[static_cast<size_t>(resource)]; }

 private:
  friend class Account;

  const size_t memory_bytes_;
  std::atomic<size_t> held_bytes_ = 0;
  std::atomic<double> spent_seconds_ = 0;
  std::array<std::atomic<uint64_t>, 4> held_back_{};
  std::atomic<int64_t> logged_at_ = 0;
  bool hushed_ = false;
  const AccountPtr own_ = std::make_shared<Account>(*this, "the server", Standing::kAdmin);
  // For the rest.
  std::mutex mutex_;
  absl::flat_hash_map<std::string, AccountPtr> open_;
  std::atomic<size_t> open_count_ = 0;
  size_t sweep_at_ = 0;
};

}  // namespace farfield
