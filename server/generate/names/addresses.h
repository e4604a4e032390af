#pragma once

// Spells an address as words, and reads them back. The first word places it within a region, and
// each later word places that region within a larger one. So neighbours share their later words,
// and names grow longer only far from the address 0, 0, 0.

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/coordinates.h"
#include "generate/names/spelling.h"

namespace farfield {

using Address = std::array<Ticks, 3>;

// How many bits of each axis a word holds, up to 27 in all.
using WordBits = std::array<int, 3>;

// It refers to all that it is given.
struct AddressNames {
  std::string Name(const Address& address) const;
  // The addresses that may have this name, which is folded. Only naming one tells whether it has.
  std::vector<Address> Read(std::string_view name) const;

  const Spelling& first_word;
  // These must have no spaces.
  const Spelling& later_words;
  // By word; the last serves for all further ones.
  std::span<const WordBits> bits;
  // Each form of name has one of its own.
  uint64_t seed;
  // What goes after the first word, between that and any later ones, and at the end.
  const NamePiece& title;
  const NamePiece& joint;
  const NamePiece& ending;
};

}  // namespace farfield
