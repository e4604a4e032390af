#include "generate/names/spelling.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/hash.h"
#include "core/text.h"

namespace farfield {
namespace {

// A value that cannot be written one way is scrambled anew, and its number then says how often.
constexpr uint64_t kMostTries = 64;
constexpr uint64_t kMostSpare = 1 << 20;
constexpr uint64_t kMostNumber = uint64_t{1} << 48;

// Scrambling is a keyed permutation of a value's bits.
constexpr uint32_t kMultiplier = 0x2c1b3c6d;
constexpr uint32_t kInverse = 0x64ea2d65;
static_assert(kMultiplier * kInverse == 1);
constexpr int kRounds = 3;

uint32_t Scramble(uint32_t value, int bits, uint64_t key) {
  for (int round = 0; round < kRounds; ++round) {
    value = (value + static_cast<uint32_t>(key >> 16 * round)) * kMultiplier & ((1U << bits) - 1);
    value ^= value >> (bits + 1) / 2;
  }
  return value;
}

uint32_t Unscramble(uint32_t value, int bits, uint64_t key) {
  for (int round = kRounds - 1; round >= 0; --round) {
    value ^= value >> (bits + 1) / 2;
    value = (value * kInverse - static_cast<uint32_t>(key >> 16 * round)) & ((1U << bits) - 1);
  }
  return value;
}

uint64_t KeyOfTry(uint64_t key, uint64_t tries) { return tries == 0 ? key : Hash(key, tries); }

// Takes the lowest digit off.
size_t TakeDigit(uint64_t& number, size_t base) {
  if (base == 1) return 0;
  // Dividing 32 bits is several times as quick.
  const uint64_t rest = number >> 32 == 0
                            ? static_cast<uint32_t>(number) / static_cast<uint32_t>(base)
                            : number / base;
  return std::exchange(number, rest) - rest * base;
}

uint64_t Product(uint64_t a, uint64_t b) { return std::min(a, kMostNumber) * b; }

}  // namespace

NamePiece NamePiece::OfAscii(std::string_view text) {
  NamePiece piece{std::string(text), std::string(text), Lowered(text)};
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') piece.capital[0] ^= 'a' ^ 'A';
  return piece;
}

// Finds the first number whose text this is, in a bounded number of steps.
class Spelling::Parser {
 public:
  static std::optional<uint64_t> Parse(const std::vector<NamePattern>& patterns,
                                       std::string_view folded) {
    for (size_t index = 0; index < patterns.size(); ++index) {
      if (Parser parser(patterns[index]); parser.Slots(0, folded, {}))
        return parser.number_ * patterns.size() + index;
    }
    return std::nullopt;
  }

 private:
  struct Digits {
    uint64_t fixed = 0, weight = 1;
    uint64_t grown = 0, growth_weight = 1;
  };

  explicit Parser(const NamePattern& pattern) : pattern_(pattern) {}

  template <typename Then>
  bool Choose(const NameSlot& slot, std::string_view text, const Then& then) {
    if (--steps_left_ < 0) return false;
    for (size_t digit = 0; digit < slot.choices->size(); ++digit) {
      const std::string& piece = (*slot.choices)[digit].folded;
      if (text.starts_with(piece) && then(digit, text.substr(piece.size()))) return true;
    }
    return false;
  }

  bool Slots(size_t slot, std::string_view text, const Digits& digits) {
    return Fixed(slot, text, digits) || (slot == pattern_.grows_at && Grown(text, digits));
  }

  bool Fixed(size_t slot, std::string_view text, const Digits& digits) {
    if (slot == pattern_.slots.size()) {
      if (!text.empty() || digits.grown > kMostNumber / digits.weight) return false;
      number_ = digits.fixed + digits.grown * digits.weight;
      return number_ < kMostNumber;
    }
    return Choose(pattern_.slots[slot], text, [&](size_t digit, std::string_view rest) {
      Digits next = digits;
      next.fixed = std::min(next.fixed + Product(next.weight, digit), kMostNumber);
      next.weight = Product(next.weight, pattern_.slots[slot].choices->size());
      return Slots(slot + 1, rest, next);
    });
  }

  bool Grown(std::string_view text, const Digits& digits) {
    const NameSlot& slot = digits.grown == 0 ? pattern_.first_growth : pattern_.growth;
    return digits.grown < kMostNumber &&
           Choose(slot, text, [&](size_t digit, std::string_view rest) {
             Digits next = digits;
             next.grown += Product(next.growth_weight, digit + 1);
             next.growth_weight = Product(next.growth_weight, slot.choices->size());
             return Slots(pattern_.grows_at, rest, next);
           });
  }

  const NamePattern& pattern_;
  int steps_left_ = 300;
  uint64_t number_ = 0;
};

Spelling::Spelling(std::vector<NamePattern> patterns, std::shared_ptr<const RudeWords> rude,
                   bool may_be_ambiguous)
    : patterns_(std::move(patterns)), rude_(std::move(rude)), may_be_ambiguous_(may_be_ambiguous) {
  static std::atomic<uint64_t> made = 0;
  serial_ = ++made;
  for (const NamePattern& pattern : patterns_) {
    uint64_t capacity = patterns_.size();
    for (const NameSlot& slot : pattern.slots) capacity = Product(capacity, slot.choices->size());
    capacity_ = std::min(capacity_, capacity);
  }
}

// How many ways there are to write each value without growing.
uint64_t Spelling::Spare(int bits) const {
  return std::clamp<uint64_t>(capacity_ >> bits, 1, kMostSpare);
}

bool Spelling::Write(uint64_t number, const Context& context, Spelt& spelt) const {
  uint64_t rest = number;
  const NamePattern& pattern = patterns_[TakeDigit(rest, patterns_.size())];
  struct Chosen {
    const NameSlot* slot;
    const NamePiece* piece;
  };
  thread_local std::vector<Chosen> chosen;
  chosen.clear();
  const auto choose = [&](const NameSlot& slot) {
    return Chosen{&slot, &(*slot.choices)[TakeDigit(rest, slot.choices->size())]};
  };
  for (const NameSlot& slot : pattern.slots) chosen.push_back(choose(slot));
  for (size_t at = pattern.grows_at; rest-- > 0; ++at) {
    chosen.insert(chosen.begin() + static_cast<ptrdiff_t>(at),
                  choose(at == pattern.grows_at ? pattern.first_growth : pattern.growth));
  }

  // Growing a string a piece at a time would take as long as all the rest.
  size_t most_bytes = 0;
  for (const auto& [slot, piece] : chosen)
    most_bytes += piece->text.size() + piece->capital.size() + piece->folded.size();
  thread_local std::vector<char> room;
  room.resize(std::max(room.size(), 2 * most_bytes));
  char* text = room.data();
  char* folded = text + most_bytes;
  std::optional<RudeWords::Reader> reader;
  if (rude_) reader.emplace(*rude_).Read(context.before, /*made_up=*/false);
  bool capital = false;
  for (const auto& [slot, piece] : chosen) {
    capital |= slot->starts_word;
    if (piece->text.empty()) continue;
    for (const char byte : std::exchange(capital, false) ? piece->capital : piece->text)
      *text++ = byte;
    for (const char byte : piece->folded) *folded++ = byte;
    if (reader) reader->Read(piece->folded, slot->made_up);
  }
  spelt.text.assign(room.data(), text);
  spelt.folded.assign(room.data() + most_bytes, folded);
  if (reader) reader->Read(context.after, /*made_up=*/false);
  return !(reader && reader->found()) &&
         !(may_be_ambiguous_ && Parser::Parse(patterns_, spelt.folded) != number);
}

Spelt Spelling::Spell(uint32_t value, const Context& context) const {
  const uint64_t spare = Spare(context.bits);
  Spelt spelt;
  for (uint64_t tries = 0; tries < kMostTries; ++tries) {
    const uint32_t low = Scramble(value, context.bits, KeyOfTry(context.key, tries));
    // The turn brings every choice of the last slots into use.
    const uint64_t turn = Mix(low, static_cast<uint32_t>(context.key));
    const uint64_t high =
        tries < spare ? (tries + turn * spare / (uint64_t{1} << 32)) % spare : tries;
    if (Write(high << context.bits | low, context, spelt)) break;
  }
  return spelt;
}

std::optional<uint32_t> Spelling::Read(std::string_view folded, int bits, uint64_t key) const {
  const std::optional<uint64_t> number = Parser::Parse(patterns_, folded);
  if (!number) return std::nullopt;
  const uint64_t spare = Spare(bits);
  const auto low = static_cast<uint32_t>(*number & ((1U << bits) - 1));
  const uint64_t high = *number >> bits;
  const uint64_t turn = Mix(low, static_cast<uint32_t>(key));
  const uint64_t tries =
      high < spare ? (high + spare - turn * spare / (uint64_t{1} << 32)) % spare : high;
  if (tries >= kMostTries) return std::nullopt;
  return Unscramble(low, bits, KeyOfTry(key, tries));
}

double Spelling::ShareUnusable() const {
  constexpr int kSamples = 200;
  int unusable = 0;
  Spelt spelt;
  for (int sample = 0; sample < kSamples; ++sample)
    unusable += Write(Hash(0, sample) >> 36, {}, spelt) ? 0 : 1;
  return static_cast<double>(unusable) / kSamples;
}

}  // namespace farfield
