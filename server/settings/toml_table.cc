#include "settings/toml_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/text.h"
#include "text/matching.h"

namespace farfield {
namespace {

std::string_view LastPart(std::string_view key) { return key.substr(key.rfind('.') + 1); }

}  // namespace

toml::table ParseToml(std::string_view text, const std::string& file) {
  try {
    return toml::parse(text, file);
  } catch (const toml::parse_error& error) {
    const uint32_t line = error.source().begin.line;
    for (uint32_t skipped = 1; skipped < line; ++skipped) text.remove_prefix(text.find('\n') + 1);
    const std::string_view wrong = text.substr(0, text.find_first_of("\r\n"));
    const bool bare = wrong.find('=') != std::string_view::npos &&
                      wrong.find_first_of("\"'") == std::string_view::npos;
    // A message may end up in a log.
    const bool secret = wrong.find("secret") != wrong.npos || wrong.find("database") != wrong.npos;
    throw Error(
        ErrorCode::kInvalidArgument, "{}:{}: {} is not valid TOML in UTF-8: {}{}", file, line,
        secret ? "that line" : Quoted(wrong), secret ? "check its quotes" : error.description(),
        bare ? R"( (write numbers as 1234.5; text, and a seed of 2^63 or more, go in "quotes"))"
             : "");
  }
}

Error TomlValue::Refusal(std::string_view why) const {
  const toml::source_region& source = node.source();
  const bool plain = std::ranges::all_of(key, [](char c) { return c > ' ' && c <= '~'; });
  return {ErrorCode::kInvalidArgument,     "{}:{}: {} {}",
          source.path ? *source.path : "", source.begin.line,
          plain ? key : Quoted(key),       why};
}

double TomlValue::Number(double least, double most) const {
  if (!node.is_number())
    throw Refusal(node.is_string() ? "must be a number, without quotes" : "must be a number");
  const double value = node.value_or(HUGE_VAL);
  if (!(value >= least && value <= most)) {
    throw Refusal(fmt::format("is {}, but must be from {} to {}", value, least, most));
  }
  return value;
}

int TomlValue::Whole(int least, int most) const {
  const double value = Number(least, most);
  if (value != std::floor(value)) throw Refusal("must be a whole number");
  return static_cast<int>(value);
}

bool TomlValue::Flag() const {
  if (!node.is_boolean()) throw Refusal("must be true or false, without quotes");
  return node.as_boolean()->get();
}

std::string TomlValue::Text() const {
  if (!node.is_string()) throw Refusal("must be text, in quotes");
  return node.as_string()->get();
}

std::string TomlValue::Label(size_t max_bytes) const {
  const std::string text = Composed(Text());
  if (Folded(text).empty() || text.size() > max_bytes)
    throw Refusal(
        fmt::format("has {}, but must have from 1 to {} bytes of text", Quoted(text), max_bytes));
  if (HasControlCharacter(Text()) || text.starts_with(' ') || text.ends_with(' ') ||
      text.find("  ") != text.npos)
    throw Refusal(fmt::format("has {}, with a control character or a stray space", Quoted(Text())));
  return text;
}

size_t TomlValue::Word(std::span<const std::string_view> words) const {
  const auto found = std::ranges::find(words, Lowered(Text()));
  if (found == words.end()) {
    throw Refusal(
        fmt::format("is {}, but must be one of: {}", Quoted(Text()), fmt::join(words, ", ")));
  }
  return found - words.begin();
}

const toml::table& TomlValue::Table() const {
  if (!node.is_table()) throw Refusal(fmt::format("must be a table, headed [{}]", key));
  return *node.as_table();
}

Error TomlValue::Unknown(std::span<const std::string> known) const {
  const std::string typed = Lowered(LastPart(key).substr(0, 64));
  const auto distance = [&](const std::string& other) {
    // A unit is often left off.
    return typed.size() > 3 && LastPart(other).starts_with(typed)
               ? 1
               : EditDistance(typed, LastPart(other));
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest != known.end() && distance(*nearest) <= 1 + typed.size() / 4) {
    return Refusal(fmt::format("is not a known key; did you mean {}?", *nearest));
  }
  return Refusal(fmt::format("is not a known key; the keys are {}", fmt::join(known, ", ")));
}

}  // namespace farfield
