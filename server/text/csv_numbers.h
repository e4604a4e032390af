#pragma once

// Numbers in a spreadsheet's cells.

#include <optional>
#include <string>
#include <string_view>

namespace farfield {

// Whether a cell is empty, or has one of the marks that tools write for no value, such as NaN.
bool IsBlank(std::string_view cell);

// Nothing unless all of the text is one finite number.
std::optional<double> ParseDecimal(std::string_view text);

// Whether a file writes 1.5 or 1,5.
class DecimalMark {
 public:
  // Show it all of the file's numbers before the first call of Decimal.
  void Learn(std::string_view cell);

  // The cell, with a point for its decimal mark and no marks between thousands. Throws
  // kInvalidArgument with the rest of a sentence about it, such as "is not a number".
  std::string Decimal(std::string_view cell) const;

 private:
  // The numbers that can be read in only one way.
  size_t points_ = 0;
  size_t commas_ = 0;
};

}  // namespace farfield
