#include "settings/nature_tables.h"

#include <fmt/format.h>

#include "core/text.h"
#include "generate/game/condition.h"
#include "settings/rule_keys.h"

namespace farfield {
namespace {

using surface::Amount;
using surface::BiomeRule;
using surface::PlanetKindRule;

constexpr size_t kMostColours = 16;
// With the rest of a revision, they must fit its limit.
constexpr size_t kMostNatureBytes = size_t{40} << 10;

// A key that is not set is not written.
template <typename Value, typename Read, typename Write>
Setting Optional(std::string key, Value& value, Read read, Write write) {
  return {std::move(key), [&value, read](const TomlValue& toml) { value = read(toml); },
          [&value, write] { return value == Value() ? std::string() : write(value); }};
}

// One value will do for a list of one.
void ForEachItem(const TomlValue& toml, size_t most,
                 const std::function<void(const TomlValue&)>& visit) {
  const toml::array* list = toml.node.as_array();
  if (!list) return visit(toml);
  if (list->empty() || list->size() > most)
    throw toml.Refusal(fmt::format("must list from 1 to {}", most));
  for (const toml::node& item : *list) visit({item, toml.key});
}

Setting AmountKey(std::string key, std::optional<Amount>& amount, double most) {
  const auto read = [most](const TomlValue& toml) {
    std::vector<double> ends;
    ForEachItem(toml, 2, [&](const TomlValue& end) { ends.push_back(end.Number(0, most) + 0.0); });
    if (ends.front() > ends.back()) throw toml.Refusal("is a range, so put the least first");
    return Amount{ends.front(), ends.back()};
  };
  return Optional(std::move(key), amount, read,
                  [](const auto& set) { return fmt::format("[{}, {}]", set->least, set->most); });
}

Setting ShareKey(std::string key, std::optional<double>& share, double most) {
  return Optional(
      std::move(key), share, [most](const TomlValue& toml) { return toml.Number(0, most) + 0.0; },
      [](const auto& set) { return fmt::format("{}", *set); });
}

Setting ColoursKey(std::string key, std::vector<uint32_t>& colours) {
  const auto read = [](const TomlValue& toml) {
    std::vector<uint32_t> list;
    ForEachItem(toml, kMostColours,
                [&](const TomlValue& item) { list.push_back(ReadColour(item)); });
    return list;
  };
  return Optional(std::move(key), colours, read, [](const std::vector<uint32_t>& list) {
    return fmt::format(R"(["#{:06x}"])", fmt::join(list, R"(", "#)"));
  });
}

Setting WordKey(std::string key, std::string& word) {
  return Optional(std::move(key), word, ReadPlainName, TomlText);
}

Setting WhereKey(std::string key, std::string& where, bool tiles) {
  const auto read = [tiles](const TomlValue& toml) {
    const std::string text = toml.Text();
    try {
      Condition(text, Vocabulary::OfNature(tiles)).reads();
    } catch (const Error& error) {
      throw toml.Refusal(fmt::format("is wrong: {}", error.what()));
    }
    return text;
  };
  return Optional(std::move(key), where, read, TomlText);
}

// A ground or a cover, built in or the game's own.
template <typename Enum>
Setting TileKey(std::string key, Enum& value, std::span<const std::string_view> built_in,
                const std::vector<std::string>& extras) {
  const auto read = [&value, built_in, &extras](const TomlValue& toml) {
    std::vector<std::string_view> names(built_in.begin(), built_in.end());
    names.insert(names.end(), extras.begin(), extras.end());
    const size_t place = toml.Word(names);
    value =
        static_cast<Enum>(place < built_in.size() ? place : kFirstExtra + place - built_in.size());
  };
  return {
      std::move(key), read, [&value, built_in, &extras] {
        const auto number = static_cast<size_t>(value);
        return TomlText(number < kFirstExtra ? built_in[number] : extras.at(number - kFirstExtra));
      }};
}

std::vector<Setting> KeysOfNature(PlanetKindRule& kind, const SurfaceSettings& /*settings*/) {
  std::vector<Setting> keys = {
      WordKey("planet_kind.name", kind.name),
      WhereKey("planet_kind.where", kind.where, /*tiles=*/false),
      Number("planet_kind.chance", kind.chance, 0, 1),
      WordKey("planet_kind.like", kind.like),
      Optional(
          "planet_kind.sea", kind.sea,
          [](const TomlValue& toml) {
            return static_cast<surface::Sea>(toml.Word(surface::kSeaNames));
          },
          [](const auto& sea) { return TomlText(surface::kSeaNames[static_cast<size_t>(*sea)]); }),
      AmountKey("planet_kind.sea_share", kind.sea_share, 1),
      ColoursKey("planet_kind.sea_colour", kind.sea_colours),
      ColoursKey("planet_kind.sky_colour", kind.sky_colours),
      ShareKey("planet_kind.colour_spread", kind.colour_spread, 10),
      ShareKey("planet_kind.wonders", kind.wonders, 1)};
  for (size_t n = 0; n < kind.landforms.size(); ++n)
    keys.push_back(AmountKey(fmt::format("planet_kind.{}", surface::kLandformKeys[n].name),
                             kind.landforms[n], 2));
  return keys;
}

std::vector<Setting> KeysOfNature(BiomeRule& biome, const SurfaceSettings& settings) {
  const auto cover = [&](std::string key, surface::Cover& value) {
    return TileKey(std::move(key), value, surface::kCoverNames, settings.extra_covers);
  };
  const auto read_kinds = [](const TomlValue& toml) {
    std::vector<std::string> names;
    ForEachItem(toml, surface::kMostNatureRules,
                [&](const TomlValue& item) { names.push_back(ReadPlainName(item)); });
    return names;
  };
  return {WordKey("biome.name", biome.name),
          Optional("biome.planet_kind", biome.planet_kinds, read_kinds, TomlTexts),
          WhereKey("biome.where", biome.where, /*tiles=*/true),
          TileKey("biome.ground", biome.ground, surface::kGroundNames, settings.extra_grounds),
          ColoursKey("biome.colour", biome.colours),
          Number("biome.plants", biome.plants, 0, 1),
          cover("biome.cover", biome.cover),
          Number("biome.cover_share", biome.cover_share, 0, 1),
          ColoursKey("biome.cover_colour", biome.cover_colours),
          cover("biome.flowers", biome.strewn[0]),
          cover("biome.bushes", biome.strewn[1]),
          cover("biome.boulders", biome.strewn[2])};
}

std::vector<std::string> LinesOf(auto rule, const SurfaceSettings& settings) {
  std::vector<std::string> lines;
  for (const Setting& key : KeysOfNature(rule, settings)) {
    if (const std::string value = key.write(); !value.empty())
      lines.push_back(fmt::format("{} = {}", key.key.substr(key.key.find('.') + 1), value));
  }
  return lines;
}

std::string InlineTables(const auto& rules, const SurfaceSettings& settings) {
  std::vector<std::string> tables;
  tables.reserve(rules.size());
  for (const auto& rule : rules)
    tables.push_back(fmt::format("{{{}}}", fmt::join(LinesOf(rule, settings), ", ")));
  return fmt::format("[{}]", fmt::join(tables, ", "));
}

std::vector<std::string> NamesOfRules(const auto&... lists) {
  std::vector<std::string> names;
  const auto add = [&](const auto& rules) {
    for (const auto& rule : rules) {
      if (std::ranges::count(names, rule.name) == 0) names.push_back(rule.name);
    }
  };
  (add(lists), ...);
  return names;
}

void CheckAmong(const TomlValue& toml, std::string_view what, const std::string& name,
                const std::vector<std::string>& known) {
  if (std::ranges::count(known, name) > 0) return;
  throw toml.Refusal(
      fmt::format("is wrong: there is no {} {}; {}", what, Quoted(name), Suggestion(name, known)));
}

template <typename Rule>
void ReadRules(const toml::table& file, const std::string& name, const SurfaceSettings& settings,
               std::vector<Rule>& rules, const auto& check) {
  if (!file.contains(name)) return;
  rules.clear();
  ForEachTable(file, name, [&](const TomlValue& toml) {
    if (settings.version < 2) throw toml.Refusal("needs surface.version 2 or later");
    if (rules.size() == surface::kMostNatureRules)
      throw toml.Refusal(fmt::format("is one too many: a world has up to {} of these tables",
                                     surface::kMostNatureRules));
    Rule rule;
    ReadTable(toml.Table(), name + '.', KeysOfNature(rule, settings));
    Require(toml, "name", R"("fungal")");
    check(toml, rule);
    rules.push_back(std::move(rule));
    if (InlineTables(settings.nature.kinds, settings).size() +
            InlineTables(settings.nature.biomes, settings).size() >
        kMostNatureBytes)
      throw toml.Refusal(
          fmt::format("takes the kinds of planet and the biomes past {} bytes", kMostNatureBytes));
  });
}

void CheckBiome(const TomlValue& toml, BiomeRule& biome) {
  using enum surface::Cover;
  Require(toml, "ground", R"("dirt")");
  if (biome.ground == surface::Ground::kWater)
    throw KeyIn(toml, "ground")
        .Refusal("cannot be water, which would stand on slopes: give the planet's kind a sea");
  for (const auto& [key, cover] : {std::pair("cover", biome.cover),
                                   {"flowers", biome.strewn[0]},
                                   {"bushes", biome.strewn[1]},
                                   {"boulders", biome.strewn[2]}}) {
    if (cover == kRoad || cover == kBridge || cover == kBuilding || cover == kLandmark)
      throw KeyIn(toml, key).Refusal("is one that only settlements may have");
    if (cover == kForest && std::string_view(key) != "cover")
      throw KeyIn(toml, key).Refusal(R"(cannot be forest, which never stands alone: take "tree")");
  }
  if (std::ranges::count(surface::kWaterBiomeNames, biome.name) > 0)
    throw KeyIn(toml, "name").Refusal("is that of a planet's own waters: choose another");
  if (biome.cover == kNone && biome.cover_share > 0)
    throw KeyIn(toml, "cover_share").Refusal(R"(needs a cover, such as cover = "forest")");
  if (biome.cover != kNone && !toml.Table().contains("cover_share")) biome.cover_share = 0.5;
}

}  // namespace

std::vector<Setting> NatureSettings(SurfaceSettings& settings) {
  const auto later = [](const TomlValue& /*toml*/) {};
  return {{"planet_kind", later, [&] { return InlineTables(settings.nature.kinds, settings); }},
          {"biome", later, [&] { return InlineTables(settings.nature.biomes, settings); }}};
}

void ReadNature(const toml::table& file, SurfaceSettings& settings) {
  surface::NatureTables& own = settings.nature;
  if (file.contains("planet_kind") || file.contains("biome")) {
    const surface::NatureTables built_in = surface::BuiltInNature(settings.generator);
    const std::vector<std::string> built_in_kinds = NamesOfRules(built_in.kinds);
    ReadRules(
        file, "planet_kind", settings, own.kinds, [&](const TomlValue& toml, PlanetKindRule& kind) {
          if (kind.like.empty() && std::ranges::count(built_in_kinds, kind.name) > 0)
            kind.like = kind.name;
          if (!kind.like.empty())
            CheckAmong(KeyIn(toml, "like"), "built-in kind of planet", kind.like, built_in_kinds);
          const auto like = std::ranges::find(built_in.kinds, kind.like, &PlanetKindRule::name);
          if (!kind.sea && like != built_in.kinds.end() && !like->sea &&
              (kind.sea_share || !kind.sea_colours.empty()))
            throw KeyIn(toml, kind.sea_share ? "sea_share" : "sea_colour")
                .Refusal(fmt::format(R"(needs a sea, such as sea = "water", since {} has none)",
                                     kind.like));
        });
    ReadRules(file, "biome", settings, own.biomes, [&](const TomlValue& toml, BiomeRule& biome) {
      CheckBiome(toml, biome);
      for (const std::string& kind : biome.planet_kinds)
        CheckAmong(KeyIn(toml, "planet_kind"), "kind of planet", kind,
                   NamesOfRules(own.kinds, built_in.kinds));
    });
  }
  if (settings.version < 2 && !(own.kinds.empty() && own.biomes.empty()))
    throw Blame(file, {"surface.version"},
                "the world's [[planet_kind]] and [[biome]] tables need version 2 or later");
  if (!file.contains("planet_kind")) return;
  const std::vector<std::string> kinds =
      NamesOfRules(own.kinds, surface::BuiltInNature(settings.generator).kinds);
  for (const BiomeRule& biome : own.biomes) {
    for (const std::string& kind : biome.planet_kinds) {
      if (std::ranges::count(kinds, kind) == 0)
        throw Blame(file, {"planet_kind"},
                    fmt::format("it leaves out {}, which the biome {} names", Quoted(kind),
                                Quoted(biome.name)));
    }
  }
}

void CheckBiomesOfSites(const toml::table& file, const SurfaceSettings& settings,
                        const GameTables& tables) {
  ForEachTable(file, "site", [&](const TomlValue& toml) {
    if (!toml.Table().contains("place") ||
        static_cast<SitePlace>(KeyIn(toml, "place").Word(kSitePlaces)) != SitePlace::kGround)
      return;
    SiteRule site = ReadSite(toml, 3);
    site.revision = tables.revision;
    std::vector<std::string> known =
        NamesOfRules(settings.nature.biomes, surface::BuiltInNature(settings.generator).biomes);
    known.insert(known.end(), surface::kWaterBiomeNames.begin(), surface::kWaterBiomeNames.end());
    const Condition where(site.where, Vocabulary::OfSite(tables, site));
    for (const std::string& name : where.WordsFor("biome"))
      CheckAmong(KeyIn(toml, "where"), "biome", name, known);
    for (const std::string& name : where.WordsFor("planet_kind"))
      CheckAmong(
          KeyIn(toml, "where"), "kind of planet", name,
          NamesOfRules(settings.nature.kinds, surface::BuiltInNature(settings.generator).kinds));
  });
}

std::string NatureToml(const SurfaceSettings& settings, std::string_view kind) {
  std::string text;
  const auto add = [&](std::string_view table, const auto& rule) {
    text += fmt::format("{}[[{}]]\n{}\n", text.empty() ? "" : "\n", table,
                        fmt::join(LinesOf(rule, settings), "\n"));
  };
  const surface::NatureTables built_in = surface::BuiltInNature(settings.generator);
  const bool is_own = std::ranges::count(settings.nature.kinds, kind, &PlanetKindRule::name) > 0;
  std::string like;
  for (const PlanetKindRule& rule : (is_own ? settings.nature : built_in).kinds) {
    if (rule.name != kind) continue;
    add("planet_kind", rule);
    like = rule.like;
  }
  for (const surface::NatureTables* tables : {&settings.nature, &built_in}) {
    for (const BiomeRule& rule : tables->biomes) {
      const auto names = [&](std::string_view name) {
        return std::ranges::count(rule.planet_kinds, name) > 0;
      };
      if (rule.planet_kinds.empty() || names(kind) || names(like)) add("biome", rule);
    }
  }
  return text;
}

}  // namespace farfield
