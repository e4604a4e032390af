#pragma once

#include <vector>

#include "stream/runtime.h"

namespace farfield {

// Takes jobs from one network thread to another, in order. Those of one slice of turns go together,
// so the two threads meet at a lock once for all of them. Only the first thread may call it.
class Courier {
 public:
  Courier(Runtime& from, Runtime& to) : from_(from), to_(to) {}

  // Both ends are one thread, and so a job runs at once.
  bool direct() const { return &from_ == &to_; }

  // As with Runtime::Post, the job must take next to no time.
  template <typename Job>
  void Send(Job&& job) {
    if (direct()) return job();
    if (bag_.empty()) from_.Post([this] { Flush(); });
    bag_.emplace_back(std::forward<Job>(job));
  }

  // What was sent is then ahead of anything that the other thread comes to read from a socket.
  void Flush() {
    if (bag_.empty()) return;
    to_.Post([jobs = std::exchange(bag_, {})] {
      for (const Runtime::Job& job : jobs) job();
    });
  }

 private:
  Runtime& from_;
  Runtime& to_;
  std::vector<Runtime::Job> bag_;
};

}  // namespace farfield
