#include "library/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace {

using farfield::Given;

const ff_table::Values* FindColumn(const ff_table* table, const char* name) {
  if (!table || !name) return nullptr;
  for (const auto& [own, values] : table->columns) {
    if (own == name) return &values;
  }
  return nullptr;
}

std::string PropertyText(const Given& given, std::string_view key) {
  const auto found = given.properties.find(key);
  if (found == given.properties.end()) return "";
  return std::visit([](const auto& value) { return fmt::format("{}", value); },
                    found->second.value);
}

double PropertyNumber(const Given& given, std::string_view key) {
  const auto found = given.properties.find(key);
  if (found == given.properties.end()) return NAN;
  const farfield::PropertyValue& value = found->second.value;
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
  if (const auto* whole = std::get_if<int64_t>(&value)) return static_cast<double>(*whole);
  return std::get<double>(value);
}

}  // namespace

void ff_table::AddTraits(const std::vector<Given>& given) {
  Add("traits", given,
      [](const Given& row) { return fmt::format("{}", fmt::join(row.traits, ",")); });
}

void ff_table::AddProperties(const std::vector<Given>& given) {
  std::map<std::string_view, bool> has_text;
  for (const Given& row : given) {
    for (const auto& [key, property] : row.properties)
      has_text[key] |= std::holds_alternative<std::string>(property.value);
  }
  for (const auto& entry : has_text) {
    const std::string name = fmt::format("properties.{}", entry.first);
    if (entry.second) {
      Add(name, given, [&](const Given& row) { return PropertyText(row, entry.first); });
    } else {
      Add(name, given, [&](const Given& row) { return PropertyNumber(row, entry.first); });
    }
  }
}

size_t ff_table_rows(const ff_table* table) { return table ? table->rows : 0; }

size_t ff_table_columns(const ff_table* table) { return table ? table->columns.size() : 0; }

const char* ff_table_column_name(const ff_table* table, size_t column) {
  return column < ff_table_columns(table) ? table->columns[column].first.c_str() : nullptr;
}

ff_type ff_table_column_type(const ff_table* table, const char* name) {
  const ff_table::Values* values = FindColumn(table, name);
  return values ? static_cast<ff_type>(values->index()) : FF_NO_COLUMN;
}

const void* ff_table_column(const ff_table* table, const char* name, ff_type type) {
  if (type == FF_NO_COLUMN || ff_table_column_type(table, name) != type) return nullptr;
  return std::visit(
      [](const auto& values) -> const void* {
        if constexpr (requires { values.data(); }) return values.data();
        return nullptr;
      },
      *FindColumn(table, name));
}

void ff_table_free(ff_table* table) { delete table; }
