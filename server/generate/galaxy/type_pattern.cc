#include "generate/galaxy/type_pattern.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "generate/galaxy/spectral.h"

namespace farfield {

TypePattern::TypePattern(const std::string& text) : wanted_(Split(text)) {
  // A luminosity class may stand alone, and so may the W of WC and WN.
  if (Lowered(text) == "w" ||
      ParseSpectralType(wanted_.letter.empty() && !wanted_.numeral.empty() ? "G" + text : text))
    return;
  throw Error(ErrorCode::kInvalidArgument,
              "{} is not a spectral type or a part of one, such as G, G2, G2V, III or D",
              Quoted(text));
}

TypePattern::Parts TypePattern::Split(std::string_view type) {
  std::string text = Lowered(type);
  std::erase(text, ' ');
  const auto take = [&](std::string_view letters, size_t most) {
    std::string part = text.substr(0, std::min(text.find_first_not_of(letters), most));
    text.erase(0, part.size());
    return part;
  };
  Parts parts;
  // A black hole is no B star, nor a hot subdwarf an S star.
  for (const std::string_view word : {"bh", "ns", "sd"}) {
    if (text.starts_with(word)) return {.letter = '*' + std::string(word), .rest = text.substr(2)};
  }
  parts.letter = take("obafgkmdltywcs", 1);
  if (parts.letter != "d") {
    parts.subtype = take("0123456789.", text.size());
    parts.numeral = take("iv", text.size());
  }
  parts.rest = text;
  return parts;
}

bool TypePattern::Matches(std::string_view type) const {
  Parts has = Split(type);
  if (has.numeral.empty() && has.letter.find_first_of("obafgkm") == 0) has.numeral = 'v';
  return has.letter.starts_with(wanted_.letter) && has.subtype.starts_with(wanted_.subtype) &&
         (wanted_.numeral.empty() || has.numeral == wanted_.numeral) &&
         has.rest.starts_with(wanted_.rest);
}

}  // namespace farfield
