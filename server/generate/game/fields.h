#pragma once

// What a filter can ask about.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "generate/game/subject.h"

namespace farfield {

struct FilterField {
  enum Form { kNumber, kFlag, kWord, kKind, kType, kRealm, kTrait, kOwner, kProperty, kBiome };

  std::string_view name;
  Form form;
  // Of Subject::Facts.
  int needs;
  // For the first three forms. A flag is 1 or 0, and a word is its place among `words`. It is NaN
  // for a subject that has no such thing.
  double (*of)(const Subject&) = nullptr;
  std::span<const std::string_view> words;
  // The least and the most that it can be, where that can be told without what it needs.
  std::pair<double, double> (*bounds)(const Subject&) = nullptr;
};

std::span<const FilterField> FilterFields();

// The kinds that generated things have, whatever the game: as Object.kind, and as Body.kind.
const std::vector<std::string>& BuiltInKinds();

}  // namespace farfield
