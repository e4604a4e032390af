#pragma once

// Subcommands describe their flags with these, so that only main.cc pays for compiling the parser.

#include <charconv>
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

template <typename Number>
Number ParseNumber(std::string_view text, Number least, Number most) {
  Number value{};
  const auto [stop, error] =
      std::from_chars(text.begin() + (text.starts_with('+') ? 1 : 0), text.end(), value);
  if (error != std::errc() || stop != text.end() || !(value >= least && value <= most)) {
    throw Error(ErrorCode::kInvalidArgument, "{} is not a {}number from {} to {}", Quoted(text),
                std::is_integral_v<Number> ? "whole " : "", least, most);
  }
  return value;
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
