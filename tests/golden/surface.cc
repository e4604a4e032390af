#include "generate/ground_sites.h"
#include "generate/planet/globe.h"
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
  if (planet.terrain().character()) digest.Add(tiles.biome);
}

// A strip from pole to pole across the wrap, one round the equator, and the settlements.
Sample PlanetSample(std::string name, int version, const SurfaceBasis& basis,
                    const surface::Settings& settings = {}) {
  return {std::move(name), [=](Digest& digest) {
            constexpr size_t kLaidOut = 40;
            const auto made = MakeSurface(basis, {settings, version, {}});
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

std::vector<Sample> PlanetSamples(const std::string& prefix, int version) {
  using enum BodyKind;
  return {
      PlanetSample(prefix + "surface.earthlike", version,
                   {0xfedcba9876543210, kRocky, 1, 288, 0.65, 1, Life::kComplex}),
      PlanetSample(prefix + "surface.cold", version, {2, kRocky, 0.4, 272, 0.4, 1, Life::kComplex}),
      PlanetSample(prefix + "surface.ocean", version,
                   {3, kOcean, 0.4, 297, 0.9, 1, Life::kComplex}),
      PlanetSample(prefix + "surface.oases", version,
                   {4, kDesert, 0.4, 305, 0.08, 1, Life::kComplex}),
      PlanetSample(prefix + "surface.barren", version, {5, kRocky, 0.2, 285, 0.4, 1, Life::kNone}),
      PlanetSample(prefix + "surface.desert", version, {6, kDesert, 0.2, 230, 0, 0.1, Life::kNone}),
      PlanetSample(prefix + "surface.ice", version, {7, kIce, 0.2, 180, 0.4, 1, Life::kNone}),
      PlanetSample(prefix + "surface.lava", version, {8, kLava, 0.2, 1300, 0, 1, Life::kNone}),
      PlanetSample(prefix + "surface.airless", version, {9, kRocky, 0.2, 250, 0, 0, Life::kNone}),
      PlanetSample(prefix + "surface.tuned", version, {10, kRocky, 1, 290, 0.55, 1, Life::kComplex},
                   Tuned()),
      PlanetSample(prefix + "surface.tuned_lava", version,
                   {11, kLava, 0.3, 1100, 0, 0.01, Life::kNone}, Tuned())};
}

void AddGlobe(const surface::Planet& planet, Digest& digest) {
  for (const PatchAddress& patch : {PatchAddress{2}, {4}, {5, 3, 3, 1}, {1, 9, 200, 300}}) {
    const std::vector<Vec3> directions = patch.Samples();
    for (const surface::GlobeSample& sample :
         surface::GlobeSampler(planet.width(), directions).Sample(planet, patch.level > 5, nullptr))
      digest.Add(sample.height, sample.water, sample.look.ground, sample.look.cover,
                 sample.look.biome);
  }
}

Sample GlobeSample(std::string name, int version) {
  return {std::move(name), [version](Digest& digest) {
            AddGlobe(*MakeSurface({12, BodyKind::kTerran, 0.2, 290, 0.5, 1, Life::kComplex},
                                  {{}, version, {}}),
                     digest);
          }};
}

// Each built-in kind as a game's own, each with the next wonder that its seed brings.
void AddKinds(Digest& digest) {
  uint64_t seed = 100;
  for (const surface::PlanetKindRule& kind : surface::BuiltInNature({}).kinds) {
    ++seed;
    SurfaceBasis basis{seed, BodyKind::kRocky, 0.1, 280, 0.4, seed % 3 == 0 ? 0 : 0.5};
    basis.causes = CausesOf(basis);
    basis.causes->body.tidally_locked = seed % 4 == 0;
    const auto planet =
        MakeSurface(basis, {{}, 2, {{{.name = "own", .like = kind.name, .wonders = 1}}}});
    digest.Add(kind.name, kind.where, kind.chance, planet->terrain().character()->sky_colour);
    for (const surface::PlanetBiome& biome : planet->terrain().character()->biomes)
      digest.Add(biome.name, biome.colour, biome.cover_colour);
    const surface::Land land = planet->terrain().Read({{}, 128, 64, 8});
    digest.Add(land.height, land.biome);
  }
}

void AddGroundSitesAndGiants(Digest& digest) {
  GeneratorSettings settings;
  settings.tables.sites = {{.kind = "ore",
                            .place = SitePlace::kGround,
                            .where = "rain > 0.4 and biome != beach",
                            .density = 900,
                            .size = 3,
                            .prefer = "-height"}};
  const Generator generator(settings);
  const SurfaceBasis basis{13, BodyKind::kTerran, 0.1, 290, 0.3, 1};
  const auto planet = MakeSurface(basis, {{}, 2, {}});
  const GroundSites sites(generator, "o1.p1", basis, planet->terrain().character());
  for (int x = 0; x < planet->width(); x += GroundSites::kPlot) {
    for (const GroundSite& site : sites.In(*planet, {x, 256})) digest.Add(site.Suffix(), site.seed);
  }
  const surface::Giant giant(14, 130, 1);
  for (const Vec3& direction : PatchAddress{}.Pixels(16)) digest.Add(giant.ColourAt(direction));
}

}  // namespace

std::vector<Sample> SurfaceSamples() {
  std::vector<Sample> samples = PlanetSamples("", 1);
  std::ranges::move(PlanetSamples("v2.", 2), std::back_inserter(samples));
  samples.insert(samples.end(), {GlobeSample("v2.globe.of_version_1", 1),
                                 GlobeSample("v2.globe", 2),
                                 {"v2.surface.kinds", AddKinds},
                                 {"v2.surface.sites_and_giants", AddGroundSitesAndGiants}});
  return samples;
}

}  // namespace farfield
