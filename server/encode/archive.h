#pragma once

// Plain values as bytes, and back. A struct takes part through a function PartsOf, which ties its
// fields in an order that may only grow: a reader leaves those that it is not given as they are. An
// enum takes part through CountOf.

#include <bit>
#include <map>
#include <optional>
#include <protozero/buffer_string.hpp>
#include <protozero/varint.hpp>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "core/error.h"

namespace farfield {

// The namespace in which PartsOf and CountOf are found.
struct Archived {};

class ArchiveWriter {
 public:
  template <typename T>
  void Put(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      Put(std::bit_cast<int64_t>(value));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      protozero::add_varint_to_buffer(&bytes_,
                                      protozero::encode_zigzag64(static_cast<int64_t>(value)));
    } else if constexpr (std::ranges::range<T>) {
      Put(value.size());
      for (const auto& item : value) Put(item);
    } else {
      // PartsOf serves readers too, so it takes what may be changed.
      std::apply(
          [this](const auto&... parts) {
            this->Put(sizeof...(parts));
            (this->Put(parts), ...);
          },
          PartsOf(Archived(), const_cast<T&>(value)));
    }
  }
  void Put(const std::string& text) {
    Put(text.size());
    bytes_ += text;
  }
  template <typename First, typename Second>
  void Put(const std::pair<First, Second>& pair) {
    Put(pair.first);
    Put(pair.second);
  }
  template <typename T>
  void Put(const std::optional<T>& value) {
    Put(value.has_value());
    if (value) Put(*value);
  }
  template <typename... Choices>
  void Put(const std::variant<Choices...>& value) {
    Put(value.index());
    std::visit([this](const auto& choice) { this->Put(choice); }, value);
  }

  std::string Take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

// Throws kUnsupported for what a later writer has added, and protozero's exceptions for damage.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::string_view bytes) : at_(bytes.data()), end_(at_ + bytes.size()) {}

  template <typename T>
  void Get(T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      value = std::bit_cast<T>(Next());
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(Below(CountOf(Archived(), T())));
    } else if constexpr (std::is_integral_v<T>) {
      value = static_cast<T>(Next());
    } else {
      std::apply(
          [this](auto&... parts) {
            size_t left = this->Below(sizeof...(parts) + 1);
            ((left > 0 ? (--left, this->Get(parts)) : void()), ...);
          },
          PartsOf(Archived(), value));
    }
  }
  void Get(std::string& text) {
    const size_t size = Count();
    text.assign(at_, size);
    at_ += size;
  }
  template <typename T>
  void Get(std::vector<T>& items) {
    items.clear();
    for (size_t left = Count(); left > 0; --left) Get(items.emplace_back());
  }
  template <typename T, size_t kSize>
  void Get(std::array<T, kSize>& items) {
    for (size_t i = 0, count = Below(kSize + 1); i < count; ++i) Get(items[i]);
  }
  template <typename Key, typename T>
  void Get(std::map<Key, T>& items) {
    for (size_t left = Count(); left > 0; --left) {
      Key key;
      Get(key);
      Get(items[key]);
    }
  }
  template <typename First, typename Second>
  void Get(std::pair<First, Second>& pair) {
    Get(pair.first);
    Get(pair.second);
  }
  template <typename T>
  void Get(std::optional<T>& value) {
    if (Below(2) == 1) Get(value.emplace());
  }
  template <typename... Choices>
  void Get(std::variant<Choices...>& value) {
    const size_t wanted = Below(sizeof...(Choices));
    size_t index = 0;
    ((index++ == wanted ? Get(value.template emplace<Choices>()) : void()), ...);
  }

 private:
  int64_t Next() { return protozero::decode_zigzag64(protozero::decode_varint(&at_, end_)); }
  size_t Below(size_t limit) {
    const auto value = static_cast<uint64_t>(Next());
    if (value >= limit)
      throw Error(ErrorCode::kUnsupported, "a newer version of Farfield made the recipe");
    return static_cast<size_t>(value);
  }
  // Of things that each take a byte or more.
  size_t Count() {
    const auto count = static_cast<uint64_t>(Next());
    if (std::cmp_greater(count, end_ - at_)) throw protozero::end_of_buffer_exception();
    return static_cast<size_t>(count);
  }

  const char* at_;
  const char* end_;
};

}  // namespace farfield
