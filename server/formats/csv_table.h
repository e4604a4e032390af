#pragma once

// Reading CSV as spreadsheets save it.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace farfield {

class CsvTable {
 public:
  struct Row {
    // From 1, as a spreadsheet counts them.
    size_t number = 0;
    // Trimmed, and at least as many as the header has.
    std::vector<std::string> cells;
  };

  // A column's names, in lower case with only letters and digits. Errors use the first.
  using Names = std::span<const std::string_view>;

  // The text is UTF-8, and its cells are parted by commas, semicolons, tabs or bars. The header is
  // the first row that has `known` and one of `others`; what is above it is skipped, and so are
  // empty rows. Everything here throws kInvalidArgument, naming `file` and the row.
  CsvTable(std::string_view text, std::string file, Names known, Names others);

  const std::vector<Row>& rows() const { return rows_; }
  std::optional<size_t> FindColumn(Names names) const;
  size_t Column(Names names) const;

  // Learns from these columns whether the file writes 1.5 or 1,5. Call it before Decimal.
  void FindDecimalMark(std::span<const size_t> columns);
  // A number's cell, with a point for its decimal mark and no marks between thousands.
  std::string Decimal(const Row& row, size_t column) const;

  std::string Where(const Row& row) const { return fmt::format("{}, row {}", file_, row.number); }
  Error Refusal(const Row& row, std::string_view why) const {
    return {ErrorCode::kInvalidArgument, "{}: {}", Where(row), why};
  }
  Error Refusal(const Row& row, size_t column, std::string_view why) const;

 private:
  // Visits each row that is not empty, until `visit` returns false.
  void Split(std::string_view text, char separator, const std::function<bool(Row)>& visit) const;

  std::string file_;
  Row header_;
  std::vector<Row> rows_;
  // 0 if no number shows it.
  char decimal_mark_ = 0;
};

}  // namespace farfield
