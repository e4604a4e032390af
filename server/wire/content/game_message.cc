#include "wire/content/game_message.h"

#include "encode/systems.h"
#include "wire/content/decoded.h"
#include "wire/convert.h"

namespace farfield {
namespace {

void SetValue(PropertyValue value, v1::Property& property) {
  if (const auto* flag = std::get_if<bool>(&value)) return property.set_flag(*flag);
  if (const auto* whole = std::get_if<int64_t>(&value)) return property.set_integer(*whole);
  if (const auto* number = std::get_if<double>(&value)) return property.set_number(*number);
  property.set_text(std::move(std::get<std::string>(value)));
}

}  // namespace

std::string ColourText(uint32_t colour) { return fmt::format("#{:06x}", colour); }

void SetProperties(const Given& given, PropertyMap& properties) {
  for (const auto& [key, from] : given.properties) {
    v1::Property& property = properties[std::string(key)];
    SetValue(from.value, property);
    if (from.hidden) property.set_visibility(v1::VISIBILITY_BACKEND);
  }
}

void SetGift(const Gift& gift, v1::Object& object) {
  Given given;
  given.Add(gift, Hidden::kIncluded);
  SetProperties(given, *object.mutable_properties());
  for (const std::string_view trait : given.traits) object.add_traits(std::string(trait));
}

v1::Body ToProto(const OrbitingSite& site, const NamedSystem& named, const std::string& star_id,
                 Hidden hidden) {
  return Decoded<v1::Body>(EncodeBody(site, named, star_id, hidden));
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
