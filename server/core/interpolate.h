#pragma once

#include <algorithm>
#include <span>
#include <type_traits>

namespace farfield {

// A place between two rows of a table, found by a column that only rises or only falls. Call it
// with any column to interpolate that. Past an end of the table it stays at the end.
template <typename Row>
class Between {
 public:
  Between(std::type_identity_t<std::span<const Row>> table, double Row::*column, double value) {
    const bool rising = table.front().*column < table.back().*column;
    next_ = std::partition_point(table.data() + 1, &table.back(),
                                 [&](const Row& row) { return (row.*column < value) == rising; });
    const double from = next_[-1].*column;
    fraction_ = std::clamp((value - from) / (next_->*column - from), 0.0, 1.0);
  }

  double operator()(double Row::*column) const {
    return next_[-1].*column + (next_->*column - next_[-1].*column) * fraction_;
  }

 private:
  const Row* next_;
  double fraction_;
};

}  // namespace farfield
