#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "access/hold.h"
#include "access/turns.h"

namespace farfield {

// Threads for one kind of work, which take accounts in turn and charge them for their time.
//
// A job cannot be interrupted, so turns alone would leave everyone waiting for a few long ones.
// There are therefore two crews. The front one runs at most one job for each account, and none for
// an account that is heavy. The back one has a lower priority, and runs the rest: an account can
// fill every idle core there, but never every thread.
class Workers {
 public:
  using Job = std::function<void()>;

  // The higher a crew's niceness, the more it gives way to other threads. If each job needs
  // `job_bytes`, an account runs several at once only while they leave it as much again.
  Workers(int cores, int front_niceness, int back_niceness, size_t job_bytes = 0);
  // Waits for the jobs that are running, and drops the others.
  ~Workers();

  // Any thread may call these. A job must not throw.
  void Run(const AccountPtr& account, Job job);
  size_t waiting() const;

 private:
  enum Side { kFront, kBack };
  struct Queued {
    Job job;
    Hold hold;
  };
  struct Crew {
    std::deque<Turns<Queued>::Turn> ready;
    // Jobs that are ready or running.
    int taken = 0;
    absl::flat_hash_map<const Account*, int> taken_for;
    std::condition_variable wake;
  };

  bool Suits(Side side, const Account& account, Account::Clock::time_point now) const;
  // Gives jobs to the threads that are free. `awake` is the crew of a caller that will take one. It
  // unlocks first, or a thread would wake only to wait for the lock.
  void Dispatch(std::unique_lock<std::mutex>& lock, const Crew* awake);
  void Work(Crew& crew);

  const int cores_;
  const size_t job_bytes_;
  mutable std::mutex mutex_;
  Turns<Queued> turns_;
  std::array<Crew, 2> crews_;
  bool stopping_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace farfield
