#include "settings/galaxy_tables.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "core/text.h"
#include "draw/canvas/heatmap_png.h"
#include "draw/canvas/png_check.h"
#include "settings/property_table.h"
#include "settings/rule_keys.h"
#include "text/files.h"
#include "text/matching.h"

namespace farfield {
namespace {

// A revision has to fit one frame of the stream.
constexpr size_t kMostPictureBytes = size_t{3} << 20;
constexpr size_t kMostTablesBytes = size_t{2} << 20;
constexpr ptrdiff_t kMostPictures = 16;
// Of all that traits could give one object, and of a site's. It leaves room for edits.
constexpr size_t kMostGivenBytes = size_t{32} << 10;
constexpr size_t kMostSiteBytes = size_t{4} << 10;

// Gives the content of the picture that a value names.
using PictureSource = std::function<std::string(const TomlValue&)>;

std::string RuleToml(const std::vector<Setting>& keys) {
  const size_t dot = keys[0].key.find('.');
  std::string text = fmt::format("[[{}]]\n", keys[0].key.substr(0, dot));
  for (const Setting& key : keys)
    text += fmt::format("{} = {}\n", key.key.substr(dot + 1), key.write());
  return text;
}

std::string IdentityOf(const RealmRule& realm) { return Folded(realm.name); }
std::string IdentityOf(const TraitRule& trait) { return Folded(trait.name); }
std::string IdentityOf(const SiteRule& site) {
  return fmt::format("{} {}", site.kind, static_cast<int>(site.place));
}

class Reviser {
 public:
  Reviser(const GeneratorSettings& world, GameTables before, int revision, PictureSource pictures)
      : world_(world), pictures_(std::move(pictures)), revised_{std::move(before)} {
    tables_.revision = revision;
  }

  RevisedTables Run(const toml::table& file) && {
    ForEachTable(file, "realm", [&](const TomlValue& toml) { AddRealm(toml); });
    ForEachTable(file, "trait", [&](const TomlValue& toml) { AddTrait(toml); });
    ForEachTable(file, "site", [&](const TomlValue& toml) { AddSite(toml); });
    return std::move(revised_);
  }

 private:
  // Returns whether it is new.
  template <typename Rule, typename Keys>
  bool Add(const TomlValue& toml, Rule rule, std::vector<Rule>& rules, const Keys& keys_of) {
    const std::vector<Setting> keys = keys_of(rule);
    const std::string name = fmt::format("{} {}", toml.key, keys[0].write());
    const TomlValue named = KeyIn(toml, keys[0].key.substr(toml.key.size() + 1));
    if (!seen_.insert(toml.key + IdentityOf(rule)).second)
      throw named.Refusal(fmt::format("is {}, as an earlier one's is", keys[0].write()));
    const auto same = std::ranges::find(rules, IdentityOf(rule),
                                        [](const Rule& other) { return IdentityOf(other); });
    if (same != rules.end()) {
      CheckUnchanged(toml, name, keys_of(*same), keys);
      return false;
    }
    if (rules.size() == kMostRules)
      throw named.Refusal(
          fmt::format("is one too many: a world has up to {} of these tables", kMostRules));
    revised_.added.mutable_toml()->append(RuleToml(keys));
    revised_.additions.push_back(name);
    rule.revision = tables_.revision;
    GiveSecret(rule);
    rules.push_back(std::move(rule));
    return true;
  }

  template <typename Rule>
  void GiveSecret(Rule& rule, bool hidden = false) const {
    if constexpr (requires { rule.secret; }) {
      hidden |= rule.hidden;
      if (hidden && !world_.secret_seed.empty()) rule.secret = Secret::Of(world_.secret_seed);
    }
    if constexpr (requires { rule.properties; }) {
      for (PropertyRule& property : rule.properties) GiveSecret(property, hidden);
    }
  }

  static void CheckUnchanged(const TomlValue& toml, const std::string& name,
                             const std::vector<Setting>& kept, const std::vector<Setting>& asked) {
    for (size_t i = 0; i < kept.size(); ++i) {
      if (kept[i].write() == asked[i].write()) continue;
      const std::string key = kept[i].key.substr(toml.key.size() + 1);
      throw Unchangeable(KeyIn(toml, key),
                         fmt::format("{} has {} = {}", name, key, kept[i].write().substr(0, 200)));
    }
  }

  static Error Unchangeable(const TomlValue& toml, const std::string& fact) {
    return {
        ErrorCode::kConflict, "{}",
        toml.Refusal(fmt::format(
                         "cannot change: in this world the {}, and a revision moves nothing. Add a "
                         "table under a new name instead",
                         fact))
            .what()};
  }

  static void Blaming(const TomlValue& toml, const std::function<void()>& check) {
    try {
      check();
    } catch (const Error& error) {
      throw toml.Refusal(fmt::format("is wrong: {}", error.what()));
    }
  }

  void AddRealm(const TomlValue& toml) {
    if (!Add(toml, ReadRealm(toml, world_.names), tables_.realms,
             [&](RealmRule& realm) { return KeysOf(realm, world_.names); }))
      return;
    if (tables_.realms.back().names != NameTexts() &&
        (tables_.revision > 1 || world_.galaxy_version == 1)) {
      throw KeyIn(toml, "names")
          .Refusal(
              tables_.revision > 1
                  ? "would rename stars that exist, so only a new world's realms may have names"
                  : "needs galaxy.version 2 or later");
    }
  }

  void AddTrait(const TomlValue& toml) {
    if (!Add(toml, ReadTrait(toml), tables_.traits, [](TraitRule& trait) { return KeysOf(trait); }))
      return;
    Blaming(KeyIn(toml, "where"), [&] {
      TraitRule& added = tables_.traits.back();
      added.picks_bodies =
          Checked(added.where, Vocabulary::OfTrait(tables_, tables_.traits.size() - 1))
              .picks_bodies();
    });
    // Several traits may meet on one object, where a key has one value.
    std::map<std::string_view, bool> hidden;
    size_t bytes = 0;
    for (const TraitRule& trait : tables_.traits) {
      const auto note = [&](std::string_view key, bool is_hidden) {
        if (hidden.emplace(key, is_hidden).first->second == is_hidden) return;
        throw toml.Refusal(fmt::format(
            "gives the property {}, which one trait hides and another shows", Quoted(key)));
      };
      if (trait.hidden) note(trait.name, true);
      for (const PropertyRule& rule : trait.properties) note(rule.key, rule.hidden || trait.hidden);
      bytes += trait.name.size() + MostBytes(trait.properties);
    }
    if (bytes > kMostGivenBytes)
      throw toml.Refusal(
          fmt::format("takes the properties of all traits past {} bytes", kMostGivenBytes));
  }

  static Condition Checked(const std::string& where, const Vocabulary& vocabulary) {
    const Chooser chooser(0, where, 1, vocabulary);
    if (chooser.picks_any()) return chooser.where();
    throw Error(ErrorCode::kInvalidArgument,
                "no star or body can be of the kinds that it asks for");
  }

  void AddSite(const TomlValue& toml) {
    SiteRule site = ReadSite(toml, world_.galaxy.dimensions);
    const std::string identity = IdentityOf(site);
    const std::string png =
        Lowered(site.follow).ends_with(".png") ? ReadPicture(KeyIn(toml, "follow"), site) : "";
    const uint64_t digest = site.map_digest;
    if (!Add(toml, std::move(site), tables_.sites, [](SiteRule& rule) { return KeysOf(rule); })) {
      const auto kept = std::ranges::find(tables_.sites, identity,
                                          [](const SiteRule& rule) { return IdentityOf(rule); });
      if (kept->map_digest == digest) return;
      throw Unchangeable(KeyIn(toml, "follow"),
                         fmt::format("site {} follows another picture", Quoted(kept->kind)));
    }
    const SiteRule& added = tables_.sites.back();
    if (!png.empty()) KeepPicture(KeyIn(toml, "follow"), png);
    if (MostBytes(added.properties) > kMostSiteBytes)
      throw toml.Refusal(fmt::format("has over {} bytes of properties", kMostSiteBytes));
    Blaming(KeyIn(toml, "where"),
            [&] { Checked(added.where, Vocabulary::OfSite(tables_, added)); });
    CheckDrawsOnGround(toml);
    Blaming(KeyIn(toml, "follow"),
            [&] { SiteField::CheckFollowed(world_.galaxy, tables_, added); });
  }

  // Every chunk of a surface pays for them.
  void CheckDrawsOnGround(const TomlValue& toml) const {
    constexpr double kMostDraws = 500'000;
    double draws = 0;
    for (const SiteRule& site : tables_.sites)
      draws += site.place == SitePlace::kGround ? site.density * site.tries : 0;
    if (draws <= kMostDraws) return;
    throw KeyIn(toml, "density")
        .Refusal(fmt::format(
            "is too much: for all sites on the ground, density times tries may sum to {}",
            kMostDraws));
  }

  std::string ReadPicture(const TomlValue& toml, SiteRule& site) const {
    try {
      std::string png = pictures_(toml);
      site.map = std::make_shared<const Heatmap>(DecodeHeatmap(png));
      CheckPng(png);
      site.map_digest = Hash(0, std::string_view(png));
      return png;
    } catch (const Error& error) {
      throw toml.Refusal(fmt::format("is {}: {}", Quoted(site.follow), error.what()));
    }
  }

  void KeepPicture(const TomlValue& toml, const std::string& png) {
    (*revised_.added.mutable_files())[toml.Text()] = png;
    size_t bytes = 0;
    for (const auto& [name, content] : revised_.added.files()) bytes += content.size();
    const auto has_map = [](const SiteRule& rule) { return rule.map != nullptr; };
    if (bytes <= kMostPictureBytes &&
        std::ranges::count_if(tables_.sites, has_map) <= kMostPictures)
      return;
    throw toml.Refusal(fmt::format(
        "is too much: up to {} kinds follow pictures, with {} bytes of those in a revision",
        kMostPictures, kMostPictureBytes));
  }

  const GeneratorSettings& world_;
  const PictureSource pictures_;
  RevisedTables revised_;
  GameTables& tables_ = revised_.tables;
  std::set<std::string> seen_;
};

}  // namespace

RevisedTables Revised(const GeneratorSettings& world, GameTables before, int revision,
                      const toml::table& file) {
  const auto beside_file = [](const TomlValue& toml) {
    return ReadFile(std::filesystem::path(*toml.node.source().path).parent_path() / toml.Text(),
                    kMostPictureBytes);
  };
  return Reviser(world, std::move(before), revision, beside_file).Run(file);
}

RevisedTables Revised(const GeneratorSettings& world, GameTables before, int revision,
                      const v1::GalaxyTables& message) {
  if (message.toml().size() > kMostTablesBytes)
    throw Error(ErrorCode::kTooLarge, "a revision's tables take at most {} bytes",
                kMostTablesBytes);
  const toml::table file = ParseToml(message.toml(), "galaxy tables");
  for (const auto& [name, node] : file) {
    if (std::ranges::count(kRuleTables, name.str()) == 0)
      throw TomlValue{node, std::string(name.str())}.Refusal(
          "cannot be revised: give [[realm]], [[trait]] and [[site]] tables");
  }
  const auto in_message = [&](const TomlValue& toml) {
    if (!message.files().contains(toml.Text()))
      throw Error(ErrorCode::kNotFound, R"(send its content in "files")");
    return message.files().at(toml.Text());
  };
  return Reviser(world, std::move(before), revision, in_message).Run(file);
}

std::string TablesToml(GameTables tables) {
  const NameSettings unread;
  std::string text;
  for (RealmRule& realm : tables.realms) text += '\n' + RuleToml(KeysOf(realm, unread));
  for (TraitRule& trait : tables.traits) text += '\n' + RuleToml(KeysOf(trait));
  for (SiteRule& site : tables.sites) text += '\n' + RuleToml(KeysOf(site));
  return text;
}

}  // namespace farfield
