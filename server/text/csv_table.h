#pragma once

// Reading CSV as spreadsheets save it and archives serve it.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace farfield {

class CsvTable {
 public:
  using Cells = std::vector<std::string>;

  struct Row {
    enum class Kind {
      kData,
      // It starts with #, and has as many cells as the header.
      kCommentedOut,
      // It is under one of VizieR's "#Table" lines, with another header.
      kOfAnotherTable,
    };
    // From 1, as a spreadsheet counts them.
    size_t number = 0;
    // Trimmed, and at least as many as the header has.
    Cells cells;
    Kind kind = Kind::kData;
  };

  // What the caller knows of the file.
  struct Vocabulary {
    // How many of a row's cells name columns.
    std::function<int(const Cells&)> count_columns;
    std::function<bool(std::string_view)> is_unit;
    // For a file that has no header.
    Cells implied_header;
  };

  // `text` must outlive it. It is UTF-8, with cells parted by commas, semicolons, tabs or bars. The
  // header is the row near the top that names the most columns, and at least two; a row of units
  // may follow it. Everything here throws kInvalidArgument, naming `file` and the row.
  CsvTable(std::string_view text, std::string file, const Vocabulary& vocabulary);

  // With no cells, if no row is one.
  const Row& header() const { return header_; }
  // As wide as the header.
  const Cells& units() const { return units_; }
  // The titles and comments above the header.
  std::string_view preamble() const { return text_.substr(0, header_offset_); }

  // Reads the text again, until `visit` returns false, so a wide file costs no more memory than its
  // bytes. Leaves out empty rows, rules, comments, and repeats of the header and the units.
  void ForEachRow(const std::function<bool(const Row&)>& visit) const;

  std::string Where(const Row& row) const { return fmt::format("{}, row {}", file_, row.number); }
  Error Refusal(const Row& row, std::string_view why) const {
    return {ErrorCode::kInvalidArgument, "{}: {}", Where(row), why};
  }
  char separator() const { return separator_; }

 private:
  void CheckEncoding() const;
  void FindHeader(const Vocabulary& vocabulary);
  void FindUnits(const Vocabulary& vocabulary);

  std::string_view text_;
  std::string file_;
  char separator_ = ',';
  Row header_;
  size_t header_offset_ = 0;
  size_t body_offset_ = 0;
  Cells units_;
};

}  // namespace farfield
