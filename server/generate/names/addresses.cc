#include "generate/names/addresses.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/hash.h"

namespace farfield {
namespace {

constexpr size_t kMostWords = 20;

const WordBits& BitsOfWord(const AddressNames& names, size_t word) {
  return names.bits[std::min(word, names.bits.size() - 1)];
}

int Total(const WordBits& bits) { return bits[0] + bits[1] + bits[2]; }

uint64_t KeyOfWord(uint64_t seed, size_t word, const Address& region) {
  return Hash(seed, word, static_cast<int64_t>(region[0]), static_cast<int64_t>(region[1]),
              static_cast<int64_t>(region[2]));
}

// Leaves the region. Digits run both ways from 0, which centres each region on its middle.
uint32_t TakeWord(const WordBits& bits, Address& address) {
  uint32_t digits = 0;
  for (int axis = 0; axis < 3; ++axis) {
    address[axis] += 1 << bits[axis] >> 1;
    digits = digits << bits[axis] | static_cast<uint32_t>(address[axis] & ((1 << bits[axis]) - 1));
    address[axis] >>= bits[axis];
  }
  return digits;
}

// Returns false if the text is no such word, or leads past the edge of any world.
bool PutWord(const AddressNames& names, size_t word, std::string_view text, Address& address) {
  const WordBits& bits = BitsOfWord(names, word);
  std::optional<uint32_t> digits =
      (word == 0 ? names.first_word : names.later_words)
          .Read(text, Total(bits), KeyOfWord(names.seed, word, address));
  for (int axis = 2; digits && axis >= 0; *digits >>= bits[axis--]) {
    const Ticks base = Ticks{1} << bits[axis];
    address[axis] = address[axis] * base + (*digits & (base - 1)) - base / 2;
    if (address[axis] >> 90 > 0 || address[axis] >> 90 < -1) return false;
  }
  return digits.has_value();
}

// The words from this one on, with spaces between them.
Spelt LaterWords(const AddressNames& names, size_t word, Address region) {
  const WordBits& bits = BitsOfWord(names, word);
  const uint32_t digits = TakeWord(bits, region);
  const Spelt rest = region == Address{} ? Spelt() : LaterWords(names, word + 1, region);
  Spelt spelt =
      names.later_words.Spell(digits, {Total(bits), KeyOfWord(names.seed, word, region),
                                       word == 1 ? std::string_view(names.joint.folded) : "",
                                       rest.text.empty() ? names.ending.folded : rest.folded});
  if (!rest.text.empty()) spelt = {spelt.text + ' ' + rest.text, spelt.folded + ' ' + rest.folded};
  return spelt;
}

// All that follows the first word. Stars come a chunk at a time, and most of those share it.
const Spelt& AfterFirstWord(const AddressNames& names, const Address& region) {
  thread_local std::tuple<uint64_t, uint64_t, Address> known;
  thread_local Spelt after;
  const std::tuple wanted(names.later_words.serial(), names.seed, region);
  if (std::exchange(known, wanted) == wanted) return after;
  after = {names.title.text, names.title.folded};
  if (region != Address{}) {
    const Spelt later = LaterWords(names, 1, region);
    after.text += names.joint.text + later.text;
    after.folded += names.joint.folded + later.folded;
  }
  after.text += names.ending.text;
  after.folded += names.ending.folded;
  return after;
}

std::optional<Address> RegionOf(const AddressNames& names, std::string_view words) {
  const size_t count = 1 + std::ranges::count(words, ' ');
  Address region{};
  if (count > kMostWords) return std::nullopt;
  for (size_t word = count; word > 0; --word) {
    const size_t space = words.rfind(' ');
    if (!PutWord(names, word, words.substr(space + 1), region)) return std::nullopt;
    words = words.substr(0, space);
  }
  return region;
}

}  // namespace

std::string AddressNames::Name(const Address& address) const {
  Address region = address;
  const uint32_t digits = TakeWord(bits[0], region);
  const Spelt& after = AfterFirstWord(*this, region);
  return first_word.Spell(digits, {Total(bits[0]), KeyOfWord(seed, 0, region), "", after.folded})
             .text +
         after.text;
}

std::vector<Address> AddressNames::Read(std::string_view name) const {
  constexpr size_t kLongestBytes = 512;
  std::vector<Address> found;
  if (name.size() > kLongestBytes || !name.ends_with(ending.folded)) return found;
  name.remove_suffix(ending.folded.size());
  const auto offer = [&](std::string_view first, std::optional<Address> address) {
    if (!address || !first.ends_with(title.folded)) return;
    first.remove_suffix(title.folded.size());
    if (PutWord(*this, 0, first, *address)) found.push_back(*address);
  };
  offer(name, Address{});
  for (size_t at = name.find(joint.folded); at != name.npos; at = name.find(joint.folded, at + 1))
    offer(name.substr(0, at), RegionOf(*this, name.substr(at + joint.folded.size())));
  return found;
}

}  // namespace farfield
