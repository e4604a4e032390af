#include "settings/rule_keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/hash.h"
#include "core/portable_math.h"
#include "core/text.h"
#include "generate/game/fields.h"
#include "generate/game/site_field.h"
#include "generate/terrain/samples.h"
#include "settings/names_table.h"
#include "settings/property_table.h"
#include "text/matching.h"
#include "wire/surfaces.h"

namespace farfield {
namespace {

constexpr size_t kLongestKindBytes = 32;
constexpr size_t kLongestLabelBytes = 48;
constexpr int64_t kMostAtOneBody = 16;
constexpr double kLeastChance = 1e-8;

Setting Label(std::string key, std::string& value) {
  const auto read = [&value](const TomlValue& toml) {
    value = toml.Label(kLongestLabelBytes);
    if (value.find_first_of(",\"") != std::string::npos)
      throw toml.Refusal(fmt::format(
          "is {}, but filters could not name one with a comma or a quote", Quoted(value)));
  };
  return {std::move(key), read, [&value] { return TomlText(value); }};
}

Setting Plain(std::string key, std::string& value) {
  return {std::move(key), [&value](const TomlValue& toml) { value = toml.Text(); },
          [&value] { return TomlText(value); }};
}

Setting ColourKey(std::string key, uint32_t& colour) {
  const auto read = [&colour](const TomlValue& toml) { colour = ReadColour(toml); };
  return {std::move(key), read, [&colour] { return fmt::format(R"("#{:06x}")", colour); }};
}

Setting Chance(std::string key, double& chance) {
  const auto read = [&chance](const TomlValue& toml) {
    if (toml.node.is_number() && toml.node.value_or(0.0) > 1)
      throw toml.Refusal("is over 1, which is always: write 5% as 0.05");
    chance = toml.node.value_or(1.0) == 0 ? 0 : toml.Number(kLeastChance, 1);
  };
  return {std::move(key), read, [&chance] { return fmt::format("{}", chance); }};
}

uint32_t ColourOfName(std::string_view name) {
  constexpr auto kColours =
      std::to_array<uint32_t>({0xe8505b, 0x4f9bff, 0xf5c542, 0xa877f0, 0x35c98e, 0xff8c42, 0xf07fc0,
                               0x45d0e0, 0xb5d94a, 0xd9b38c, 0x7f8cff, 0xe0e6ee});
  return kColours[Hash(0, name) % kColours.size()];
}

void ReadPoint(const TomlValue& toml, Vec3& point) {
  const toml::array* list = toml.node.as_array();
  if (!list || list->size() < 2 || list->size() > 3)
    throw toml.Refusal("must be [x, y, z] in light years, such as [1200, -300, 0]");
  for (size_t axis = 0; axis < list->size(); ++axis)
    point[axis] = TomlValue{(*list)[axis], toml.key}.Number(-1e15, 1e15) + 0.0;
}

void ReadKind(const TomlValue& toml, std::string& kind) {
  kind = ReadPlainName(toml);
  if (std::ranges::count(BuiltInKinds(), kind) > 0)
    throw toml.Refusal(fmt::format("is {}, which generated things have already", Quoted(kind)));
}

void ReadCount(const TomlValue& toml, PropertyRule::Range<int64_t>& count) {
  const toml::array* list = toml.node.as_array();
  if (list && list->size() != 2) throw toml.Refusal("must be a number, or a range such as [1, 3]");
  count.least = TomlValue{list ? (*list)[0] : toml.node, toml.key}.Whole(0, kMostAtOneBody);
  count.most = TomlValue{list ? (*list)[1] : toml.node, toml.key}.Whole(1, kMostAtOneBody);
  if (count.most < count.least) throw toml.Refusal("is a range, so put the least first");
}

std::string TitleOfKind(std::string_view kind) {
  std::string title;
  for (size_t at = 0; at < kind.size();) {
    const size_t end = std::min(kind.find('_', at), kind.size());
    if (end > at) title += (title.empty() ? "" : " ") + Capitalised(kind.substr(at, end - at));
    at = end + 1;
  }
  return title.empty() ? "Site" : title;
}

void ReadPreference(const TomlValue& toml, std::string& prefer) {
  prefer = Lowered(toml.Text());
  const auto fields =
      std::span(surface::kTileFieldNames).first(static_cast<size_t>(surface::TileField::kGround));
  if (prefer.empty() || std::ranges::count(fields, prefer.substr(prefer[0] == '-' ? 1 : 0)) > 0)
    return;
  throw toml.Refusal(fmt::format(R"(is {}, but must be one of {}; or one with "-" before it)",
                                 Quoted(prefer), fmt::join(fields, ", ")));
}

void CheckOnGround(const TomlValue& toml, const SiteRule& site) {
  Require(toml, "density", "20");
  if (site.kind == kSettlementKind ||
      std::ranges::count(kKindsOfParts, site.kind, &KindOfParts::kind) > 0)
    throw KeyIn(toml, "kind")
        .Refusal(fmt::format("is {}, which generated things have already", Quoted(site.kind)));
}

void SettleDensity(const TomlValue& toml, int dimensions, SiteRule& site) {
  Require(toml, "density", "1e-6");
  if (!toml.Table().contains("min_distance_ly")) {
    // A quarter of their mean spacing, down to a power of two.
    const double spacing_ly = Pow(site.density, -1.0 / dimensions);
    site.min_distance_ly = std::clamp(std::ldexp(0.25, std::ilogb(spacing_ly)), 0.125, 65536.0);
  }
  if (const double most = SiteField::MostDensity(site.min_distance_ly, dimensions);
      site.density > most) {
    throw KeyIn(toml, "density")
        .Refusal(fmt::format("is {}, but with sites {} ly apart it can be at most {:.4g}",
                             site.density, site.min_distance_ly, most * 0.9995));
  }
}

}  // namespace

void ForEachTable(const toml::table& file, const std::string& name,
                  const std::function<void(const TomlValue&)>& visit) {
  const toml::node* node = file.get(name);
  if (!node) return;
  const toml::array* list = node->as_array();
  if (!list || !(list->empty() || list->is_array_of_tables()))
    throw TomlValue{*node, name}.Refusal(
        fmt::format("must be headed [[{}]], with two brackets", name));
  for (const toml::node& table : *list) visit({table, name});
}

void Require(const TomlValue& toml, std::string_view key, std::string_view example) {
  if (!toml.Table().contains(key))
    throw toml.Refusal(fmt::format("needs a {}, such as {} = {}", key, key, example));
}

uint32_t ReadColour(const TomlValue& toml) {
  const std::string text = toml.Text();
  const char* end = text.data() + text.size();
  uint32_t colour = 0;
  if (text.size() != 7 || text[0] != '#' ||
      std::from_chars(text.data() + 1, end, colour, 16).ptr != end)
    throw toml.Refusal(fmt::format(R"(is {}, but must be such as "#d83848")", Quoted(text)));
  return colour;
}

std::string ReadPlainName(const TomlValue& toml) {
  std::string name = toml.Text();
  if (name.empty() || name.size() > kLongestKindBytes ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
    throw toml.Refusal(fmt::format(R"(is {}, but must be 1 to {} small letters, digits and "_")",
                                   Quoted(name), kLongestKindBytes));
  }
  return name;
}

TomlValue KeyIn(const TomlValue& table, std::string_view key) {
  const toml::node* node = table.Table().get(key);
  return node ? TomlValue{*node, fmt::format("{}.{}", table.key, key)} : table;
}

std::vector<Setting> KeysOf(RealmRule& realm, const NameSettings& names) {
  static constexpr std::array<std::string_view, 2> kOrigins = {"origin", "spawn"};
  const auto read_centre = [&](const TomlValue& toml) {
    if (Lowered(toml.node.value_or(std::string())) != "spawn")
      return ReadPoint(toml, realm.centre_ly);
    realm.from_spawn = true;
  };
  return {
      Label("realm.name", realm.name),
      {"realm.centre", read_centre,
       [&] { return fmt::format("[{}]", fmt::join(realm.centre_ly, ", ")); }},
      {"realm.from", [&](const TomlValue& toml) { realm.from_spawn |= toml.Word(kOrigins) == 1; },
       [&] { return TomlText(kOrigins[realm.from_spawn ? 1 : 0]); }},
      Number("realm.radius_ly", realm.radius_ly, 1, 1e9),
      Number("realm.raggedness", realm.raggedness, 0, 1),
      Whole("realm.priority", realm.priority, -1000, 1000),
      ColourKey("realm.colour", realm.colour),
      {"realm.names", [&](const TomlValue& toml) { realm.names = ReadNamesOfRealm(toml, names); },
       [&] { return NamesToml(realm.names); }}};
}

std::vector<Setting> KeysOf(TraitRule& trait) {
  return {Label("trait.name", trait.name),
          Plain("trait.where", trait.where),
          Chance("trait.chance", trait.chance),
          Boolean("trait.hidden", trait.hidden),
          PropertyTable("trait.properties", /*hidden=*/false, trait.properties),
          PropertyTable("trait.hidden_properties", /*hidden=*/true, trait.properties)};
}

std::vector<Setting> KeysOf(SiteRule& site) {
  std::vector<Setting> keys = {
      {"site.kind", [&](const TomlValue& toml) { ReadKind(toml, site.kind); },
       [&] { return TomlText(site.kind); }},
      {"site.place",
       [&](const TomlValue& toml) { site.place = static_cast<SitePlace>(toml.Word(kSitePlaces)); },
       [&] { return TomlText(kSitePlaces[static_cast<size_t>(site.place)]); }},
      Label("site.title", site.title),
      ColourKey("site.colour", site.colour),
      Plain("site.where", site.where),
      PropertyTable("site.properties", /*hidden=*/false, site.properties),
      PropertyTable("site.hidden_properties", /*hidden=*/true, site.properties)};
  if (site.place == SitePlace::kSpace) {
    keys.insert(keys.end(), {Number("site.density", site.density, 1e-24, 1),
                             Number("site.min_distance_ly", site.min_distance_ly, 0.125, 1e6),
                             Plain("site.follow", site.follow),
                             Number("site.height_ly", site.height_ly, 1, 1e6)});
  } else if (site.place == SitePlace::kGround) {
    keys.insert(keys.end(),
                {Number("site.density", site.density, 1e-4, 10000),
                 Chance("site.chance", site.chance),
                 Whole("site.tries", site.tries, 1, 32),
                 Whole("site.size", site.size, 1, 16),
                 {"site.prefer", [&](const TomlValue& toml) { ReadPreference(toml, site.prefer); },
                  [&] { return TomlText(site.prefer); }}});
  } else {
    keys.insert(keys.end(),
                {Chance("site.chance", site.chance),
                 {"site.count", [&](const TomlValue& toml) { ReadCount(toml, site.count); },
                  [&] { return fmt::format("[{}, {}]", site.count.least, site.count.most); }}});
  }
  return keys;
}

RealmRule ReadRealm(const TomlValue& toml, const NameSettings& names) {
  RealmRule realm;
  ReadTable(toml.Table(), "realm.", KeysOf(realm, names));
  Require(toml, "name", R"("Old Empire")");
  Require(toml, "centre", R"("spawn" or [1200, -300, 0])");
  Require(toml, "radius_ly", "500");
  if (!toml.Table().contains("colour")) realm.colour = ColourOfName(realm.name);
  return realm;
}

TraitRule ReadTrait(const TomlValue& toml) {
  TraitRule trait;
  ReadTable(toml.Table(), "trait.", KeysOf(trait));
  Require(toml, "name", R"("iron")");
  return trait;
}

SiteRule ReadSite(const TomlValue& toml, int dimensions) {
  SiteRule site;
  if (toml.Table().contains("place"))
    site.place = static_cast<SitePlace>(KeyIn(toml, "place").Word(kSitePlaces));
  const bool in_space = site.place == SitePlace::kSpace;
  const std::vector<Setting> own = KeysOf(site);
  for (size_t place = 0; place < kSitePlaces.size(); ++place) {
    SiteRule other{.place = static_cast<SitePlace>(place)};
    for (const Setting& setting : KeysOf(other)) {
      const std::string key = setting.key.substr(setting.key.find('.') + 1);
      if (toml.Table().contains(key) && std::ranges::count(own, setting.key, &Setting::key) == 0)
        throw KeyIn(toml, key).Refusal(fmt::format(R"(is for place = "{}")", kSitePlaces[place]));
    }
  }
  ReadTable(toml.Table(), "site.", KeysOf(site));
  Require(toml, "kind", R"("wreck")");
  if (in_space) SettleDensity(toml, dimensions, site);
  if (site.place == SitePlace::kGround) CheckOnGround(toml, site);
  if (site.title.empty()) site.title = TitleOfKind(site.kind);
  if (!toml.Table().contains("colour")) site.colour = ColourOfName(site.kind);
  return site;
}

}  // namespace farfield
