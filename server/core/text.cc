#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace farfield {

bool HasControlCharacter(std::string_view utf8) {
  unsigned char previous = 0;
  for (const unsigned char byte : utf8) {
    if (byte < 0x20 || byte == 0x7f || (previous == 0xc2 && byte < 0xa0)) return true;
    previous = byte;
  }
  return false;
}

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t best =
          std::min({diagonal + (letter == b[j - 1] ? 0 : 1), row[j] + 1, row[j - 1] + 1});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

std::string Suggestion(std::string_view typed, std::span<const std::string> known) {
  constexpr size_t kMostCompared = 64;
  constexpr size_t kMostListed = 60;
  if (known.empty()) return "there are none";
  const std::string word = Lowered(typed.substr(0, kMostCompared));
  const auto distance = [&](const std::string& other) {
    // A unit, or the rest of a name, is often left off.
    return word.size() > 3 && Lowered(other).starts_with(word) ? 1
                                                               : EditDistance(word, Lowered(other));
  };
  if (const auto nearest = std::ranges::min_element(known, {}, distance);
      distance(*nearest) <= 1 + word.size() / 4) {
    return fmt::format(nearest->find(' ') == std::string::npos ? fmt::runtime("did you mean {}?")
                                                               : fmt::runtime("did you mean '{}'?"),
                       *nearest);
  }
  return fmt::format("choose from {}",
                     fmt::join(known.first(std::min(known.size(), kMostListed)), ", "));
}

}  // namespace farfield
