#pragma once

#include <cstdint>
#include <string_view>

#include "access/hold.h"
#include "core/meter.h"

namespace farfield {

// While it lives, what this thread takes with `new` is added to a hold, and what it frees is taken
// off. So a job pays for its memory with no estimate of its own, and afterwards the hold covers
// whatever the job has left behind.
class Metered final : private Meter {
 public:
  // `what` names the job in a refusal. Both must outlive it.
  Metered(Hold& hold, std::string_view what);
  ~Metered();
  Metered(const Metered&) = delete;
  Metered& operator=(const Metered&) = delete;

  // The most that the job has had at once, with what the hold had before.
  size_t peak_bytes() const { return peak_bytes_; }

  // For the allocator.
  static Metered* Current() { return static_cast<Metered*>(current_); }
  void Count(int64_t bytes);

 private:
  void Afford(size_t more_bytes) override;
  bool IsHeavy() const override { return hold_.account()->IsHeavy(Account::Clock::now()); }

  Hold& hold_;
  const std::string_view what_;
  Meter* const outer_;
  int64_t bytes_;
  int64_t peak_bytes_;
};

}  // namespace farfield
