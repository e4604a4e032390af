#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace farfield {

// Finds what no name may hold: obscenities and slurs of the main European languages, and a game's
// own words. They are found inside other words, and across spaces and punctuation.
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
      for (const unsigned char byte : text) {
        const uint8_t symbol = words_.symbols_[byte];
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

  void Link();

  // An Aho-Corasick automaton. Symbol 0 is any letter that no word has.
  std::array<uint8_t, 256> symbols_{};
  size_t symbol_count_ = 1;
  std::vector<uint16_t> next_;
  // By state: the length of the longest word that ends there.
  std::vector<uint8_t> longest_;
};

}  // namespace farfield
