#include "access/workers.h"

#include <unistd.h>

#include <ctime>

namespace farfield {
namespace {

using Clock = Account::Clock;

// For a job that waits. It may outlast the client that asked for it.
constexpr size_t kJobBytes = 1024;

// The processor time that the calling thread has used.
std::chrono::duration<double> ThreadTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

Workers::Workers(int cores, int front_niceness, int back_niceness, size_t job_bytes)
    : cores_(cores), job_bytes_(job_bytes) {
  for (const Side side : {kFront, kBack}) {
    for (int i = 0; i <= cores; ++i) {
      threads_.emplace_back(
          [this, side, niceness = side == kFront ? front_niceness : back_niceness] {
            // On Linux this changes the calling thread alone.
            [[maybe_unused]] const int result = nice(niceness);
            Work(crews_[side]);
          });
    }
  }
}

Workers::~Workers() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
  for (Crew& crew : crews_) crew.wake.notify_all();
}

void Workers::Run(const AccountPtr& account, Job job) {
  Queued queued{std::move(job), Hold(account)};
  queued.hold.Force(kJobBytes);
  const Clock::time_point now = Clock::now();
  if (account->IsHeavy(now)) account->HoldBack(Expense::kTime);
  std::unique_lock lock(mutex_);
  turns_.Push(account, std::move(queued), now);
  Dispatch(lock, nullptr);
}

size_t Workers::waiting() const {
  const std::lock_guard lock(mutex_);
  return turns_.size();
}

bool Workers::Suits(Side side, const Account& account, Clock::time_point now) const {
  const auto taken = [&](Side crew) {
    const auto found = crews_[crew].taken_for.find(&account);
    return found == crews_[crew].taken_for.end() ? 0 : found->second;
  };
  const int in_front = taken(kFront);
  const int at_back = taken(kBack);
  const size_t running = in_front + at_back;
  if (job_bytes_ > 0 && running > 0 && !account.HasRoom(2 * (running + 1) * job_bytes_))
    return false;
  const bool behind = in_front > 0 || account.IsHeavy(now);
  if (side == kFront) return !behind;
  // Several new accounts may have filled the front with long jobs before any was charged for one.
  return (behind || crews_[kFront].taken > cores_) && at_back < cores_;
}

void Workers::Dispatch(std::unique_lock<std::mutex>& lock, const Crew* awake) {
  std::array<int, 2> wakes{};
  const Clock::time_point now = Clock::now();
  for (const Side side : {kFront, kBack}) {
    Crew& crew = crews_[side];
    while (crew.taken <= cores_) {
      auto turn =
          turns_.Pop(now, [&](const Account& account) { return Suits(side, account, now); });
      if (!turn) break;
      ++crew.taken;
      ++crew.taken_for[turn->account.get()];
      crew.ready.push_back(std::move(*turn));
      ++wakes[side];
    }
  }
  lock.unlock();
  for (const Side side : {kFront, kBack}) {
    for (int i = &crews_[side] == awake ? 1 : 0; i < wakes[side]; ++i)
      crews_[side].wake.notify_one();
  }
}

void Workers::Work(Crew& crew) {
  std::chrono::duration<double> charged = ThreadTime();
  std::unique_lock lock(mutex_);
  while (true) {
    crew.wake.wait(lock, [&] { return stopping_ || !crew.ready.empty(); });
    if (stopping_) return;
    auto [account, queued] = std::move(crew.ready.front());
    crew.ready.pop_front();
    lock.unlock();
    std::exchange(queued, {}).job();
    const std::chrono::duration<double> before = std::exchange(charged, ThreadTime());
    account->Spend(charged - before, Clock::now());
    lock.lock();
    --crew.taken;
    if (--crew.taken_for[account.get()] == 0) crew.taken_for.erase(account.get());
    Dispatch(lock, &crew);
    lock.lock();
  }
}

}  // namespace farfield
