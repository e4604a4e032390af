#include "core/decimal.h"

#include <fmt/core.h>

#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

namespace farfield {

std::optional<double> NumberIn(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
#ifdef __EMSCRIPTEN__
  // Its from_chars reads no doubles. Its strtod heeds no locale, but reads hexadecimal too.
  if (text.empty() || text[0] == '+' || text.find_first_not_of("0123456789.eE+-") != text.npos)
    return std::nullopt;
  const std::string copy(text);
  char* end = nullptr;
  errno = 0;
  const double number = std::strtod(copy.c_str(), &end);
  const bool read = *end == '\0' && (errno == 0 || number != 0);
#else
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool read = error == std::errc() && end == text.data() + text.size();
#endif
  if (!read || !std::isfinite(number)) return std::nullopt;
  return number;
}

double Rounded(double value, int digits) {
  return NumberIn(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

}  // namespace farfield
