#include <utility>

#include "galaxy/catalogue.h"
#include "galaxy/spawn.h"
#include "galaxy/spectral.h"
#include "system/authored.h"
#include "system/generate.h"
#include "system/home.h"
#include "tests/golden/samples.h"

namespace farfield {
namespace {

constexpr uint64_t kSeed = 0xfedcba9876543210;

struct Space {
  explicit Space(const GalaxySettings& galaxy, const StarSettings& settings = {})
      : universe(kSeed, galaxy), stars(universe, settings), catalogue(stars) {}

  std::vector<Star> In(const Box& box, LuminosityRange range = {}) const {
    StarBatch batch;
    stars.Generate(box, range, batch);
    std::vector<Star> found;
    for (size_t row = 0; row < batch.count; ++row) found.push_back(batch[row]);
    return found;
  }

  void AddStars(const Box& box, Digest& digest, LuminosityRange range = {}) const {
    for (const Star& star : In(box, range)) {
      digest.Add(star.position, SpectralTypes()[star.type], star.temperature_k,
                 LuminositySolar(star.luminosity_step), star.population, star.star_count,
                 catalogue.StarName(catalogue.SectorOf(star)));
    }
  }

  Universe universe;
  StarField stars;
  Catalogue catalogue;
};

void AddGalaxy(const Space& space, const Galaxy& galaxy, Digest& digest) {
  digest.Add(galaxy.sector, galaxy.shape, galaxy.centre, galaxy.axes, galaxy.radius_ly,
             galaxy.density, galaxy.bulge, galaxy.dust, galaxy.arms, galaxy.winding, galaxy.phase,
             galaxy.raggedness, galaxy.arms_start, galaxy.thickness, galaxy.squash,
             space.catalogue.Name(galaxy));
  for (const double radii : {0.0, 0.1, 0.4, 0.9}) {
    const Position place = galaxy.centre + galaxy.ToWorld({radii * galaxy.radius_ly, 0, 0});
    space.AddStars(Box::Around(place, radii == 0 ? 16 : 40), digest);
  }
}

// Every feature near the spawn and the centre, and the stars at the heart of one of each kind.
void AddFeatures(const Space& space, Digest& digest) {
  const Galaxy& home = *space.universe.home();
  std::array<bool, kFeatureWords.size()> visited{};
  for (const Position& place : {space.universe.spawn_site(), home.centre}) {
    const FeatureList list = space.universe.FeaturesTouching(home, Box::Around(place, 3000));
    for (const Feature* one : list.features) {
      digest.Add(Catalogue::Id(home, *one), space.catalogue.Name(home, *one), one->centre,
                 one->radius_ly, one->raggedness, one->concentration, one->adds, one->clears,
                 one->dust, one->glow, one->mass_solar);
      if (!std::exchange(visited[static_cast<int>(one->kind)], true))
        space.AddStars(Box::Around(home.At(one->centre), 24), digest);
    }
  }
}

Sample HomeGalaxy(std::string name, const GalaxySettings& settings) {
  return {std::move(name), [settings](Digest& digest) {
            const Space space(settings);
            AddGalaxy(space, *space.universe.home(), digest);
            AddFeatures(space, digest);
            const Position& site = space.universe.spawn_site();
            space.AddStars(Box::Around(site, 1000), digest, {.low = FirstLuminosityStep(1000)});
            const auto spawn = FindSpawnStar(space.stars, [](const Star&) { return true; });
            digest.Add(site, spawn.value_or(Star{}).position);
          }};
}

Sample Uniform(std::string name, int dimensions, double density, const StarSettings& settings) {
  return {std::move(name), [=](Digest& digest) {
            const Space space(
                {.shape = Shape::kUniform, .dimensions = dimensions, .density_per_ly3 = density},
                settings);
            for (const double x : {0.0, 0x1p31, -0x1p53, 1e18})
              space.AddStars(Box::Around(Position{} + Vec3{x, -x, 0}, 64), digest);
          }};
}

std::shared_ptr<const Heatmap> Painting() {
  std::vector<uint16_t> pixels;
  for (int i = 0; i < 24 * 16; ++i) pixels.push_back(static_cast<uint16_t>(Hash(kSeed, i)));
  return std::make_shared<Heatmap>(24, 16, pixels);
}

void AddOtherGalaxies(Digest& digest) {
  const Space space({});
  for (const double x : {0.0, -1e17}) {
    const Box box = Box::Around(Position{} + Vec3{x, 0, 0}, 6e6);
    const std::vector<Galaxy> galaxies = space.universe.GalaxiesCentredIn(box);
    digest.Add(galaxies.size());
    for (size_t i = 0; i < galaxies.size() && i < 12; ++i) AddGalaxy(space, galaxies[i], digest);
  }
}

void AddSystem(const System& system, Digest& digest) {
  digest.Add(system.age_gyr, system.metallicity, system.plane_inclination, system.plane_node,
             BodyNames(system, "Vega"));
  for (const Body& body : system.bodies) {
    const Orbit& orbit = body.orbit;
    digest.Add(BodySuffix(system, body), SpectralTypeOf(system, body), body.kind, body.parent,
               body.seed, body.mass_earth, body.radius_earth, body.temperature_k,
               body.luminosity_solar, body.spin_hours, body.tilt, body.tidally_locked,
               body.flux_earth, body.atmosphere, body.pressure_bar, body.water_share,
               body.habitability, body.life, body.resources, body.rings_km.inner,
               body.rings_km.outer, body.belt_au.inner, body.belt_au.outer);
    digest.Add(orbit.semi_major_axis_au, orbit.eccentricity, orbit.inclination,
               orbit.ascending_node, orbit.periapsis_argument, orbit.mean_anomaly,
               orbit.period_days, PositionAt(system, body, 12345.678));
  }
}

Sample Systems(std::string name, double radius_ly, double min_luminosity_solar,
               const SystemSettings& settings = {}) {
  return {std::move(name), [=](Digest& digest) {
            const Space space({});
            for (const Star& star : space.In(Box::Around(space.universe.spawn_site(), radius_ly),
                                             {.low = FirstLuminosityStep(min_luminosity_solar)})) {
              AddSystem(GenerateSystem(kSeed, space.catalogue.SectorOf(star), star, settings),
                        digest);
            }
          }};
}

// Where there are Earths, where there is no life, and where there are no planets.
void AddSpawns(Digest& digest) {
  const Space space({});
  for (const SystemSettings& settings :
       {SystemSettings{}, {.life_chance = 0}, {.planet_abundance = 0, .giant_abundance = 0}}) {
    const Home home = FindHome(space.stars, settings);
    digest.Add(home.position, home.sector.value(), home.planet);
  }
}

// A stored design holds only what its author wrote, so what is filled in is a format too.
void AddAuthoredSystems(Digest& digest) {
  for (const char* type : {"O5V", "A0V", "G2V", "M4V", "K0III", "M2Ia", "DA"}) {
    const std::array<StarSpec, 2> pair{{{type}, {.spectral_type = "K5V", .separation_au = 900}}};
    System filled = BareSystem(kSeed, pair);
    PopulateSystem({}, SystemDepth::kEverything, filled);
    AddSystem(filled, digest);

    System system = BareSystem(kSeed, std::span(pair).first(1));
    for (int kind = static_cast<int>(BodyKind::kRocky);
         kind <= static_cast<int>(BodyKind::kGasGiant); ++kind) {
      const int planet = AddBody(0,
                                 {.mass_earth = 0.2 * kind,
                                  .orbit = {.semi_major_axis_au = 2.0 * kind},
                                  .known = {.kind = static_cast<BodyKind>(kind)}},
                                 {}, system);
      AddBody(planet, {.mass_earth = 0.01, .orbit = {.semi_major_axis_au = 0.002}}, {}, system);
    }
    AddSystem(system, digest);
  }
}

}  // namespace

std::vector<Sample> SpaceSamples() {
  return {Uniform("stars.uniform", 3, 0.004, {}),
          Uniform("stars.wide", 3, 0.002, {2, 50, 3.5}),
          Uniform("stars.flat", 2, 0.02, {}),
          HomeGalaxy("galaxy.barred", {}),
          HomeGalaxy("galaxy.spiral", {.shape = Shape::kSpiral, .arms = 2, .pitch_degrees = 18}),
          HomeGalaxy("galaxy.elliptical", {.shape = Shape::kElliptical}),
          HomeGalaxy("galaxy.irregular", {.shape = Shape::kIrregular, .radius_ly = 12000}),
          HomeGalaxy("galaxy.painted", {.shape = Shape::kPainted, .heatmap = Painting()}),
          HomeGalaxy("galaxy.flat", {.dimensions = 2}),
          HomeGalaxy("galaxy.tuned", {.density_per_ly3 = 0.001,
                                      .radius_ly = 20000,
                                      .arms = 3,
                                      .bulge = 2,
                                      .dust = 0.5,
                                      .features = 2,
                                      .other_galaxies = 0}),
          {"galaxy.others", AddOtherGalaxies},
          Systems("systems.near", 64, 0),
          Systems("systems.bright", 1200, 300),
          Systems("systems.tuned", 40, 0, {2, 5, 3, 200, 0.9}),
          {"systems.authored", AddAuthoredSystems},
          {"systems.spawns", AddSpawns}};
}

}  // namespace farfield
