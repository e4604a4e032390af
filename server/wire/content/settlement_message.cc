#include "wire/content/settlement_message.h"

#include <fmt/core.h>

#include "encode/chunks.h"
#include "wire/content/decoded.h"
#include "wire/surfaces.h"

namespace farfield {
namespace {

void DescribeCity(const surface::Layout& layout, int planet_width, v1::Settlement& settlement) {
  const surface::City& city = *layout.city;
  const auto id_of = [&](const auto& part) { return settlement.id() + '.' + part.id; };
  const auto add = [&](const auto& from, v1::SettlementPart* part) {
    part->set_id(id_of(from));
    part->set_name(from.name);
    return part;
  };
  settlement.set_street_plan(
      std::string(surface::kStreetPlanNames[static_cast<size_t>(city.plan)]));
  for (const surface::Landmark& landmark : city.landmarks) {
    v1::SettlementPart& part = *add(landmark, settlement.add_landmarks());
    part.set_type(landmark.type);
    part.set_district(id_of(city.zones[landmark.district]));
    *part.mutable_marker() = MakeTile(landmark.marker.x, landmark.marker.y);
    for (const auto [x, y] : landmark.tiles) *part.add_tiles() = MakeTile(x, y);
  }
  for (const surface::Faction& faction : city.factions) {
    add(faction, settlement.add_factions())->set_colour(ColourText(faction.colour));
  }
  std::vector<v1::SettlementPart*> zones;
  for (const surface::Zone& zone : city.zones) {
    v1::SettlementPart& part = *zones.emplace_back(
        add(zone, zone.IsDistrict() ? settlement.add_districts() : settlement.add_zones()));
    part.set_type(std::string(surface::kZoneKindNames[static_cast<size_t>(zone.kind)]));
    *part.mutable_marker() = MakeTile(zone.marker.x, zone.marker.y);
    if (zone.IsDistrict()) part.set_faction(id_of(city.factions[zone.faction]));
    for (const auto& [name, value] : zone.parameters)
      (*part.mutable_parameters())[std::string(name)] = value;
  }
  layout.area.ForEach([&](int x, int y) {
    const int zone = city.zone_at[layout.area.Index(x, y)];
    if (zone != surface::City::kOutside)
      *zones[zone]->add_tiles() = MakeTile(surface::Wrap(x, planet_width), y);
  });
  for (v1::SettlementPart& building : *settlement.mutable_buildings()) {
    const v1::Tile& tile = building.tiles(0);
    const int x = layout.area.x + surface::Wrap(tile.x() - layout.area.x, planet_width);
    building.set_district(zones[city.zone_at[layout.area.Index(x, tile.y())]]->id());
  }
  for (const surface::Shortfall& from : city.shortfalls) {
    v1::Shortfall& shortfall = *settlement.add_shortfalls();
    shortfall.set_type(from.type);
    shortfall.set_minimum(from.min);
    shortfall.set_placed(from.placed);
  }
}

}  // namespace

v1::Settlement DescribeSettlement(const surface::Planet& planet, std::string_view planet_id,
                                  size_t index, bool brief) {
  const surface::Site& site = planet.settlements()[index];
  auto settlement = Decoded<v1::Settlement>(EncodeSettlement(site, planet_id));
  if (brief) return settlement;
  for (const surface::Building& building : planet.LayoutOf(index).buildings) {
    v1::SettlementPart& part = *settlement.add_buildings();
    part.set_id(fmt::format("{}.{}", settlement.id(), building.id));
    part.set_type(std::string(building.kind));
    for (const surface::Point& tile : building.tiles) *part.add_tiles() = MakeTile(tile.x, tile.y);
  }
  if (site.large) DescribeCity(planet.LayoutOf(index), planet.width(), settlement);
  return settlement;
}

v1::Settlement DescribeGroundSite(const GroundSite& site, std::string_view planet_id,
                                  Hidden hidden) {
  const surface::Rect area = site.Area();
  v1::Settlement message;
  message.set_id(fmt::format("{}.{}", planet_id, site.Suffix()));
  message.set_name(site.Name());
  message.set_kind(site.rule->kind);
  message.set_x(area.x + area.width / 2);
  message.set_y(area.y + area.height / 2);
  *message.mutable_area() = MakeArea(area.x, area.y, area.width, area.height);
  SetProperties(Given::ToSite(*site.rule, site.seed, hidden), *message.mutable_properties());
  return message;
}

void AddCharacter(const surface::Character* character, v1::Palettes& palettes) {
  for (const uint32_t colour : character ? character->ground_colours : surface::kUsualGroundColours)
    palettes.add_ground_colours(ColourText(colour));
  if (!character) return;
  for (const surface::PlanetBiome& from : character->biomes) {
    v1::Palettes::Biome& biome = *palettes.add_biomes();
    biome.set_name(from.name);
    biome.set_ground(static_cast<uint32_t>(from.ground));
    biome.set_colour(ColourText(from.colour));
    if (from.cover != surface::Cover::kNone) biome.set_cover_colour(ColourText(from.cover_colour));
  }
}

}  // namespace farfield
