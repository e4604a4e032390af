#pragma once

#include <optional>
#include <string_view>

namespace farfield {

// Neither of these heeds the locale, which is a game's to set.

// Nothing unless all of it is one finite number.
std::optional<double> NumberIn(std::string_view text);
// To so many significant digits.
double Rounded(double value, int digits);

}  // namespace farfield
