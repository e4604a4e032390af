#pragma once

// Writes a number as a word or a phrase, and reads it back.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generate/names/rude_words.h"

namespace farfield {

// Some text, as it is written, as it starts a word, and as it is compared.
struct NamePiece {
  static NamePiece OfAscii(std::string_view text);

  std::string text, capital, folded;

  bool operator==(const NamePiece&) const = default;
};
using PieceMaker = std::function<NamePiece(std::string_view)>;
using NamePieces = std::vector<NamePiece>;

// A place in a pattern, and what may stand there: a digit of the number.
struct NameSlot {
  std::shared_ptr<const NamePieces> choices;
  bool starts_word = false;
  // See RudeWords::Reader.
  bool made_up = false;
};

struct NamePattern {
  std::vector<NameSlot> slots;
  // A number that is too large for those adds one of the first, and then any number of the second,
  // before this slot.
  size_t grows_at = 0;
  NameSlot first_growth, growth;
};

struct Spelt {
  std::string text, folded;
};

// Any thread may use it.
class Spelling {
 public:
  // `rude` may be null. With `may_be_ambiguous`, two numbers could give the same text, and the
  // second is then written another way, as a rude one is.
  Spelling(std::vector<NamePattern> patterns, std::shared_ptr<const RudeWords> rude,
           bool may_be_ambiguous);

  // What a number stands among. Neighbours are folded, and are only read for rude words.
  struct Context {
    // Values are under 2^bits, which is from 1 to 27.
    int bits;
    // Each key spells the values in another order, in which neighbours do not rhyme.
    uint64_t key;
    std::string_view before, after;
  };
  Spelt Spell(uint32_t value, const Context& context) const;
  // The value that may have this spelling. Only spelling it again tells whether it has.
  std::optional<uint32_t> Read(std::string_view folded, int bits, uint64_t key) const;

  // The share of values that have to be written a second way.
  double ShareUnusable() const;
  // Different for every Spelling that the process makes.
  uint64_t serial() const { return serial_; }

 private:
  class Parser;

  uint64_t Spare(int bits) const;
  // Returns whether the text is fit to use.
  bool Write(uint64_t number, const Context& context, Spelt& spelt) const;

  std::vector<NamePattern> patterns_;
  std::shared_ptr<const RudeWords> rude_;
  bool may_be_ambiguous_;
  // How many numbers it writes without growing.
  uint64_t capacity_ = UINT64_MAX;
  uint64_t serial_;
};

}  // namespace farfield
