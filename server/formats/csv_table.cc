#include "formats/csv_table.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "core/text.h"
#include "wire/convert.h"

namespace farfield {
namespace {

constexpr std::string_view kSeparators = ",;\t|";
constexpr std::string_view kDigits = "0123456789";
constexpr size_t kMaxTitleRows = 100;
constexpr size_t kMaxColumns = 256;
constexpr size_t kMaxRows = 1'000'000;

// Text that is copied from a web page has no-break spaces.
void Trim(std::string& cell) {
  boost::replace_all(cell, "\u00a0", " ");
  cell.erase(cell.find_last_not_of(" \t\r\n") + 1);
  cell.erase(0, cell.find_first_not_of(" \t\r\n"));
}

bool IsNamed(const std::string& cell, CsvTable::Names names) {
  std::string key = Lowered(cell);
  std::erase_if(key, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  return std::ranges::count(names, key) > 0;
}

// Takes the quoted start of a cell from `text`. Returns false if the quote never closes.
bool TakeQuoted(std::string_view& text, std::string& cell) {
  for (;;) {
    const size_t close = text.find('"', 1);
    if (close == std::string_view::npos) return false;
    cell += text.substr(1, close - 1);
    text.remove_prefix(close + 1);
    if (!text.starts_with('"')) return true;
    cell += '"';
  }
}

// Whether each `mark` in a number could part its thousands, as in 26,000.
bool CouldGroup(std::string_view number, char mark) {
  number.remove_prefix(std::min(number.find_first_of("0123456789.,"), number.size()));
  size_t at = number.find_first_not_of(kDigits);
  if (at == 0 || at > 3 || number[0] == '0') return false;
  for (; at < number.size() && number[at] == mark; at += 4) {
    if (std::min(number.find_first_not_of(kDigits, at + 1), number.size()) != at + 4) return false;
  }
  return number.find(mark, at) == std::string_view::npos &&
         number.find_first_of("eE") == std::string_view::npos;
}

bool Has(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }

}  // namespace

CsvTable::CsvTable(std::string_view text, std::string file, Names known, Names others)
    : file_(std::move(file)) {
  if (constexpr std::string_view kMark = "\uFEFF"; text.starts_with(kMark))
    text.remove_prefix(kMark.size());
  if (!IsUtf8(text) || Has(text, '\0')) {
    Row row{1};
    for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos; ++row.number) {
      if (!IsUtf8(text.substr(0, end)) || Has(text.substr(0, end), '\0')) break;
      text.remove_prefix(end + 1);
    }
    throw Refusal(row, "this is not UTF-8: save the file as \"CSV UTF-8\"");
  }
  // The right separator gives the earliest header, and the widest.
  char separator = 0;
  for (const char tried : kSeparators) {
    Split(text, tried, [&](Row row) {
      if (row.number > (separator == 0 ? kMaxTitleRows : header_.number)) return false;
      const auto has = [&](Names names) {
        return std::ranges::any_of(row.cells, [&](auto& cell) { return IsNamed(cell, names); });
      };
      if (!has(known) || !has(others)) return true;
      if (row.number < header_.number || row.cells.size() > header_.cells.size()) {
        separator = tried;
        header_ = std::move(row);
      }
      return false;
    });
  }
  if (separator == 0) {
    throw Error(ErrorCode::kInvalidArgument,
                "{}: no row is a header with the columns \"{}\" and \"{}\"", file_, known[0],
                others[0]);
  }
  while (header_.cells.back().empty()) header_.cells.pop_back();
  Split(text, separator, [&](Row row) {
    // Files that were joined repeat their header.
    while (row.cells.back().empty()) row.cells.pop_back();
    if (row.number <= header_.number || row.cells == header_.cells) return true;
    if (row.cells.size() > header_.cells.size()) {
      throw Refusal(row, fmt::format("it has {} cells, and the header has {}: a cell that holds {} "
                                     "needs quotes round it",
                                     row.cells.size(), header_.cells.size(),
                                     Quoted(std::string(1, separator))));
    }
    if (rows_.size() == kMaxRows)
      throw Refusal(row, fmt::format("a file may have at most {} rows", kMaxRows));
    row.cells.resize(header_.cells.size());
    rows_.push_back(std::move(row));
    return true;
  });
}

void CsvTable::Split(std::string_view text, char separator,
                     const std::function<bool(Row)>& visit) const {
  const std::string ends = {separator, '\r', '\n'};
  for (size_t number = 1; !text.empty(); ++number) {
    Row row{number};
    for (char end = separator; end == separator;) {
      if (row.cells.size() == kMaxColumns)
        throw Refusal(row, fmt::format("a row may have at most {} cells", kMaxColumns));
      std::string& cell = row.cells.emplace_back();
      text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
      if (text.starts_with('"') && !TakeQuoted(text, cell))
        throw Refusal(row, "a quote opens here and never closes");
      const size_t length = std::min(text.find_first_of(ends), text.size());
      cell += text.substr(0, length);
      Trim(cell);
      text.remove_prefix(length);
      end = text.empty() ? '\n' : text[0];
      text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
    }
    const bool empty = std::ranges::all_of(row.cells, &std::string::empty);
    if (!empty && !visit(std::move(row))) return;
  }
}

std::optional<size_t> CsvTable::FindColumn(Names names) const {
  std::optional<size_t> found;
  for (size_t column = 0; column < header_.cells.size(); ++column) {
    if (!IsNamed(header_.cells[column], names)) continue;
    if (found) {
      throw Refusal(header_,
                    fmt::format("the columns {} and {} mean the same: remove one",
                                Quoted(header_.cells[*found]), Quoted(header_.cells[column])));
    }
    found = column;
  }
  return found;
}

size_t CsvTable::Column(Names names) const {
  if (const std::optional<size_t> column = FindColumn(names)) return *column;
  throw Refusal(header_, fmt::format("the header has no column \"{}\"", names[0]));
}

void CsvTable::FindDecimalMark(std::span<const size_t> columns) {
  for (const Row& row : rows_) {
    for (const size_t column : columns) {
      const std::string& cell = row.cells[column];
      const size_t last = cell.find_last_of(".,");
      if (last == std::string::npos ||
          (CouldGroup(cell, cell[last]) && cell.find_first_of(".,") == last)) {
        continue;
      }
      const char other = cell[last] == '.' ? ',' : '.';
      const char mark = cell.find(cell[last]) == last ? cell[last] : other;
      if (decimal_mark_ != 0 && mark != decimal_mark_)
        throw Refusal(row, column, "has another decimal mark than the numbers before it");
      decimal_mark_ = mark;
    }
  }
}

std::string CsvTable::Decimal(const Row& row, size_t column) const {
  std::string number = row.cells[column];
  if (constexpr std::string_view kMinus = "\u2212"; number.starts_with(kMinus))
    number.replace(0, kMinus.size(), "-");
  const char grouping = decimal_mark_ == ',' ? '.' : ',';
  if (Has(number, grouping)) {
    // Only 1,234.5 and 1,234,567 leave no doubt by themselves.
    const bool lone = number.find_first_of(".,") == number.find_last_of(".,");
    if (!CouldGroup(number, grouping)) throw Refusal(row, column, "is not a number");
    if (lone && decimal_mark_ != '.') {
      throw Refusal(row, column,
                    "could be thousands or a decimal: write numbers as 1234 and 1.234 throughout");
    }
    std::erase(number, grouping);
  }
  std::ranges::replace(number, ',', '.');
  return number;
}

Error CsvTable::Refusal(const Row& row, size_t column, std::string_view why) const {
  if (row.cells[column].empty())
    return Refusal(row, fmt::format("the column {} is empty", Quoted(header_.cells[column])));
  return Refusal(row, fmt::format("{} in the column {} {}", Quoted(row.cells[column]),
                                  Quoted(header_.cells[column]), why));
}

}  // namespace farfield
