#include "settings/property_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"

namespace farfield {
namespace {

constexpr size_t kMostProperties = 32;
constexpr size_t kLongestKeyBytes = 64;
constexpr size_t kLongestValueBytes = 1024;
constexpr size_t kMostChoices = 256;

std::string ReadPropertyText(const TomlValue& toml) {
  if (toml.Text().size() > kLongestValueBytes)
    throw toml.Refusal(fmt::format("has a text of over {} bytes", kLongestValueBytes));
  return toml.Text();
}

decltype(PropertyRule::value) ReadPropertyValue(const TomlValue& toml) {
  const auto number = [&](const toml::node& node) {
    return TomlValue{node, toml.key}.Number(-1e300, 1e300);
  };
  const toml::node& node = toml.node;
  if (node.is_boolean()) return PropertyValue(toml.Flag());
  if (node.is_integer()) return PropertyValue(node.as_integer()->get());
  if (node.is_number()) return PropertyValue(number(node));
  if (node.is_string()) return PropertyValue(ReadPropertyText(toml));
  const toml::array* list = node.as_array();
  if (list && list->is_homogeneous<std::string>() && list->size() <= kMostChoices) {
    PropertyRule::Choices choices;
    for (const toml::node& choice : *list) choices.push_back(ReadPropertyText({choice, toml.key}));
    return choices;
  }
  if (!list || list->size() != 2 || !(*list)[0].is_number() || !(*list)[1].is_number()) {
    throw toml.Refusal(fmt::format(
        R"(must be a value, a range such as [100, 500], or up to {} texts to choose from, such as ["poor", "rich"])",
        kMostChoices));
  }
  const auto ordered = [&](auto least, auto most) {
    if (least > most)
      throw toml.Refusal(fmt::format("runs from {} down to {}: put the least first", least, most));
    return PropertyRule::Range<decltype(least)>{least, most};
  };
  if (list->is_homogeneous<int64_t>())
    return ordered((*list)[0].as_integer()->get(), (*list)[1].as_integer()->get());
  return ordered(number((*list)[0]), number((*list)[1]));
}

// A number keeps its point, which tells it from an integer.
std::string ValueToml(const PropertyValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return TomlText(*text);
  const std::string text =
      std::visit([](const auto& plain) { return fmt::format("{}", plain); }, value);
  return std::holds_alternative<double>(value) && text.find_first_of(".e") == text.npos
             ? text + ".0"
             : text;
}

std::string RuleToml(const PropertyRule& rule) {
  const auto range = [](const auto* of) {
    return fmt::format("[{}, {}]", ValueToml(of->least), ValueToml(of->most));
  };
  if (const auto* fixed = std::get_if<PropertyValue>(&rule.value)) return ValueToml(*fixed);
  if (const auto* choices = std::get_if<PropertyRule::Choices>(&rule.value))
    return TomlTexts(*choices);
  if (const auto* whole = std::get_if<PropertyRule::Range<int64_t>>(&rule.value))
    return range(whole);
  return range(std::get_if<PropertyRule::Range<double>>(&rule.value));
}

}  // namespace

Setting PropertyTable(std::string key, bool hidden, std::vector<PropertyRule>& rules) {
  const auto read = [&rules, hidden](const TomlValue& toml) {
    if (!toml.node.is_table()) throw toml.Refusal("must be a table, such as {ore = [100, 500]}");
    for (const auto& [name, node] : toml.Table()) {
      const TomlValue value{node, fmt::format("{}.{}", toml.key, name.str())};
      if (name.empty() || name.length() > kLongestKeyBytes || HasControlCharacter(name.str()))
        throw value.Refusal(
            fmt::format("is no key: one has from 1 to {} bytes of text", kLongestKeyBytes));
      if (std::ranges::count(rules, name.str(), &PropertyRule::key) > 0)
        throw value.Refusal("is among both the properties and the hidden ones");
      if (rules.size() == kMostProperties)
        throw value.Refusal(fmt::format("is one too many: a rule gives up to {}", kMostProperties));
      rules.push_back({std::string(name.str()), hidden, ReadPropertyValue(value)});
    }
  };
  const auto write = [&rules, hidden] {
    std::vector<std::string> parts;
    for (const PropertyRule& rule : rules) {
      if (rule.hidden == hidden) parts.push_back(TomlText(rule.key) + " = " + RuleToml(rule));
    }
    return fmt::format("{{{}}}", fmt::join(parts, ", "));
  };
  return {std::move(key), read, write};
}

size_t MostBytes(const std::vector<PropertyRule>& rules) {
  constexpr size_t kFramingBytes = 24;
  size_t bytes = 0;
  for (const PropertyRule& rule : rules) {
    size_t longest = 0;
    if (const auto* choices = std::get_if<PropertyRule::Choices>(&rule.value)) {
      for (const std::string& choice : *choices) longest = std::max(longest, choice.size());
    } else if (const auto* text =
                   std::get_if<std::string>(std::get_if<PropertyValue>(&rule.value))) {
      longest = text->size();
    }
    bytes += kFramingBytes + rule.key.size() + longest;
  }
  return bytes;
}

}  // namespace farfield
