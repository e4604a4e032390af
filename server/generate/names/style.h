#pragma once

// From patterns such as "{adjective} {noun}" to spellings.

#include <memory>
#include <vector>

#include "generate/names/rules.h"

namespace farfield {

struct NameSettings {
  // For the whole world. A realm's go on top.
  NameTexts texts;
  // Folded.
  std::vector<std::string> blocked;
  // Generators know the letter cases of ASCII alone, so whoever gives other text gives this too.
  PieceMaker piece_of = NamePiece::OfAscii;
};

// `over`, and what it leaves out of `under`.
NameTexts Layered(NameTexts under, const NameTexts& over);

// A spelling for each NameUse.
class NameStyle {
 public:
  // `own` is the game's, or a realm's on top of that. `rude` may be null. Throws kInvalidArgument
  // for a pattern that is wrong.
  NameStyle(const NameRules& rules, const NameTexts& own, const NameSettings& settings,
            const std::shared_ptr<const RudeWords>& rude);

  const Spelling& For(NameUse use) const { return spellings_[static_cast<size_t>(use)]; }
  // Whether the game has had a say in it.
  bool IsOwn(NameUse use) const { return own_[static_cast<size_t>(use)]; }

 private:
  std::vector<Spelling> spellings_;
  std::vector<bool> own_;
};

// One use's, for checking. Throws as NameStyle does.
Spelling SpellingOf(NameUse use, const NameRules& rules, const NameTexts& own,
                    const NameSettings& settings, const std::shared_ptr<const RudeWords>& rude);

}  // namespace farfield
