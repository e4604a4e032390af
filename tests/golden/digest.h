#pragma once

#include <bit>
#include <cstdint>
#include <ranges>
#include <string_view>
#include <type_traits>

#include "core/coordinates.h"
#include "core/hash.h"

namespace farfield {

// A hash of values in order. It reads every bit of each, and never a struct's padding.
class Digest {
 public:
  template <typename... Values>
  void Add(const Values&... values) {
    (AddOne(values), ...);
  }

  uint64_t value() const { return value_; }

 private:
  template <typename Value>
  void AddOne(const Value& value) {
    if constexpr (std::is_same_v<Value, Ticks>) {
      value_ = Hash(value_, static_cast<uint64_t>(value), static_cast<uint64_t>(value >> 64));
    } else if constexpr (std::is_floating_point_v<Value>) {
      value_ = Hash(value_, std::bit_cast<uint64_t>(double{value}));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      value_ = Hash(value_, static_cast<int64_t>(value));
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      value_ = Hash(value_, std::string_view(value));
    } else if constexpr (std::ranges::range<Value>) {
      AddOne(std::ranges::size(value));
      for (const auto& item : value) AddOne(item);
    } else if constexpr (requires { value.axes; }) {
      AddOne(value.axes);
    } else {
      Add(value.x, value.y);
    }
  }

  uint64_t value_ = 0;
};

}  // namespace farfield
