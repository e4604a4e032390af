#pragma once

#include <string_view>

#include "core/error.h"
#include "core/meter.h"

namespace farfield {

// The work that one query may do, counted in the time that it takes to generate a star. Counting
// work, not seconds, gives the same answer on every machine.
class Budget {
 public:
  // Making all the features of a galaxy, or looking through it for its brightest stars.
  static constexpr double kGalaxyCost = 2e6;

  // `advice` says how to ask for less, and must outlive it.
  Budget(double max_stars, std::string_view advice) : max_stars_(max_stars), advice_(advice) {}

  // These throw kTooLarge: the first before any work, the second on the way. That is also where a
  // query stops if it has taken too much memory.
  void Expect(double stars) const {
    if (stars <= max_stars_) return;
    throw Error(ErrorCode::kTooLarge,
                "that would be as much work as about {:.3g} stars, and the limit is {:.3g}: {}",
                stars, max_stars_, advice_);
  }
  void Spend(double stars) {
    Meter::Check();
    spent_ += stars;
    if (spent_ <= max_stars_) return;
    throw Error(ErrorCode::kTooLarge,
                "the search reached its limit, which is the work of {:.3g} stars: {}", max_stars_,
                advice_);
  }

 private:
  double max_stars_;
  std::string_view advice_;
  double spent_ = 0;
};

}  // namespace farfield
