#include "text/matching.h"

#include <absl/strings/ascii.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

namespace farfield {
namespace {

utf8proc_int32_t PlainApostrophe(utf8proc_int32_t letter, void* /*data*/) {
  constexpr std::u32string_view kApostrophes = U"`\u00b4\u02b9\u02bb\u02bc\u2018\u2019\u201b\u2032";
  return kApostrophes.find(static_cast<char32_t>(letter)) == kApostrophes.npos ? letter : '\'';
}

}  // namespace

std::string Folded(std::string_view name) {
  constexpr auto kOptions = static_cast<utf8proc_option_t>(
      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name),
                          &bytes, kOptions, PlainApostrophe, nullptr);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owned(bytes, std::free);
  if (size <= 0) return "";
  std::string folded(bytes, bytes + size);
  absl::RemoveExtraAsciiWhitespace(&folded);
  return folded;
}

std::string Composed(const std::string& name) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> bytes(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
  return bytes ? reinterpret_cast<const char*>(bytes.get()) : name;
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

}  // namespace farfield
