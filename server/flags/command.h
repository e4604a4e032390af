#pragma once

// Subcommands describe their flags with these, so that only main.cc pays for compiling the parser.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/error.h"

namespace farfield {

struct Flag {
  // Such as "--from".
  std::string name;
  // What its value looks like, such as "X,Y,Z". Empty for a switch.
  std::string value;
  std::string help;
  // Throws an Error for a wrong value, which is then shown with the flag's name.
  std::function<void(const std::string&)> set;
  bool required = false;
  // Otherwise giving it twice is an error.
  bool repeats = false;
  // If set, it is called when the flag is on the command line, and not from a variable or a file.
  std::function<void()> typed;
};

struct Command {
  std::string name;
  std::string summary;
  // Whole command lines.
  std::vector<std::string> examples;
  std::vector<Flag> flags;
  // It owns whatever the flags set.
  std::function<void()> run;
};

inline Flag Required(Flag flag) {
  flag.required = true;
  return flag;
}

inline std::string_view Trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

// The items between commas, less the space round them, and less any that are empty.
inline std::vector<std::string> SplitList(std::string_view text) {
  std::vector<std::string> items;
  for (size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
    end = text.find(',', start);
    if (const auto item = Trimmed(text.substr(start, end - start)); !item.empty())
      items.emplace_back(item);
  }
  return items;
}

// Nothing unless all of the text is one number. A whole number may have an exponent, as in "1e6".
template <typename Number>
std::optional<Number> NumberIn(std::string_view text) {
  Number value{};
  const auto [stop, error] =
      std::from_chars(text.begin() + (text.starts_with('+') ? 1 : 0), text.end(), value);
  if (error == std::errc() && stop == text.end()) return value;
  if constexpr (std::is_integral_v<Number>) {
    const std::optional<double> real = NumberIn<double>(text);
    if (real && std::abs(*real) < 0x1p53 && *real == std::floor(*real) &&
        text.find_first_of("eE") != std::string_view::npos &&
        std::in_range<Number>(static_cast<int64_t>(*real))) {
      return static_cast<Number>(*real);
    }
  }
  return std::nullopt;
}

template <typename Number>
Number ParseNumber(std::string_view text, Number least, Number most) {
  const std::optional<Number> value = NumberIn<Number>(text);
  if (!value || !(*value >= least && *value <= most)) {
    throw Error(ErrorCode::kInvalidArgument, "{} is not a {}number from {} to {}", Quoted(text),
                std::is_integral_v<Number> ? "whole " : "", least, most);
  }
  return *value;
}

// The help ends with the default, if that is within range and not 0.
template <typename Number>
Flag NumberFlag(std::string name, std::string help, Number& value,
                std::type_identity_t<Number> least, std::type_identity_t<Number> most) {
  if (value != 0 && value >= least) help += fmt::format(" (default {})", value);
  return {std::move(name), "N", std::move(help),
          [=, &value](const std::string& text) { value = ParseNumber(text, least, most); }};
}

template <typename Text>
Flag TextFlag(std::string name, std::string kind, std::string help, Text& value) {
  return {std::move(name), std::move(kind), std::move(help),
          [&value](const std::string& text) { value = text; }};
}

inline Flag Switch(std::string name, std::string help, bool& value) {
  return {std::move(name), "", std::move(help),
          [&value](const std::string& /*text*/) { value = true; }};
}

// For a command that wants only the [server] table of the file, which is read before it runs.
inline Flag ServerFileFlag() {
  return {"--config", "FILE", "The server's settings, in TOML", [](const std::string& /*path*/) {}};
}

// The first choice is the default.
template <typename Value>
Flag ChoiceFlag(std::string name, std::string help, Value& value,
                std::vector<std::pair<std::string, Value>> choices) {
  value = choices.front().second;
  std::string words;
  for (const auto& choice : choices) words += (words.empty() ? "" : "|") + choice.first;
  return {std::move(name), words, fmt::format("{} (default {})", help, choices.front().first),
          [=, &value](const std::string& text) {
            for (const auto& [word, meaning] : choices) {
              if (word != text) continue;
              value = meaning;
              return;
            }
            throw Error(ErrorCode::kInvalidArgument, "{} is not one of {}", Quoted(text), words);
          }};
}

}  // namespace farfield
