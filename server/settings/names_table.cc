#include "settings/names_table.h"

#include <fmt/format.h>

#include <set>

#include "generate/galaxy/rules.h"
#include "settings/setting_table.h"
#include "text/matching.h"

namespace farfield {
namespace {

constexpr size_t kMostWordsInList = 4096;
constexpr size_t kMostPatterns = 32;
constexpr size_t kLongestWordBytes = 32;
constexpr size_t kLongestSyllableBytes = 12;
constexpr size_t kLongestPatternBytes = 64;
constexpr size_t kLeastSyllables = 8;

// One text stands for a list of one.
std::vector<std::string> ReadLabels(const TomlValue& toml, size_t most, size_t longest_bytes) {
  if (toml.node.is_string()) return {toml.Label(longest_bytes)};
  const toml::array* list = toml.node.as_array();
  if (!list || list->empty() || list->size() > most)
    throw toml.Refusal(fmt::format(R"(must list from 1 to {} texts, such as ["ka", "ri"])", most));
  std::vector<std::string> labels;
  std::set<std::string> seen;
  for (const toml::node& node : *list) {
    // A word that is given twice would stand for two numbers.
    std::string label = TomlValue{node, toml.key}.Label(longest_bytes);
    if (seen.insert(Folded(label)).second) labels.push_back(std::move(label));
  }
  return labels;
}

std::vector<std::string> ReadSyllables(const TomlValue& toml) {
  std::vector<std::string> syllables = ReadLabels(toml, kMostWordsInList, kLongestSyllableBytes);
  if (syllables.size() < kLeastSyllables) {
    throw toml.Refusal(
        fmt::format("must list at least {} different ones, and 50 or more make shorter names",
                    kLeastSyllables));
  }
  for (const std::string& syllable : syllables) {
    if (Folded(syllable).find(' ') != std::string::npos)
      throw toml.Refusal(fmt::format("has {}, but a syllable has no spaces", Quoted(syllable)));
  }
  return syllables;
}

std::vector<std::string> ReadBlocked(const TomlValue& toml) {
  std::vector<std::string> words =
      ReadLabels(toml, RudeWords::kMostExtra, RudeWords::kLongestBytes);
  for (std::string& word : words) {
    if ((word = Folded(word)).size() > RudeWords::kLongestBytes)
      throw toml.Refusal(
          fmt::format("has {}, which is over {} bytes", Quoted(word), RudeWords::kLongestBytes));
  }
  return words;
}

void ReadLists(const TomlValue& toml, NameTexts& texts) {
  for (const auto& [name, node] : toml.Table()) {
    const TomlValue list{node, fmt::format("{}.{}", toml.key, name.str())};
    if (name == "word" || name == "number" || name == "digit" || name == "letter")
      throw list.Refusal("is a word that patterns have already: give the list another name");
    texts.words[std::string(name.str())] = ReadLabels(list, kMostWordsInList, kLongestWordBytes);
  }
}

// Blames a use's own patterns if the table has those.
void CheckUses(const TomlValue& toml, const NameTexts& texts, const NameSettings& settings) {
  const auto rude = std::make_shared<const RudeWords>(settings.blocked);
  for (size_t use = 0; use < kNameUses.size(); ++use) {
    const toml::node* own = toml.Table().get(kNameUses[use]);
    const TomlValue blamed =
        own ? TomlValue{*own, fmt::format("{}.{}", toml.key, kNameUses[use])} : toml;
    double unusable = 0;
    try {
      unusable = SpellingOf(static_cast<NameUse>(use), *GalaxyRulesOf(kGalaxyVersion).names, texts,
                            settings, rude)
                     .ShareUnusable();
    } catch (const Error& error) {
      throw blamed.Refusal(fmt::format("cannot work: {}", error.what()));
    }
    if (unusable < 0.7) continue;
    throw blamed.Refusal(
        fmt::format("cannot work: {:.0f}% of the names of {} would hold a rude or blocked word, or "
                    "could be read in two ways",
                    100 * unusable, kNameUses[use]));
  }
}

NameTexts ReadTexts(const TomlValue& toml, std::vector<std::string>* blocked) {
  NameTexts texts;
  const std::string prefix = toml.key + '.';
  std::vector<Setting> keys = {
      {prefix + "syllables",
       [&](const TomlValue& value) { texts.syllables = ReadSyllables(value); }},
      {prefix + "words", [&](const TomlValue& value) { ReadLists(value, texts); }}};
  for (size_t use = 0; use < kNameUses.size(); ++use) {
    keys.push_back({prefix + std::string(kNameUses[use]), [&texts, use](const TomlValue& value) {
                      texts.patterns[use] = ReadLabels(value, kMostPatterns, kLongestPatternBytes);
                    }});
  }
  if (blocked) {
    keys.push_back({prefix + "blocked", [&](const TomlValue& value) {
                      if (value.node.is_array() && value.node.as_array()->empty()) return;
                      *blocked = ReadBlocked(value);
                    }});
  }
  ReadTable(toml.Table(), prefix, keys);
  return texts;
}

}  // namespace

NamePiece PieceOfAnyScript(std::string_view text) {
  // Folding would trim the spaces that join a pattern's words.
  const std::string folded = Folded(fmt::format("|{}|", text));
  return {std::string(text), Capitalised(text),
          folded.size() < 2 ? "" : folded.substr(1, folded.size() - 2)};
}

void ReadNamesOfWorld(const TomlValue& toml, NameSettings& names) {
  names.blocked.clear();
  names.texts = ReadTexts(toml, &names.blocked);
  if (names.texts != NameTexts() || !names.blocked.empty()) CheckUses(toml, names.texts, names);
}

NameTexts ReadNamesOfRealm(const TomlValue& toml, const NameSettings& world) {
  NameTexts texts = ReadTexts(toml, nullptr);
  if (texts != NameTexts()) CheckUses(toml, Layered(world.texts, texts), world);
  return texts;
}

std::string NamesToml(const NameTexts& texts, const std::vector<std::string>& blocked) {
  std::vector<std::string> parts;
  const auto add = [&](const std::string& key, const std::vector<std::string>& list) {
    if (!list.empty()) parts.push_back(key + " = " + TomlTexts(list));
  };
  add("syllables", texts.syllables);
  for (size_t use = 0; use < kNameUses.size(); ++use)
    add(std::string(kNameUses[use]), texts.patterns[use]);
  for (const auto& [name, words] : texts.words) add("words." + TomlText(name), words);
  add("blocked", blocked);
  return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

}  // namespace farfield
