#pragma once

#include <string>
#include <string_view>

namespace farfield {

// Users' text as one cell of an RFC 4180 file. Text that a spreadsheet would run as a formula gains
// a leading apostrophe, so numbers must not pass through here. Control characters other than tabs
// and line ends, which the format does not allow and a terminal would obey, become U+FFFD.
std::string CsvCell(std::string_view text);

// The shortest decimal that reads back as `value`, never with an exponent.
std::string CsvNumber(double value);

}  // namespace farfield
