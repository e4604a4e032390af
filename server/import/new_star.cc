#include "import/new_star.h"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>

#include "core/hash.h"
#include "core/text.h"
#include "text/matching.h"

namespace farfield {

Ticks RoundedLy(double ly) { return ParseLy(fmt::format("{:.6f}", ly)); }

std::string IdFromName(const std::string& name) {
  constexpr size_t kLongest = 64;
  std::string id = "o-";
  std::string letters = Lowered(Composed(name));
  for (const char* apostrophe : {"'", "\u2019"}) boost::erase_all(letters, apostrophe);
  for (const char c : letters) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == ' ';
    id += plain ? std::string(1, c == ' ' ? '-' : c)
                : fmt::format("_{:02x}", static_cast<uint8_t>(c));
  }
  if (id.size() <= kLongest) return id;
  return fmt::format("{}_{:016x}", id.substr(0, kLongest), Hash(0, std::string_view(id)));
}

}  // namespace farfield
