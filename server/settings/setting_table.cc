#include "settings/setting_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace farfield {

Setting Number(std::string key, double& value, double least, double most) {
  return {std::move(key),
          [=, &value](const TomlValue& toml) { value = toml.Number(least, most) + 0.0; },
          [&value] { return fmt::format("{}", value); }};
}

Setting Whole(std::string key, int& value, int least, int most) {
  return {std::move(key), [=, &value](const TomlValue& toml) { value = toml.Whole(least, most); },
          [&value] { return fmt::format("{}", value); }};
}

Setting Boolean(std::string key, bool& value) {
  return {std::move(key), [&value](const TomlValue& toml) { value = toml.Flag(); },
          [&value] { return fmt::format("{}", value); }};
}

std::string TomlTexts(const std::vector<std::string>& texts) {
  std::vector<std::string> quoted(texts.size());
  std::ranges::transform(texts, quoted.begin(), TomlText);
  return fmt::format("[{}]", fmt::join(quoted, ", "));
}

std::string TomlText(std::string_view text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text),
                              toml::format_flags::allow_unicode_strings);
  return out.str();
}

void ReadTable(const toml::table& table, const std::string& prefix,
               const std::vector<Setting>& settings) {
  for (const auto& [name, node] : table) {
    // In quotes, "stars.interference_ly" is one key, and not the setting.
    const bool dotted = name.str().find('.') != std::string_view::npos;
    const TomlValue value{node, prefix + (dotted ? TomlText(name.str()) : std::string(name.str()))};
    if (const auto found = std::ranges::find(settings, value.key, &Setting::key);
        found != settings.end()) {
      found->read(value);
    } else if (std::ranges::any_of(settings, [&](const Setting& s) {
                 return s.key.starts_with(value.key + '.');
               })) {
      ReadTable(value.Table(), value.key + '.', settings);
    } else {
      std::vector<std::string> known;
      for (const Setting& setting : settings) {
        const std::string word =
            node.is_table() ? setting.key.substr(0, setting.key.find('.')) : setting.key;
        if (known.empty() || known.back() != word) known.push_back(word);
      }
      throw value.Unknown(known);
    }
  }
}

std::string WriteTable(const std::vector<Setting>& settings) {
  std::vector<std::string> lines;
  for (const Setting& setting : settings) {
    if (setting.write) lines.push_back(setting.key + " = " + setting.write());
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

Error Blame(const toml::table& file, std::initializer_list<std::string_view> keys,
            std::string_view why) {
  for (const std::string_view key : keys) {
    if (const toml::node* node = file.at_path(key).node()) {
      return TomlValue{*node, std::string(key)}.Refusal(fmt::format("cannot work: {}", why));
    }
  }
  return {ErrorCode::kInvalidArgument, "{}", why};
}

}  // namespace farfield
