#include "text/csv_numbers.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/error.h"
#include "core/text.h"

namespace farfield {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kMinus = "\u2212";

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

// 0 if the number has no mark, or one that could be either.
char MarkShownBy(std::string_view number) {
  const size_t last = number.find_last_of(".,");
  if (last == number.npos ||
      (number.find_first_of(".,") == last && CouldGroup(number, number[last])))
    return 0;
  const char other = number[last] == '.' ? ',' : '.';
  return number.find(number[last]) == last ? number[last] : other;
}

bool LooksLikeNumber(std::string_view cell) {
  if (cell.starts_with(kMinus)) cell.remove_prefix(kMinus.size());
  return cell.find_first_not_of("0123456789+-.,eE") == cell.npos &&
         cell.find_first_of(kDigits) != cell.npos;
}

}  // namespace

bool IsBlank(std::string_view cell) {
  constexpr auto kBlanks = std::to_array<std::string_view>({"", "nan", "-nan", "null", "none", "na",
                                                            "n/a", "#n/a", "<na>", "~", "-", "--",
                                                            "---", "?", "...", "\u2013", "\u2014"});
  return cell.size() <= 4 && std::ranges::count(kBlanks, Lowered(cell)) > 0;
}

std::optional<double> ParseDecimal(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || stop != text.end() || !std::isfinite(value)) return std::nullopt;
  return value;
}

void DecimalMark::Learn(std::string_view cell) {
  if (const char mark = LooksLikeNumber(cell) ? MarkShownBy(cell) : '\0')
    ++(mark == '.' ? points_ : commas_);
}

std::string DecimalMark::Decimal(std::string_view cell) const {
  const auto refusal = [](const char* why) {
    return Error(ErrorCode::kInvalidArgument, "{}", why);
  };
  if (!LooksLikeNumber(cell)) throw refusal("is not a number");
  std::string number(cell);
  if (number.starts_with(kMinus)) number.replace(0, kMinus.size(), "-");
  const char mark = commas_ > points_ ? ',' : '.';
  const char grouping = mark == ',' ? '.' : ',';
  if (number.find(grouping) != number.npos) {
    const char shown = MarkShownBy(number);
    if (shown == grouping) throw refusal("has another decimal mark than the file's other numbers");
    if (!CouldGroup(number, grouping)) throw refusal("is not a number");
    if (shown == 0 && (points_ > 0) == (commas_ > 0))
      throw refusal("could be thousands or a decimal: write numbers as 1234 and 1.234 throughout");
    std::erase(number, grouping);
  }
  std::ranges::replace(number, ',', '.');
  return number;
}

}  // namespace farfield
