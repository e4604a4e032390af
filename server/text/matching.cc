#include "text/matching.h"

#include <absl/strings/ascii.h>
#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>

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

std::string Capitalised(std::string_view word) {
  utf8proc_int32_t letter = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(word.data()), std::ssize(word), &letter);
  if (size <= 0) return std::string(word);
  std::array<utf8proc_uint8_t, 4> bytes;
  return std::string(bytes.data(),
                     bytes.data() + utf8proc_encode_char(utf8proc_totitle(letter), bytes.data()))
      .append(word.substr(size));
}

std::string Composed(const std::string& name) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> bytes(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
  return bytes ? reinterpret_cast<const char*>(bytes.get()) : name;
}

}  // namespace farfield
