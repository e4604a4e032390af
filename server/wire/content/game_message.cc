#include "wire/content/game_message.h"

#include <algorithm>

#include "wire/content/system_message.h"
#include "wire/convert.h"
#include "wire/systems.h"

namespace farfield {
namespace {

void SetValue(PropertyValue value, v1::Property& property) {
  if (const auto* flag = std::get_if<bool>(&value)) return property.set_flag(*flag);
  if (const auto* whole = std::get_if<int64_t>(&value)) return property.set_integer(*whole);
  if (const auto* number = std::get_if<double>(&value)) return property.set_number(*number);
  property.set_text(std::move(std::get<std::string>(value)));
}

void AddProperty(const PropertyRule& rule, uint64_t seed, bool is_hidden, PropertyMap& properties) {
  v1::Property& property = properties[rule.key];
  if (property.value_case() != v1::Property::VALUE_NOT_SET) return;
  SetValue(rule.Draw(seed), property);
  if (is_hidden) property.set_visibility(v1::VISIBILITY_BACKEND);
}

v1::Body& BodyAt(const System& system, int index, v1::System& message) {
  const BodyRole role = system.bodies[index].role;
  return (*ListsByRole(
      message)[static_cast<size_t>(role)])[index - system.IndexOf(system.Of(role).front())];
}

void AddRealms(const GameTables& tables, std::span<const int32_t> realms,
               v1::StarColumns& columns) {
  // By the realm, from none: 1 more than its place among the names.
  std::array<uint16_t, kMostRules + 1> places{};
  const bool all_alike = std::ranges::count(realms, realms[0]) == std::ssize(realms);
  if (all_alike && realms[0] == Realms::kNone) return;
  if (all_alike) return columns.add_realm_names(tables.realms[realms[0]].name);
  columns.mutable_realm()->Reserve(static_cast<int>(realms.size()));
  uint32_t* column = columns.mutable_realm()->AddNAlreadyReserved(static_cast<int>(realms.size()));
  for (const int32_t realm : realms) {
    uint16_t& place = places[realm + 1];
    if (place == 0) {
      columns.add_realm_names(realm == Realms::kNone ? "" : tables.realms[realm].name);
      place = static_cast<uint16_t>(columns.realm_names_size());
    }
    *column++ = place - 1;
  }
}

}  // namespace

std::string ColourText(uint32_t colour) { return fmt::format("#{:06x}", colour); }

void AddProperties(const std::vector<PropertyRule>& rules, uint64_t seed, Hidden hidden,
                   PropertyMap& properties) {
  for (const PropertyRule& rule : rules) {
    if (!rule.hidden || hidden == Hidden::kIncluded)
      AddProperty(rule, seed, rule.hidden, properties);
  }
}

void AddGift(const Gift& gift, Hidden hidden,
             google::protobuf::RepeatedPtrField<std::string>& traits, PropertyMap& properties) {
  const TraitRule& trait = *gift.trait;
  if (!trait.hidden) {
    *traits.Add() = trait.name;
    return AddProperties(trait.properties, gift.seed, hidden, properties);
  }
  if (hidden == Hidden::kLeftOut) return;
  AddProperty({.key = trait.name, .value = PropertyValue(true)}, 0, /*is_hidden=*/true, properties);
  for (const PropertyRule& rule : trait.properties)
    AddProperty(rule, gift.seed, /*is_hidden=*/true, properties);
}

v1::Body ToProto(const OrbitingSite& site, const NamedSystem& named, const std::string& star_id,
                 Hidden hidden) {
  const System& system = named.system;
  v1::Body body;
  body.set_id(star_id + site.Suffix(system));
  body.set_name(site.Name(named.names[site.body]));
  body.set_role(std::string(kSiteRole));
  body.set_kind(site.rule->kind);
  body.set_parent(star_id + BodySuffix(system, system.bodies[site.parent]));
  SetOrbit(site.orbit, body);
  AddProperties(site.rule->properties, site.seed, hidden, *body.mutable_properties());
  return body;
}

void AddExtras(const SystemExtras& extras, const NamedSystem& named, Hidden hidden,
               v1::System& system) {
  for (const Gift& gift : extras.gifts) {
    v1::Body& body = BodyAt(named.system, gift.body, system);
    AddGift(gift, hidden, *body.mutable_traits(), *body.mutable_properties());
  }
  for (const OrbitingSite& site : extras.sites)
    InsertBody(ToProto(site, named, system.id(), hidden), *system.mutable_objects());
}

void AddMarks(const GameTables& tables, const StarMarks& marks, size_t first, size_t end,
              v1::StarColumns& columns) {
  if (!tables.realms.empty() && first < end)
    AddRealms(tables, {&marks.realms[first], end - first}, columns);
  for (size_t trait = 0; trait < marks.traits.size(); ++trait) {
    const auto from = std::ranges::lower_bound(marks.traits[trait], first);
    const auto to = std::ranges::lower_bound(marks.traits[trait], end);
    if (from == to) continue;
    v1::StarColumns::Trait& added = *columns.add_with_trait();
    added.set_name(tables.traits[trait].name);
    added.mutable_rows()->Add(from, to);
    for (uint32_t& row : *added.mutable_rows()) row -= first;
  }
}

void DescribeTables(const Generator& generator, v1::WorldInfo& info) {
  const Game& game = generator.game();
  const GameTables& tables = game.tables();
  info.set_galaxy_revision(tables.revision);
  for (const RealmRule& rule : tables.realms) {
    const Position& centre = game.realms().BallOf(info.realms_size()).centre;
    v1::Realm& realm = *info.add_realms();
    realm.set_name(rule.name);
    realm.set_colour(ColourText(rule.colour));
    SetPosition(centre, *realm.mutable_centre());
    realm.set_radius_ly(rule.radius_ly);
  }
  for (const TraitRule& rule : tables.traits) {
    const size_t index = info.traits_size();
    v1::TraitKind& trait = *info.add_traits();
    trait.set_name(rule.name);
    trait.set_seen_from_afar(!rule.hidden && game.traits().IsSeenFromAfar(index) &&
                             game.traits().ChooserOf(index).picks_primaries());
    trait.set_hidden(rule.hidden);
  }
  auto field = game.site_fields().begin();
  for (const SiteRule& rule : tables.sites) {
    v1::SiteKind& site = *info.add_sites();
    site.set_kind(rule.kind);
    site.set_place(std::string(kSitePlaces[static_cast<size_t>(rule.place)]));
    site.set_title(rule.title);
    site.set_colour(ColourText(rule.colour));
    if (rule.place == SitePlace::kSpace)
      site.set_tier(generator.tiers().size() - kSiteTiers.size() + field++->tier());
  }
}

}  // namespace farfield
