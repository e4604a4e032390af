#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace farfield {

// An array for vector code: it only grows, is not initialised by growing, and may be read and
// written for one whole vector past the size that was reserved. Its owner keeps the count.
template <typename T>
class Column {
 public:
  static constexpr size_t kPadding = 64;

  // Makes room for `size` values, keeping those that are there.
  T* Reserve(size_t size) {
    if (size + kPadding > capacity_) {
      const size_t capacity = std::max(size + kPadding, capacity_ * 2);
      auto larger = std::make_unique_for_overwrite<T[]>(capacity);
      std::copy_n(values_.get(), capacity_, larger.get());
      values_ = std::move(larger);
      capacity_ = capacity;
    }
    return data();
  }

  T* data() { return values_.get(); }
  const T* data() const { return values_.get(); }
  T& operator[](size_t index) { return values_[index]; }
  const T& operator[](size_t index) const { return values_[index]; }

 private:
  std::unique_ptr<T[]> values_;
  size_t capacity_ = 0;
};

}  // namespace farfield
