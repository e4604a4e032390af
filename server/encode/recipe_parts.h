#pragma once

// What a recipe holds of each struct. Saved recipes depend on the order, so a new field goes last.

#include "encode/archive.h"
#include "encode/recipe.h"

namespace farfield {

inline size_t CountOf(Archived, Shape) { return kShapeNames.size(); }
inline size_t CountOf(Archived, SitePlace) { return kSitePlaces.size(); }
inline size_t CountOf(Archived, BodyRole) { return kRoleNames.size(); }
inline size_t CountOf(Archived, BodyKind) { return kBodyKindNames.size(); }
inline size_t CountOf(Archived, Atmosphere) { return kAtmosphereNames.size(); }
inline size_t CountOf(Archived, Life) { return kLifeNames.size(); }
inline size_t CountOf(Archived, surface::Preference) { return surface::kPreferenceNames.size(); }
inline size_t CountOf(Archived, surface::Sea) { return surface::kSeaNames.size(); }
// A game has its own of these two.
inline size_t CountOf(Archived, surface::Ground) { return 256; }
inline size_t CountOf(Archived, surface::Cover) { return 256; }

// Pictures are apart: see recipe.cc.
inline auto PartsOf(Archived, GalaxySettings& of) {
  return std::tie(of.shape, of.dimensions, of.density_per_ly3, of.radius_ly, of.arms,
                  of.pitch_degrees, of.bulge, of.dust, of.features, of.other_galaxies,
                  of.brown_dwarfs);
}
inline auto PartsOf(Archived, StarSettings& of) {
  return std::tie(of.min_distance_ly, of.interference_ly, of.interference_falloff);
}
inline auto PartsOf(Archived, SystemSettings& of) {
  return std::tie(of.planet_abundance, of.giant_abundance, of.moon_abundance, of.remnant_abundance,
                  of.life_chance);
}
inline auto PartsOf(Archived, NameTexts& of) {
  return std::tie(of.syllables, of.words, of.patterns);
}
inline auto PartsOf(Archived, NameSettings& of) { return std::tie(of.texts, of.blocked); }
inline auto PartsOf(Archived, NamePiece& of) { return std::tie(of.text, of.capital, of.folded); }
inline auto PartsOf(Archived, PropertyRule::Range<int64_t>& of) {
  return std::tie(of.least, of.most);
}
inline auto PartsOf(Archived, PropertyRule::Range<double>& of) {
  return std::tie(of.least, of.most);
}
inline auto PartsOf(Archived, PropertyRule& of) { return std::tie(of.key, of.value); }
inline auto PartsOf(Archived, RealmRule& of) {
  return std::tie(of.name, of.centre_ly, of.from_spawn, of.radius_ly, of.raggedness, of.priority,
                  of.colour, of.names, of.revision);
}
inline auto PartsOf(Archived, TraitRule& of) {
  return std::tie(of.name, of.where, of.chance, of.properties, of.revision, of.picks_bodies);
}
inline auto PartsOf(Archived, SiteRule& of) {
  return std::tie(of.kind, of.place, of.title, of.colour, of.where, of.properties, of.revision,
                  of.density, of.min_distance_ly, of.follow, of.map_digest, of.height_ly, of.chance,
                  of.count, of.tries, of.size, of.prefer);
}
inline auto PartsOf(Archived, GameTables& of) {
  return std::tie(of.revision, of.realms, of.traits, of.sites);
}
inline auto PartsOf(Archived, GeneratorSettings& of) {
  return std::tie(of.seed, of.galaxy_version, of.galaxy, of.stars, of.systems_version, of.systems,
                  of.names, of.tables);
}
inline auto PartsOf(Archived, surface::LandmarkType& of) {
  return std::tie(of.name, of.min, of.max, of.prefer, of.length, of.width, of.rotate,
                  of.footprints);
}
inline auto PartsOf(Archived, surface::Settings& of) {
  return std::tie(of.earth_width, of.max_width, of.mountain_height, of.beach_height, of.rock_relief,
                  of.snow_celsius, of.sea_ice_celsius, of.grass_rain, of.lava_share, of.airless_bar,
                  of.crater_density, of.river_flow, of.max_river_width, of.meander, of.fork_chance,
                  of.lake_depth, of.lake_chance, of.forest_rain, of.flowers, of.bushes, of.boulders,
                  of.decoration_tries, of.settlement_density, of.settlement_tries,
                  of.settlement_gap, of.hamlet_radius, of.village_radius, of.town_radius,
                  of.large_settlements, of.large_room, of.clearing, of.landmark_tries, of.factions,
                  of.landmarks);
}
inline auto PartsOf(Archived, surface::Amount& of) { return std::tie(of.least, of.most); }
inline auto PartsOf(Archived, surface::PlanetKindRule& of) {
  return std::tie(of.name, of.where, of.chance, of.like, of.landforms, of.sea, of.sea_share,
                  of.sea_colours, of.sky_colours, of.colour_spread, of.wonders);
}
inline auto PartsOf(Archived, surface::BiomeRule& of) {
  return std::tie(of.name, of.planet_kinds, of.where, of.ground, of.colours, of.cover,
                  of.cover_share, of.cover_colours, of.strewn, of.plants);
}
inline auto PartsOf(Archived, surface::NatureTables& of) { return std::tie(of.kinds, of.biomes); }
inline auto PartsOf(Archived, GroundRecipe& of) {
  return std::tie(of.version, of.enabled, of.settings, of.nature, of.extra_grounds,
                  of.extra_covers);
}
inline auto PartsOf(Archived, WorldRecipe& of) { return std::tie(of.settings, of.ground); }
inline auto PartsOf(Archived, Orbit& of) {
  return std::tie(of.semi_major_axis_au, of.eccentricity, of.inclination, of.ascending_node,
                  of.periapsis_argument, of.mean_anomaly, of.period_days);
}
inline auto PartsOf(Archived, Zone& of) { return std::tie(of.inner, of.outer); }
inline auto PartsOf(Archived, Body& of) {
  return std::tie(of.role, of.kind, of.number, of.seed, of.orbit, of.mass_earth, of.radius_earth,
                  of.temperature_k, of.spin_hours, of.tilt, of.tidally_locked, of.flux_earth,
                  of.atmosphere, of.pressure_bar, of.water_share, of.habitability, of.life,
                  of.resources, of.rings_km);
}
inline auto PartsOf(Archived, surface::Causes& of) {
  return std::tie(of.body, of.star_temperature_k, of.age_gyr, of.metallicity);
}
inline auto PartsOf(Archived, SurfaceBasis& of) {
  return std::tie(of.seed, of.kind, of.radius_earth, of.temperature_k, of.water_share,
                  of.pressure_bar, of.life, of.causes);
}
inline auto PartsOf(Archived, PlanetRecipe& of) {
  return std::tie(of.planet, of.surface_id, of.basis, of.ground);
}

}  // namespace farfield
