#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace farfield {

// A place between two rows of a table, found by a column that only rises or only falls. Call it
// with any column to interpolate that. Past an end of the table it stays at the end.
template <typename Row>
class Between {
 public:
  template <size_t kRows>
  Between(const std::array<Row, kRows>& table, double Row::*column, double value) {
    const bool rising = table.front().*column < table.back().*column;
    next_ = std::partition_point(table.begin() + 1, table.end() - 1,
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
