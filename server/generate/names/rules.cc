#include "generate/names/rules.h"

#include "core/rules_of.h"

namespace farfield {
namespace {

using Sound = std::vector<std::string_view>;

// Each is followed by a space.
std::vector<std::string> WordsIn(std::string_view text) {
  std::vector<std::string> words;
  for (; !text.empty(); text.remove_prefix(words.back().size() + 1))
    words.emplace_back(text.substr(0, text.find(' ')));
  return words;
}

NameRules::Sounds LongWord() {
  const Sound onsets = {"",   "b",  "d",  "g",  "j",  "k",  "l",  "m",  "n",  "r",  "s",  "t",
                        "v",  "z",  "x",  "br", "dr", "gr", "kr", "tr", "pr", "fr", "vr", "th",
                        "ph", "ch", "kh", "rh", "st", "sk", "bl", "gl", "pl", "fl", "kl", "zh"};
  const Sound first_vowels = {"a", "e", "i", "o", "u", "y", "ae"};
  const Sound links = {"l",  "m",  "n",  "r",  "s",  "t",  "v",  "d",  "b",  "h",  "th", "ph",
                       "ll", "nn", "rr", "mm", "nd", "rk", "rn", "rm", "rv", "rt", "rc", "rg",
                       "lm", "lt", "lk", "lb", "mb", "st", "sk", "dr", "tr", "br", "ns", "nv"};
  const Sound middle_vowels = {"a", "e", "i", "o", "u"};
  const Sound last_vowels = {"a", "e", "i", "o", "u", "ia", "io", "ea"};
  const Sound codas = {"", "n", "s", "r", "l", "m", "th", "d", "h", "rn", "nd"};
  return {onsets, first_vowels, links, middle_vowels, links, last_vowels, codas};
}

NameRules NamesOfVersion1() {
  NameRules rules{
      .long_word = LongWord(),
      .short_word = LongWord(),
      .star_bits = {{9, 9, 9}},
      .galaxy_bits = {{9, 9, 9}},
      .disc_feature_bits = {{9, 9, 9}},
      .halo_feature_bits = {{9, 9, 9}},
      .titles = {"Cloud", "Nebula", "Association", "Cluster", "Void", "Globular", "Black Hole"}};
  rules.texts.patterns.fill({"{word}"});
  return rules;
}

NameRules NamesOfVersion2() {
  // A word has a bit or two less than it could hold, which leaves room to spell it another way.
  NameRules rules{
      .long_word = LongWord(),
      .short_word = {{"",  "b", "d", "g", "h", "k",  "l",  "m",  "n",  "p",  "r",  "s",
                      "t", "v", "z", "c", "f", "th", "sh", "ph", "br", "dr", "tr", "st"},
                     {"a", "e", "i", "o", "u", "ae", "y"},
                     {"l",  "m",  "n",  "r",  "s",  "t",  "v",  "d",  "g",  "z",
                      "th", "ll", "nn", "rr", "nd", "rn", "rv", "rt", "rc", "lm",
                      "lt", "ld", "lv", "mb", "st", "dr", "tr", "br", "nt", "ph"},
                     {"a", "e", "i", "o", "u", "ia", "io"},
                     {"", "n", "s", "r", "l", "th", "x"}},
      .avoids_rude_words = true,
      .counts_from_spawn = true,
      // The disc is thin, so that two words reach all of it.
      .star_bits = {{9, 9, 8}, {10, 10, 6}, {8, 8, 10}, {9, 9, 8}},
      .galaxy_bits = {{5, 5, 6}, {6, 6, 5}, {5, 5, 6}, {6, 6, 5}, {5, 5, 6}},
      .disc_feature_bits = {{7, 6, 0}, {5, 6, 5}},
      .halo_feature_bits = {{5, 4, 4}, {5, 6, 5}},
      .titles = {"Cloud", "Nebula", "Nursery", "Cluster", "Void", "Globular", "Black Hole"},
      .title_comes_first = true,
      .bright_solar = 1e4,
      .bright_bits = {{13, 0, 0}, {7, 7, 3}, {5, 5, 7}, {6, 6, 5}, {5, 5, 6}},
      .famous_magnitude = 3.2};
  rules.texts.patterns.fill({"{word}"});
  for (const NameUse use : {NameUse::kBrightStars, NameUse::kFeatures})
    rules.texts.patterns[static_cast<size_t>(use)] = {"{adjective} {noun}"};
  rules.texts.words["adjective"] = WordsIn(
      "Amber Ancient Ashen Autumn Azure Beaming Blazing Blind Bold Bright Broken Bronze Burning "
      "Burnished Carmine Cloven Cobalt Cold Copper Crimson Crooked Crowned Crystal Dancing "
      "Distant Dreaming Drifting Drowned Dusky Eastern Elder Emerald Eternal Evening Faded "
      "Faithful Fallen Falling Far Fierce Flying Forgotten Frozen Gentle Gilded Glad Gleaming "
      "Glowing Granite Great Green Grey Halcyon Haunted Hidden High Hollow Howling Humble "
      "Hungry Idle Indigo Iron Ivory Jade Jewelled Laughing Leaping Lesser Lilac Little Lofty "
      "Lonely Lost Lucky Marble Mighty Misty Morning Mourning Nameless Northern Obsidian Ochre "
      "Old Onyx Opal Painted Pale Patient Pearl Proud Quiet Radiant Ragged Restless Rising "
      "Roaring Royal Ruby Rusty Sable Saffron Sapphire Scarlet Secluded Secret Shining Shrouded "
      "Silent Silver Singing Sleeping Smoking Solemn Southern Spiral Splendid Stormy Summer "
      "Sunken Swift Tangled Tawny Topaz Twin Valiant Veiled Velvet Verdant Vermilion Violet "
      "Waking Wandering Watchful Weeping Western Wild Winged Winter Woven Youngest ");
  rules.texts.words["noun"] = WordsIn(
      "Anchor Anvil Arch Archer Arrow Badger Banner Beacon Bear Bell Blade Bridge Candle Castle "
      "Cauldron Chalice Chariot Citadel Cloak Condor Cradle Crane Crescent Crown Dagger Dolphin "
      "Dove Dragon Drum Eagle Ember Eye Falcon Feather Fern Ferry Fleece Flower Forge Fountain "
      "Fox Furnace Garden Gate Gazelle Ghost Giant Griffin Hammer Harbour Hare Harp Hawk Heart "
      "Hearth Helm Herald Heron Hound Hunter Hydra Ibis Jackal Keel Kestrel Key King Kite "
      "Kraken Ladder Lamp Lance Lantern Lark Lily Lion Loom Lotus Lynx Lyre Mantis Mantle "
      "Mariner Mask Mirror Moth Needle Nomad Oar Oracle Orchid Osprey Otter Owl Pelican Phoenix "
      "Pilgrim Pillar Plough Prism Pyramid Raven Reed Rider Ring River Sail Scarab Sceptre "
      "Scythe Sentinel Serpent Shell Shepherd Shield Sickle Siren Sparrow Spear Sphinx Spider "
      "Spindle Spire Stag Swan Sword Temple Thistle Throne Tiger Torch Tower Trident Trumpet "
      "Urn Viper Voyager Warden Weaver Whale Wheel Willow Wolf Wren Wyvern ");
  return rules;
}

}  // namespace

const NameRules& NameRulesOf(int version) {
  static const std::array<NameRules, 2> kVersions = {NamesOfVersion1(), NamesOfVersion2()};
  return RulesOf<NameRules>("names", kVersions, version);
}

}  // namespace farfield
