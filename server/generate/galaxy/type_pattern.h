#pragma once

#include <string>
#include <string_view>

namespace farfield {

// A spectral type or a part of one, which matches every type that has it: "G", "G2", "G2V", "III",
// "D".
class TypePattern {
 public:
  // Throws kInvalidArgument.
  explicit TypePattern(const std::string& text);

  bool Matches(std::string_view type) const;

 private:
  // "M5.5Ve" is M, 5.5, V and E. Any part may be empty.
  struct Parts {
    std::string letter, subtype, numeral, rest;
  };

  static Parts Split(std::string_view type);

  Parts wanted_;
};

}  // namespace farfield
