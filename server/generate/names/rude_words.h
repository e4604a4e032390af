#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace farfield {

// Finds what no name may hold: obscenities and slurs of the main European languages, and a game's
// own words. They are found inside other words, across spaces and punctuation, and under accents.
class RudeWords {
 public:
  static constexpr size_t kMostExtra = 1000;
  static constexpr size_t kLongestBytes = 32;

  // All text here is in lower case.
  explicit RudeWords(std::span<const std::string> extra = {});

  // Reads one name, a piece at a time.
  class Reader {
   public:
    explicit Reader(const RudeWords& words) : words_(words) {}

    // A word counts only if part of it lies in text that was `made_up`, so a title may be "Brass".
    void Read(std::string_view text, bool made_up) {
      for (size_t at = 0; at < text.size();) {
        const uint8_t symbol = words_.symbols_[TakeByte(text, at)];
        if (symbol == kSkipped) continue;
        since_made_up_ = made_up ? 0 : since_made_up_ + 1;
        state_ = words_.next_[state_ * words_.symbol_count_ + symbol];
        found_ |= words_.longest_[state_] > since_made_up_;
      }
    }
    bool found() const { return found_; }

   private:
    const RudeWords& words_;
    size_t state_ = 0;
    size_t since_made_up_ = kLongestBytes;
    bool found_ = false;
  };

  bool FoundIn(std::string_view text) const;

 private:
  static constexpr uint8_t kSkipped = 255;

  // A Latin letter with an accent gives the plain one.
  static uint8_t TakeByte(std::string_view text, size_t& at) {
    // From U+00C0.
    constexpr std::string_view kPlain =
        "aaaaaaaceeeeiiiidnooooo-ouuuuytsaaaaaaaceeeeiiiidnooooo-ouuuuyty"
        "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
        "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
    const auto byte = static_cast<uint8_t>(text[at++]);
    if (byte < 0xc3 || byte > 0xc5 || at == text.size()) return byte;
    return kPlain[(byte - 0xc3) * 64 + (text[at++] & 63)];
  }

  void Link();

  // An Aho-Corasick automaton. Symbol 0 is any letter that no word has.
  std::array<uint8_t, 256> symbols_{};
  size_t symbol_count_ = 1;
  std::vector<uint16_t> next_;
  // By state: the length of the longest word that ends there.
  std::vector<uint8_t> longest_;
};

}  // namespace farfield
