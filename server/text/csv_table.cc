#include "text/csv_table.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "wire/convert.h"

namespace farfield {
namespace {

using Cells = CsvTable::Cells;

constexpr std::string_view kSeparators = ",;\t|";
// Comments do not count as titles: Gaia's ECSV starts with a thousand lines of them.
constexpr size_t kMaxTitleRows = 100;
constexpr size_t kMaxCommentRows = 20'000;
constexpr size_t kMaxColumns = 1024;

// Text that is copied from a web page has no-break spaces.
void Trim(std::string& cell) {
  if (cell.find('\xc2') != std::string::npos) boost::replace_all(cell, "\u00a0", " ");
  cell.erase(cell.find_last_not_of(" \t\r\n") + 1);
  cell.erase(0, cell.find_first_not_of(" \t\r\n"));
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

// "#1" is a name.
bool IsComment(std::string_view text) {
  return text.starts_with('#') && !(text.size() > 1 && text[1] >= '0' && text[1] <= '9');
}

// Takes a row from `text`, and leaves out the empty cells at its end. Returns what is wrong with
// it, if anything. Quotes mean nothing in a comment.
std::string TakeRow(std::string_view& text, char separator, Cells& cells) {
  const bool comment = IsComment(text);
  cells.clear();
  for (char end = separator; end == separator;) {
    if (cells.size() == kMaxColumns)
      return fmt::format("a row may have at most {} cells", kMaxColumns);
    std::string& cell = cells.emplace_back();
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    if (!comment && text.starts_with('"') && !TakeQuoted(text, cell))
      return "a quote opens here and never closes";
    const auto ends = [&](char c) { return c == separator || c == '\r' || c == '\n'; };
    const size_t length = std::ranges::find_if(text, ends) - text.begin();
    cell += text.substr(0, length);
    Trim(cell);
    text.remove_prefix(length);
    end = text.empty() ? '\n' : text[0];
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return "";
}

// Such as "----;--", which SIMBAD and VizieR draw.
bool IsRule(const Cells& cells) {
  return std::ranges::all_of(
      cells, [](const std::string& cell) { return cell.find_first_not_of("-=") == cell.npos; });
}

bool IsNumeric(const std::string& cell) {
  return cell.find_first_of("0123456789") != cell.npos &&
         cell.find_first_not_of("0123456789+-.,:eE ") == cell.npos;
}

}  // namespace

CsvTable::CsvTable(std::string_view text, std::string file, const Vocabulary& vocabulary)
    : text_(text), file_(std::move(file)) {
  if (constexpr std::string_view kMark = "\uFEFF"; text_.starts_with(kMark))
    text_.remove_prefix(kMark.size());
  CheckEncoding();
  if (vocabulary.implied_header.empty()) {
    FindHeader(vocabulary);
  } else {
    header_.cells = vocabulary.implied_header;
    separator_ = text_[std::min(text_.find_first_of(kSeparators), text_.size() - 1)];
  }
  if (!header_.cells.empty()) FindUnits(vocabulary);
  units_.resize(header_.cells.size());
}

void CsvTable::CheckEncoding() const {
  const auto is_text = [](std::string_view text) {
    return IsUtf8(text) && text.find('\0') == text.npos;
  };
  if (is_text(text_)) return;
  Row row{1};
  std::string_view rest = text_;
  for (size_t end = 0; (end = rest.find('\n')) != rest.npos && is_text(rest.substr(0, end));) {
    rest.remove_prefix(end + 1);
    ++row.number;
  }
  throw Refusal(row, "this is not UTF-8: save the file as \"CSV UTF-8\"");
}

void CsvTable::FindHeader(const Vocabulary& vocabulary) {
  int most = 1;
  for (const char separator : kSeparators) {
    std::string_view rest = text_;
    Row row;
    for (size_t titles = 0; !rest.empty() && titles <= kMaxTitleRows;) {
      const size_t offset = text_.size() - rest.size();
      titles += IsComment(rest) ? 0 : 1;
      if (++row.number > kMaxCommentRows || !TakeRow(rest, separator, row.cells).empty()) break;
      const int count = row.cells.size() < 2 ? 0 : vocabulary.count_columns(row.cells);
      if (count <= most) continue;
      most = count;
      separator_ = separator;
      header_ = row;
      header_offset_ = offset;
      body_offset_ = text_.size() - rest.size();
    }
  }
}

void CsvTable::FindUnits(const Vocabulary& vocabulary) {
  ForEachRow([&](const Row& row) {
    const bool units = std::ranges::none_of(row.cells, IsNumeric) &&
                       std::ranges::any_of(row.cells, vocabulary.is_unit);
    if (units) units_ = row.cells;
    return !units && row.kind != Row::Kind::kData;
  });
}

void CsvTable::ForEachRow(const std::function<bool(const Row&)>& visit) const {
  std::string_view rest = text_.substr(body_offset_);
  bool another_table = false;
  for (Row row{header_.number + 1}; !rest.empty(); ++row.number) {
    const bool comment = IsComment(rest);
    another_table = another_table || rest.starts_with("#Table");
    if (const std::string fault = TakeRow(rest, separator_, row.cells); !fault.empty())
      throw Refusal(row, fault);
    // Files that were joined repeat their header.
    if (row.cells == header_.cells) another_table = false;
    if (row.cells == header_.cells || IsRule(row.cells)) continue;
    if (comment && (another_table || row.cells.size() != header_.cells.size())) continue;
    row.cells.resize(std::max(row.cells.size(), header_.cells.size()));
    row.kind = another_table ? Row::Kind::kOfAnotherTable
               : comment     ? Row::Kind::kCommentedOut
                             : Row::Kind::kData;
    if (row.cells != units_ && !visit(row)) return;
  }
}

}  // namespace farfield
