#pragma once

// Settings as a list of keys, which reads a file and writes one.

#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "settings/toml_table.h"

namespace farfield {

// One key, bound to the value that it sets.
struct Setting {
  std::string key;
  std::function<void(const TomlValue&)> read;
  // As TOML. Null for one that names a file, whose content is stored in its place.
  std::function<std::string()> write;
};

Setting Number(std::string key, double& value, double least, double most);
Setting Whole(std::string key, int& value, int least, int most);

Setting Boolean(std::string key, bool& value);

std::string TomlText(std::string_view text);
// Such as ["a", "b"].
std::string TomlTexts(const std::vector<std::string>& texts);

// Throws kInvalidArgument for a key that is not among `settings`.
void ReadTable(const toml::table& table, const std::string& prefix,
               const std::vector<Setting>& settings);
// A line for each.
std::string WriteTable(const std::vector<Setting>& settings);

// Blames the first of `keys` that the file gives, since the defaults agree with each other.
Error Blame(const toml::table& file, std::initializer_list<std::string_view> keys,
            std::string_view why);

}  // namespace farfield
