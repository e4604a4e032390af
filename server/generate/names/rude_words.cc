#include "generate/names/rude_words.h"

#include <algorithm>

#include "generate/names/rude_stems.h"

namespace farfield {
namespace {

bool IsPunctuation(int byte) {
  return byte < 128 && !(byte >= 'a' && byte <= 'z') && !(byte >= '0' && byte <= '9');
}

}  // namespace

RudeWords::RudeWords(std::span<const std::string> extra) {
  std::vector<std::string_view> words(extra.begin(), extra.end());
  for (std::string_view rest = kRudeStems; !rest.empty();
       rest.remove_prefix(words.back().size() + 1))
    words.push_back(rest.substr(0, rest.find(' ')));
  for (int byte = 0; byte < 256; ++byte) symbols_[byte] = IsPunctuation(byte) ? kSkipped : 0;
  for (const std::string_view word : words) {
    for (size_t at = 0; at < word.size();) {
      const uint8_t byte = TakeByte(word, at);
      if (symbols_[byte] == 0) symbols_[byte] = static_cast<uint8_t>(symbol_count_++);
    }
  }
  next_.resize(symbol_count_);
  longest_.resize(1);
  for (const std::string_view word : words) {
    size_t state = 0;
    uint8_t length = 0;
    for (size_t at = 0; at < word.size();) {
      const uint8_t byte = TakeByte(word, at);
      if (symbols_[byte] == kSkipped) continue;
      const size_t edge = state * symbol_count_ + symbols_[byte];
      if (next_[edge] == 0) {
        next_[edge] = static_cast<uint16_t>(longest_.size());
        longest_.push_back(0);
        next_.resize(longest_.size() * symbol_count_);
      }
      state = next_[edge];
      ++length;
    }
    longest_[state] = length;
  }
  Link();
}

// Where a word cannot go on, it goes on as the longest of its endings does.
void RudeWords::Link() {
  std::vector<std::pair<size_t, size_t>> waiting = {{0, 0}};
  for (size_t done = 0; done < waiting.size(); ++done) {
    const auto [state, ending] = waiting[done];
    longest_[state] = std::max(longest_[state], longest_[ending]);
    for (size_t symbol = 0; symbol < symbol_count_; ++symbol) {
      uint16_t& next = next_[state * symbol_count_ + symbol];
      const uint16_t otherwise = state == 0 ? 0 : next_[ending * symbol_count_ + symbol];
      if (next == 0) {
        next = otherwise;
      } else {
        waiting.emplace_back(next, otherwise);
      }
    }
  }
}

bool RudeWords::FoundIn(std::string_view text) const {
  Reader reader(*this);
  reader.Read(text, /*made_up=*/true);
  return reader.found();
}

}  // namespace farfield
