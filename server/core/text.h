#pragma once

#include <string>
#include <string_view>

namespace farfield {

// Only ASCII letters change, whatever the locale.
inline std::string Lowered(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lowered;
}

}  // namespace farfield
