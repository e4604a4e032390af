#include "generate/game/tables.h"

#include <algorithm>

#include "core/hash.h"

namespace farfield {

PropertyValue PropertyRule::Draw(uint64_t seed) const {
  if (const auto* fixed = std::get_if<PropertyValue>(&value)) return *fixed;
  uint64_t bits = Hash(seed, std::string_view(key));
  if (secret) bits = secret->Draw(bits);
  const auto below = [&](unsigned __int128 count) {
    return static_cast<uint64_t>(bits * count >> 64);
  };
  if (const auto* choices = std::get_if<Choices>(&value)) return (*choices)[below(choices->size())];
  if (const auto* whole = std::get_if<Range<int64_t>>(&value)) {
    const auto least = static_cast<uint64_t>(whole->least);
    const unsigned __int128 span = static_cast<uint64_t>(whole->most) - least;
    return static_cast<int64_t>(least + below(span + 1));
  }
  const auto& [least, most] = std::get<Range<double>>(value);
  return least + (most - least) * UnitInterval(bits);
}

bool GameTables::HasHidden() const {
  const auto hides = [](const auto& rule) {
    return std::ranges::any_of(rule.properties, &PropertyRule::hidden);
  };
  return std::ranges::any_of(traits, &TraitRule::hidden) || std::ranges::any_of(traits, hides) ||
         std::ranges::any_of(sites, hides);
}

}  // namespace farfield
