#pragma once

// The words and forms that make one version of names.

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "generate/names/addresses.h"

namespace farfield {

enum class NameUse {
  kStars,
  // The later words of a star's name.
  kRegions,
  kBrightStars,
  // The brightest in the spawn's sky.
  kFamousStars,
  kFeatures,
  // Galaxies, and the later words of a bright star's name or a feature's.
  kProvinces,
  kSites,
  kSettlements,
};
inline constexpr auto kNameUses =
    std::to_array<std::string_view>({"stars", "regions", "bright_stars", "famous_stars", "features",
                                     "provinces", "sites", "settlements"});

// What a [names] table holds. docs/own-galaxy.md describes it. What is empty is left as it was.
struct NameTexts {
  std::vector<std::string> syllables;
  std::map<std::string, std::vector<std::string>> words;
  // By NameUse.
  std::array<std::vector<std::string>, kNameUses.size()> patterns;

  bool operator==(const NameTexts&) const = default;
};

struct NameRules {
  // What each part of a word may be. Consonants and vowels alternate, so a word splits into its
  // parts in only one way. It ends in a consonant, a vowel and a consonant.
  using Sounds = std::vector<std::vector<std::string_view>>;

  // For stars, regions and sites; and for all else.
  Sounds long_word, short_word;
  NameTexts texts;
  bool avoids_rude_words;
  // Addresses count from the spawn, so the names that players meet first are the shortest.
  bool counts_from_spawn;
  std::vector<WordBits> star_bits, galaxy_bits, disc_feature_bits, halo_feature_bits;

  // By FeatureKind.
  std::vector<std::string_view> titles;
  // "Amber Moth Nebula of Kessa in Tolan", and not "Zhokurin Tolan Nebula of Kessa".
  bool title_comes_first;

  // Stars with this many suns are named by their places among such stars nearby; 0 for none.
  double bright_solar;
  std::vector<WordBits> bright_bits;
  // Dimmer ones that pass this magnitude from the spawn get one short word.
  double famous_magnitude;
};

const NameRules& NameRulesOf(int version);

}  // namespace farfield
