#pragma once

#include <span>
#include <string>
#include <string_view>

namespace farfield {

// Only ASCII letters change, whatever the locale.
inline std::string Lowered(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lowered;
}

// `utf8` must be valid, so that C2 80 to C2 9F can only be U+0080 to U+009F.
bool HasControlCharacter(std::string_view utf8);

// How many letters must be added, dropped or changed to make one the other.
size_t EditDistance(std::string_view a, std::string_view b);

// For one who has typed none of the `known` words: the one that they probably meant, or else a
// list.
std::string Suggestion(std::string_view typed, std::span<const std::string> known);

}  // namespace farfield
