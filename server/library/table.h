#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "encode/given.h"
#include "farfield/generate.h"

// Columns are made on first use, and so an answer with no rows must still ask for each.
struct ff_table {  // NOLINT(readability-identifier-naming)
  // In the order of ff_type.
  using Values = std::variant<std::monostate, std::vector<uint8_t>, std::vector<int32_t>,
                              std::vector<float>, std::vector<double>, std::vector<const char*>>;

  // A column of `value_of` each of `items`, which must be as many as in any other column. Its type
  // follows what that gives: a number of a type above, or any text.
  template <typename Items, typename ValueOf>
  void Add(std::string name, const Items& items, const ValueOf& value_of) {
    using Value = std::remove_cvref_t<
        std::invoke_result_t<ValueOf, std::ranges::range_reference_t<const Items>>>;
    constexpr bool kIsText = !std::is_arithmetic_v<Value>;
    std::vector<std::conditional_t<kIsText, const char*, Value>> values;
    // Even an empty column has an address.
    values.reserve(std::ranges::size(items) + 1);
    for (const auto& item : items) {
      if constexpr (kIsText) {
        values.push_back(texts.emplace_back(std::invoke(value_of, item)).c_str());
      } else {
        values.push_back(std::invoke(value_of, item));
      }
    }
    rows = values.size();
    columns.emplace_back(std::move(name), std::move(values));
  }

  // For a table of one row.
  template <typename Value>
  void Set(std::string name, const Value& value) {
    Add(std::move(name), std::span(&value, 1), std::identity());
  }

  void AddTraits(const std::vector<farfield::Given>& given);
  void AddProperties(const std::vector<farfield::Given>& given);

  size_t rows = 0;
  std::vector<std::pair<std::string, Values>> columns;
  std::deque<std::string> texts;
};
