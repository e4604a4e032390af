#include "text/csv.h"

#include <array>
#include <charconv>

namespace farfield {
namespace {

// The length of the forbidden control character that `text` starts with; 0 if there is none.
size_t ControlBytes(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  if (first == '\t' || first == '\n' || first == '\r') return 0;
  if (first < 0x20 || first == 0x7f) return 1;
  const bool c1 = first == 0xc2 && text.size() > 1 && static_cast<unsigned char>(text[1]) < 0xa0;
  return c1 ? 2 : 0;
}

}  // namespace

std::string CsvCell(std::string_view text) {
  const bool quoted = text.find_first_of(",\"\r\n") != std::string_view::npos;
  std::string cell = quoted ? "\"" : "";
  // Some spreadsheets trim a cell before they look for a formula.
  const size_t start = text.find_first_not_of(' ');
  if (start != std::string_view::npos && text.find_first_of("=+-@\t\r\n") == start) cell += '\'';
  while (!text.empty()) {
    if (const size_t control = ControlBytes(text)) {
      cell += "\uFFFD";
      text.remove_prefix(control);
    } else {
      cell.append(text[0] == '"' ? 2 : 1, text[0]);
      text.remove_prefix(1);
    }
  }
  if (quoted) cell += '"';
  return cell;
}

std::string CsvNumber(double value) {
  std::array<char, 400> text;  // the longest double takes 327
  return {text.begin(),
          std::to_chars(text.begin(), text.end(), value, std::chars_format::fixed).ptr};
}

}  // namespace farfield
