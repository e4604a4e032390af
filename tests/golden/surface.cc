#include "generate/surfaces.h"
#include "tests/golden/samples.h"

namespace farfield {
namespace {

void AddCity(const surface::City& city, Digest& digest) {
  digest.Add(city.plan, city.zone_at);
  for (const surface::Landmark& landmark : city.landmarks) {
    digest.Add(landmark.id, landmark.type, landmark.name, landmark.marker, landmark.tiles,
               landmark.district);
  }
  for (const surface::Zone& zone : city.zones) {
    digest.Add(zone.id, zone.name, zone.kind, zone.marker, zone.faction);
    for (const auto& [name, value] : zone.parameters) digest.Add(name, value);
  }
  for (const surface::Faction& faction : city.factions)
    digest.Add(faction.id, faction.name, faction.colour);
}

void AddTiles(const surface::Planet& planet, const surface::Rect& area, Digest& digest) {
  const surface::Tiles tiles = planet.Read(area);
  digest.Add(tiles.height, tiles.ground, tiles.cover);
}

// A strip from pole to pole across the wrap, one round the equator, and the settlements.
Sample PlanetSample(std::string name, const SurfaceBasis& basis,
                    const surface::Settings& settings = {}) {
  return {std::move(name), [=](Digest& digest) {
            constexpr size_t kLaidOut = 40;
            const auto made = MakeSurface(basis, settings, 1);
            const surface::Planet& planet = *made;
            digest.Add(planet.width(), planet.LandingPlace());
            AddTiles(planet, {-32, 0, 64, planet.height()}, digest);
            AddTiles(planet, {0, planet.height() / 2, planet.width(), 32}, digest);
            for (size_t i = 0; i < planet.settlements().size(); ++i) {
              const surface::Site& site = planet.settlements()[i];
              digest.Add(site.id, site.name, site.kind, site.centre, site.radius);
              if (i >= kLaidOut) continue;
              const surface::Layout& layout = planet.LayoutOf(i);
              for (const surface::Building& building : layout.buildings)
                digest.Add(building.id, building.kind, building.tiles);
              if (layout.city) AddCity(*layout.city, digest);
              AddTiles(planet, layout.area, digest);
            }
          }};
}

// No number is the usual one.
surface::Settings Tuned() {
  return {.earth_width = 3072,
          .max_width = 4096,
          .mountain_height = 220,
          .beach_height = 2,
          .rock_relief = 0.2,
          .snow_celsius = -2,
          .sea_ice_celsius = -5,
          .grass_rain = 0.4,
          .lava_share = 0.4,
          .airless_bar = 0.02,
          .crater_density = 0.8,
          .river_flow = 1.2,
          .max_river_width = 6,
          .meander = 3,
          .fork_chance = 0.05,
          .lake_depth = 2,
          .lake_chance = 0.7,
          .forest_rain = 0.5,
          .flowers = 40,
          .bushes = 20,
          .boulders = 3,
          .decoration_tries = 3,
          .settlement_density = 80,
          .settlement_tries = 3,
          .settlement_gap = 48,
          .hamlet_radius = 11,
          .village_radius = 18,
          .town_radius = 28,
          .large_settlements = 6,
          .large_room = 112,
          .clearing = 3,
          .landmark_tries = 6,
          .factions = 3};
}

}  // namespace

std::vector<Sample> SurfaceSamples() {
  using enum BodyKind;
  return {
      PlanetSample("surface.earthlike",
                   {0xfedcba9876543210, kRocky, 1, 288, 0.65, 1, Life::kComplex}),
      PlanetSample("surface.cold", {2, kRocky, 0.4, 272, 0.4, 1, Life::kComplex}),
      PlanetSample("surface.ocean", {3, kOcean, 0.4, 297, 0.9, 1, Life::kComplex}),
      PlanetSample("surface.oases", {4, kDesert, 0.4, 305, 0.08, 1, Life::kComplex}),
      PlanetSample("surface.barren", {5, kRocky, 0.2, 285, 0.4, 1, Life::kNone}),
      PlanetSample("surface.desert", {6, kDesert, 0.2, 230, 0, 0.1, Life::kNone}),
      PlanetSample("surface.ice", {7, kIce, 0.2, 180, 0.4, 1, Life::kNone}),
      PlanetSample("surface.lava", {8, kLava, 0.2, 1300, 0, 1, Life::kNone}),
      PlanetSample("surface.airless", {9, kRocky, 0.2, 250, 0, 0, Life::kNone}),
      PlanetSample("surface.tuned", {10, kRocky, 1, 290, 0.55, 1, Life::kComplex}, Tuned()),
      PlanetSample("surface.tuned_lava", {11, kLava, 0.3, 1100, 0, 0.01, Life::kNone}, Tuned())};
}

}  // namespace farfield
