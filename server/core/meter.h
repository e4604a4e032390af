#pragma once

#include <cstddef>
#include <utility>

namespace farfield {

// Whoever pays for the memory that this thread's job takes. Code that may take much calls Check or
// Expect where it is safe to stop. With no meter, as in a tool, neither does anything.
class Meter {
 public:
  // Throws kBusy or kTooLarge if the job has taken more than its payer may hold.
  static void Check() {
    if (current_ && current_->overdrawn_) current_->Afford(0);
  }
  // The same, before a step that takes about this much more and cannot be stopped.
  static void Expect(size_t bytes) {
    if (current_) current_->Afford(bytes);
  }
  // Whether it has a payer, who has not been keeping the workers busy. A cache should favour those.
  static bool IsForLightPayer() { return current_ && !current_->IsHeavy(); }

 protected:
  ~Meter() = default;
  virtual void Afford(size_t more_bytes) = 0;
  virtual bool IsHeavy() const = 0;

  static inline constinit thread_local Meter* current_ = nullptr;
  bool overdrawn_ = false;

  friend class Unmetered;
};

// For filling a cache that all jobs share, and that has a bound of its own.
class Unmetered {
 public:
  Unmetered() : paused_(std::exchange(Meter::current_, nullptr)) {}
  ~Unmetered() { Meter::current_ = paused_; }
  Unmetered(const Unmetered&) = delete;
  Unmetered& operator=(const Unmetered&) = delete;

 private:
  Meter* const paused_;
};

}  // namespace farfield
