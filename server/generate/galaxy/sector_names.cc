#include "generate/galaxy/sector_names.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "core/hash.h"

namespace farfield {
namespace {

constexpr int kAxisBits = 9;
constexpr int kHalfRegion = 1 << (kAxisBits - 1);
constexpr int kWordBits = 3 * kAxisBits;
constexpr uint32_t kWordMask = (1U << kWordBits) - 1;
constexpr size_t kMostWords = 8;

// Scrambling is a keyed permutation of a word's bits, so that neighbours do not rhyme.
constexpr uint32_t kMultiplier = 0x2c1b3c6d;
constexpr uint32_t kInverse = 0x64ea2d65;
static_assert(kMultiplier * kInverse == 1);
constexpr int kRounds = 3;
constexpr int kFold = (kWordBits + 1) / 2;

uint32_t Scramble(uint32_t value, uint64_t key) {
  for (int round = 0; round < kRounds; ++round) {
    value = (value + static_cast<uint32_t>(key >> 16 * round)) * kMultiplier & kWordMask;
    value ^= value >> kFold;
  }
  return value;
}

uint32_t Unscramble(uint32_t value, uint64_t key) {
  for (int round = kRounds - 1; round >= 0; --round) {
    value ^= value >> kFold;
    value = (value * kInverse - static_cast<uint32_t>(key >> 16 * round)) & kWordMask;
  }
  return value;
}

void Spell(const NameSounds& parts, uint32_t value, std::string& name) {
  const size_t start = name.size();
  for (const std::vector<std::string_view>& sounds : parts) {
    name += sounds[value % sounds.size()];
    value /= sounds.size();
  }
  name[start] = static_cast<char>(name[start] - 'a' + 'A');
}

std::optional<uint32_t> Read(const NameSounds& parts, std::string_view word) {
  constexpr std::string_view kVowels = "aeiouy";
  uint64_t value = 0;
  uint64_t weight = 1;
  bool vowel = false;
  for (const std::vector<std::string_view>& sounds : parts) {
    const std::string_view sound =
        word.substr(0, vowel ? word.find_first_not_of(kVowels) : word.find_first_of(kVowels));
    const auto found = std::ranges::find(sounds, sound);
    if (found == sounds.end()) return std::nullopt;
    value += weight * (found - sounds.begin());
    weight *= sounds.size();
    word.remove_prefix(sound.size());
    vowel = !vowel;
  }
  if (!word.empty() || value > kWordMask) return std::nullopt;
  return static_cast<uint32_t>(value);
}

std::vector<std::string> LowerCaseWords(std::string_view name) {
  std::vector<std::string> words(1);
  for (const char letter : name) {
    if (letter != ' ') {
      words.back() += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

uint64_t KeyOf(uint64_t seed, size_t word, const std::array<Ticks, 3>& region) {
  return Hash(seed, word, static_cast<int64_t>(region[0]), static_cast<int64_t>(region[1]),
              static_cast<int64_t>(region[2]));
}

}  // namespace

std::string NameOfSector(const NameSounds& sounds, uint64_t seed, const Cell& sector) {
  // Digits run from -256 to 255, which centres each region's first word on the origin.
  std::array<Ticks, 3> region = {sector[0], sector[1], sector[2]};
  std::string name;
  for (size_t word = 0; word == 0 || region != std::array<Ticks, 3>{}; ++word) {
    uint32_t digits = 0;
    for (Ticks& coordinate : region) {
      coordinate += kHalfRegion;
      digits = digits << kAxisBits | static_cast<uint32_t>(coordinate & (2 * kHalfRegion - 1));
      coordinate >>= kAxisBits;
    }
    if (word > 0) name += ' ';
    Spell(sounds, Scramble(digits, KeyOf(seed, word, region)), name);
  }
  return name;
}

std::optional<Cell> SectorOfName(const NameSounds& sounds, uint64_t seed, std::string_view name) {
  const std::vector<std::string> words = LowerCaseWords(name);
  if (words.empty() || words.size() > kMostWords) return std::nullopt;
  std::array<Ticks, 3> region{};
  for (size_t word = words.size(); word-- > 0;) {
    const std::optional<uint32_t> value = Read(sounds, words[word]);
    if (!value) return std::nullopt;
    uint32_t digits = Unscramble(*value, KeyOf(seed, word, region));
    for (int axis = 2; axis >= 0; --axis, digits >>= kAxisBits) {
      region[axis] = (region[axis] << kAxisBits) + (digits & (2 * kHalfRegion - 1)) - kHalfRegion;
    }
    if (word > 0 && region == std::array<Ticks, 3>{}) return std::nullopt;  // a leading zero
  }
  Cell sector;
  for (int axis = 0; axis < 3; ++axis) {
    sector[axis] = static_cast<int64_t>(region[axis]);
    if (sector[axis] != region[axis]) return std::nullopt;
  }
  return sector;
}

}  // namespace farfield
