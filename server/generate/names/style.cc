#include "generate/names/style.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"

namespace farfield {
namespace {

using Choices = std::shared_ptr<const NamePieces>;

template <typename Texts>
Choices ChoicesOf(const Texts& texts, const PieceMaker& piece_of = NamePiece::OfAscii) {
  NamePieces pieces;
  for (const std::string_view text : texts) pieces.push_back(piece_of(text));
  return std::make_shared<const NamePieces>(std::move(pieces));
}

Choices Characters(char first, char last, std::string_view before = "") {
  std::vector<std::string> texts;
  for (char character = first; character <= last; ++character)
    texts.push_back(std::string(before) + character);
  return ChoicesOf(texts);
}

bool IsLaterWord(NameUse use) { return use == NameUse::kRegions || use == NameUse::kProvinces; }

class PatternReader {
 public:
  PatternReader(NameUse use, const NameRules& rules, const NameTexts& own,
                const NameSettings& settings)
      : use_(use), rules_(rules), own_(own), piece_of_(settings.piece_of) {}

  NamePattern Read(std::string_view text) {
    pattern_ = {};
    after_slot_ = false;
    starts_word_ = true;
    for (std::string_view rest = text; !rest.empty();) {
      const size_t open = std::min(rest.find('{'), rest.size());
      const size_t close = rest.find('}');
      if (close < open || (open < rest.size() && close == rest.npos))
        throw Error(ErrorCode::kInvalidArgument, "the braces of {} do not pair up", Quoted(text));
      if (open > 0) {
        AddLiteral(rest.substr(0, open));
      } else {
        AddSlot(rest.substr(1, close - 1));
      }
      rest.remove_prefix(open > 0 ? open : close + 1);
    }
    const bool grows = pattern_.growth.choices != nullptr;
    if (IsLaterWord(use_) && (!grows || HasSpace())) {
      throw Error(
          ErrorCode::kInvalidArgument,
          "{} must give one word, with no spaces, and have a {{word}} or a {{number}} in it",
          Quoted(text));
    }
    if (!grows) Grow({Characters('1', '9', " ")}, {Characters('0', '9')});
    return std::move(pattern_);
  }

  // Whether any pattern so far has used the game's own words.
  bool uses_own() const { return uses_own_; }

 private:
  void AddLiteral(std::string_view text) {
    pattern_.slots.push_back({ChoicesOf(std::array{text}, piece_of_)});
    starts_word_ = text.ends_with(' ') || text.ends_with('-');
    after_slot_ = false;
  }

  void AddSlot(std::string_view name) {
    const size_t first = pattern_.slots.size();
    if (name == "word") {
      own_.syllables.empty() ? AddWordOfSounds() : AddWordOfSyllables();
      pattern_.slots[first].starts_word = starts_word_;
    } else if (name == "number") {
      pattern_.slots.push_back({Characters('1', '9'), false, true});
      Grow({Characters('0', '9'), false, true});
    } else if (name == "digit" || name == "letter") {
      pattern_.slots.push_back(
          {name == "digit" ? Characters('0', '9') : Characters('A', 'Z'), false, true});
    } else {
      AddList(std::string(name));
    }
    // Two of a game's words may be harmless, and yet not when they are run together.
    if (after_slot_) pattern_.slots[first].made_up = pattern_.slots[first - 1].made_up = true;
    after_slot_ = true;
    starts_word_ = false;
  }

  void AddWordOfSounds() {
    const bool is_long =
        use_ == NameUse::kStars || use_ == NameUse::kRegions || use_ == NameUse::kSites;
    const NameRules::Sounds& sounds = is_long ? rules_.long_word : rules_.short_word;
    const size_t last_syllable = sounds.size() - 3;
    for (size_t part = 0; part < sounds.size(); ++part) {
      if (part == last_syllable) {
        std::vector<std::string> syllables;
        for (const std::string_view vowel : {"a", "e", "i", "o"}) {
          for (const std::string_view link : {"l", "r", "n", "m", "v", "s", "d", "t"})
            syllables.push_back(std::string(link).append(vowel));
        }
        Grow({ChoicesOf(syllables), false, true});
      }
      pattern_.slots.push_back({ChoicesOf(sounds[part]), false, true});
    }
  }

  void AddWordOfSyllables() {
    uses_own_ = true;
    const NameSlot syllable{ChoicesOf(own_.syllables, piece_of_), false, true};
    pattern_.slots.insert(pattern_.slots.end(), 2, syllable);
    Grow(syllable);
  }

  void AddList(const std::string& name) {
    const bool is_own = own_.words.contains(name);
    uses_own_ |= is_own;
    if (const auto& lists = is_own ? own_.words : rules_.texts.words; lists.contains(name))
      return pattern_.slots.push_back({ChoicesOf(lists.at(name), piece_of_), false, !is_own});
    std::vector<std::string> known = {"word", "number", "digit", "letter"};
    for (const auto& [list, words] : Layered(rules_.texts, own_).words) known.push_back(list);
    throw Error(ErrorCode::kInvalidArgument, "there is no list {}; between braces goes one of: {}",
                Quoted(name), fmt::join(known, ", "));
  }

  // Only the first part that can grow does.
  void Grow(const NameSlot& first, const NameSlot& next = {}) {
    if (pattern_.growth.choices) return;
    pattern_.grows_at = pattern_.slots.size();
    pattern_.first_growth = first;
    pattern_.growth = next.choices ? next : first;
  }

  bool HasSpace() const {
    return std::ranges::any_of(pattern_.slots, [](const NameSlot& slot) {
      return std::ranges::any_of(*slot.choices, [](const NamePiece& piece) {
        return piece.folded.find(' ') != std::string::npos;
      });
    });
  }

  const NameUse use_;
  const NameRules& rules_;
  const NameTexts& own_;
  const PieceMaker& piece_of_;
  NamePattern pattern_;
  bool after_slot_ = false;
  bool starts_word_ = true;
  bool uses_own_ = false;
};

// And whether the game has had a say in it.
std::pair<Spelling, bool> Compiled(NameUse use, const NameRules& rules, const NameTexts& own,
                                   const NameSettings& settings,
                                   const std::shared_ptr<const RudeWords>& rude) {
  const std::vector<std::string>& given = own.patterns[static_cast<size_t>(use)];
  PatternReader reader(use, rules, own, settings);
  std::vector<NamePattern> patterns;
  for (const std::string& text :
       given.empty() ? rules.texts.patterns[static_cast<size_t>(use)] : given)
    patterns.push_back(reader.Read(text));
  const bool is_own = !given.empty() || reader.uses_own();
  return {Spelling(std::move(patterns), rude, /*may_be_ambiguous=*/is_own), is_own};
}

}  // namespace

NameTexts Layered(NameTexts under, const NameTexts& over) {
  if (!over.syllables.empty()) under.syllables = over.syllables;
  for (const auto& [list, words] : over.words) under.words[list] = words;
  for (size_t use = 0; use < kNameUses.size(); ++use) {
    if (!over.patterns[use].empty()) under.patterns[use] = over.patterns[use];
  }
  return under;
}

NameStyle::NameStyle(const NameRules& rules, const NameTexts& own, const NameSettings& settings,
                     const std::shared_ptr<const RudeWords>& rude) {
  for (size_t use = 0; use < kNameUses.size(); ++use) {
    auto [spelling, is_own] = Compiled(static_cast<NameUse>(use), rules, own, settings, rude);
    spellings_.push_back(std::move(spelling));
    own_.push_back(is_own);
  }
}

Spelling SpellingOf(NameUse use, const NameRules& rules, const NameTexts& own,
                    const NameSettings& settings, const std::shared_ptr<const RudeWords>& rude) {
  return Compiled(use, rules, own, settings, rude).first;
}

}  // namespace farfield
