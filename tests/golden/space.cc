#include <utility>

#include "core/kinds.h"
#include "generate/galaxy/spectral.h"
#include "generate/generator.h"
#include "generate/surfaces.h"
#include "generate/system/authored.h"
#include "generate/system/spawn.h"
#include "tests/golden/samples.h"

namespace farfield {
namespace {

constexpr uint64_t kSeed = 0xfedcba9876543210;

struct Space : Generator {
  Space(int version, const GalaxySettings& galaxy, const StarSettings& stars = {},
        const SystemSettings& systems = {})
      : Generator(kSeed, With(galaxy, GalaxyRulesOf(version)), stars,
                  With(systems, SystemRulesOf(version))) {}

  template <typename Settings>
  static Settings With(Settings settings, const auto& rules) {
    settings.rules = &rules;
    return settings;
  }

  std::vector<Star> In(const Box& box, LuminosityRange range = {}) const {
    StarBatch batch;
    stars().Generate(box, range, batch);
    std::vector<Star> found;
    for (size_t row = 0; row < batch.count; ++row) found.push_back(batch[row]);
    return found;
  }

  void AddStars(const Box& box, Digest& digest, LuminosityRange range = {}) const {
    for (const Star& star : In(box, range)) {
      digest.Add(star.position, SpectralTypes()[star.type], star.temperature_k,
                 LuminositySolar(star.luminosity_step), star.population, star.star_count,
                 Describe(star).name);
    }
  }
};

void AddGalaxy(const Space& space, const Galaxy& galaxy, Digest& digest) {
  digest.Add(galaxy.sector, galaxy.shape, galaxy.centre, galaxy.axes, galaxy.radius_ly,
             galaxy.density, galaxy.bulge, galaxy.dust, galaxy.arms, galaxy.winding, galaxy.phase,
             galaxy.raggedness, galaxy.arms_start, galaxy.thickness, galaxy.squash,
             space.names().Name(galaxy));
  for (const double radii : {0.0, 0.1, 0.4, 0.9}) {
    const Position place = galaxy.centre + galaxy.ToWorld({radii * galaxy.radius_ly, 0, 0});
    space.AddStars(Box::Around(place, radii == 0 ? 16 : 40), digest);
  }
}

// Every feature near the spawn and the centre, and the stars at the heart of one of each kind.
void AddFeatures(const Space& space, Digest& digest) {
  const Galaxy& home = *space.galaxy_field().home();
  std::array<bool, kFeatureWords.size()> visited{};
  for (const Position& place : {space.galaxy_field().spawn_site(), home.centre}) {
    const FeatureList list = space.galaxy_field().FeaturesTouching(home, Box::Around(place, 3000));
    for (const Feature* one : list.features) {
      digest.Add(ObjectNames::Id(home, *one), space.names().Name(home, *one), one->centre,
                 one->radius_ly, one->raggedness, one->concentration, one->adds, one->clears,
                 one->dust, one->glow, one->mass_solar);
      if (!std::exchange(visited[static_cast<int>(one->kind)], true))
        space.AddStars(Box::Around(home.At(one->centre), 24), digest);
    }
  }
}

Sample HomeGalaxy(int version, std::string name, const GalaxySettings& settings) {
  return {std::move(name), [=](Digest& digest) {
            const Space space(version, settings);
            AddGalaxy(space, *space.galaxy_field().home(), digest);
            AddFeatures(space, digest);
            const Position& site = space.galaxy_field().spawn_site();
            space.AddStars(Box::Around(site, 1000), digest, {.low = FirstLuminosityStep(1000)});
            const auto spawn = FindSpawnStar(space.stars(), [](const Star&) { return true; });
            digest.Add(site, spawn.value_or(Star{}).position);
          }};
}

Sample Uniform(int version, std::string name, int dimensions, double density,
               const StarSettings& settings) {
  return {std::move(name), [=](Digest& digest) {
            const Space space(
                version,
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

void AddOtherGalaxies(int version, Digest& digest) {
  const Space space(version, {});
  for (const double x : {0.0, -1e17}) {
    const Box box = Box::Around(Position{} + Vec3{x, 0, 0}, 6e6);
    const std::vector<Galaxy> galaxies = space.galaxy_field().GalaxiesCentredIn(box);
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

Sample Systems(int version, std::string name, double radius_ly, double min_luminosity_solar,
               const SystemSettings& settings = {}) {
  return {
      std::move(name), [=](Digest& digest) {
        const Space space(version, {}, {}, settings);
        for (const Star& star : space.In(Box::Around(space.galaxy_field().spawn_site(), radius_ly),
                                         {.low = FirstLuminosityStep(min_luminosity_solar)})) {
          AddSystem(space.SystemOf(star, SystemDepth::kEverything), digest);
        }
      }};
}

// Where there are Earths, where there is no life, and where there are no planets.
void AddSpawns(int version, Digest& digest) {
  for (const SystemSettings& settings :
       {SystemSettings{}, {.life_chance = 0}, {.planet_abundance = 0, .giant_abundance = 0}}) {
    const Spawn spawn = Space(version, {}, {}, settings).spawn();
    digest.Add(spawn.position, ParseSectorId(kStarIdPrefix, spawn.star).value(),
               spawn.planet.substr(std::min(spawn.star.size(), spawn.planet.size())));
  }
}

// A stored design holds only what its author wrote, so what is filled in is a format too.
void AddAuthoredSystems(int version, Digest& digest) {
  for (const char* type : {"O5V", "A0V", "G2V", "M4V", "K0III", "M2Ia", "DA"}) {
    const std::array<StarSpec, 2> pair{{{type}, {.spectral_type = "K5V", .separation_au = 900}}};
    System filled = BareSystem(SystemRulesOf(version), kSeed, pair);
    PopulateSystem({.rules = &SystemRulesOf(version)}, SystemDepth::kEverything, filled);
    AddSystem(filled, digest);

    System system = BareSystem(SystemRulesOf(version), kSeed, std::span(pair).first(1));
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

void AddObject(const GeneratedObject& object, Digest& digest) {
  digest.Add(object.id, object.kind, object.name, object.position, object.spectral_type,
             object.temperature_k, object.luminosity_solar, object.population, object.star_count,
             object.radius_ly, object.galaxy, object.shape, object.pole.value_or(Vec3{}),
             object.mass_solar, object.dimming);
}

// From a seed as people type it: the tiers, the spawn, its chunk of each tier, and its surfaces'
// ids.
Sample Chunks(int version, std::string name, GeneratorSettings settings) {
  settings.galaxy_version = settings.systems_version = version;
  return {std::move(name), [settings](Digest& digest) {
            const Generator generator(settings);
            const Spawn& spawn = generator.spawn();
            digest.Add(spawn.position, spawn.star, spawn.planet);
            GeneratedChunk chunk;
            for (size_t index = 0; index < generator.tiers().size(); ++index) {
              const Tier& tier = generator.tiers()[index];
              // game.cc has those.
              if (tier.content == kSitesContent) continue;
              digest.Add(tier.content, tier.chunk_log2_ly, tier.range_factor,
                         tier.min_luminosity_solar, tier.kinds);
              generator.Chunk(index, Cell::Of(spawn.position, tier.chunk_log2_ly), chunk);
              for (size_t row = 0; row < chunk.stars.count; ++row)
                AddObject(generator.Describe(chunk.stars[row]), digest);
              for (const Structure& structure : chunk.structures)
                AddObject(generator.Describe(structure), digest);
              for (const NamedSystem& named : chunk.systems) {
                digest.Add(named.names);
                for (const Body& body : named.system.bodies) {
                  if (const std::optional<SurfaceBasis> basis = SurfaceBasisOf(body))
                    digest.Add(SurfaceIdOf(spawn.star, *basis, 2, 7), SurfaceWidthOf(*basis, {}));
                }
              }
            }
          }};
}

void AddCreatedStars(int version, Digest& digest) {
  const Generator generator(
      {.seed = "created", .galaxy_version = version, .systems_version = version});
  for (const char* type : {"B3V", "G2V", "M2III", "DA"}) {
    const GeneratedObject star = Generator::TypicalStar(type);
    AddObject(star, digest);
    for (const uint32_t stars : {1, 3}) {
      const SystemDesign design = DesignOfLight(star.spectral_type, star.temperature_k,
                                                star.luminosity_solar, stars > 1, stars);
      const NamedSystem named = generator.SystemOf("o-haven", "Haven", design).named;
      digest.Add(named.names);
      AddSystem(named.system, digest);
    }
  }
}

std::vector<Sample> SamplesOf(int version) {
  return {Uniform(version, "stars.uniform", 3, 0.004, {}),
          Uniform(version, "stars.wide", 3, 0.002, {2, 50, 3.5}),
          Uniform(version, "stars.flat", 2, 0.02, {}),
          HomeGalaxy(version, "galaxy.barred", {}),
          HomeGalaxy(version, "galaxy.spiral",
                     {.shape = Shape::kSpiral, .arms = 2, .pitch_degrees = 18}),
          HomeGalaxy(version, "galaxy.elliptical", {.shape = Shape::kElliptical}),
          HomeGalaxy(version, "galaxy.irregular", {.shape = Shape::kIrregular, .radius_ly = 12000}),
          HomeGalaxy(version, "galaxy.painted", {.shape = Shape::kPainted, .heatmap = Painting()}),
          HomeGalaxy(version, "galaxy.flat", {.dimensions = 2}),
          HomeGalaxy(version, "galaxy.tuned",
                     {.density_per_ly3 = 0.001,
                      .radius_ly = 20000,
                      .arms = 3,
                      .bulge = 2,
                      .dust = 0.5,
                      .features = 2,
                      .other_galaxies = 0}),
          {"galaxy.others", std::bind_front(AddOtherGalaxies, version)},
          Systems(version, "systems.near", 64, 0),
          Systems(version, "systems.bright", 1200, 300),
          Systems(version, "systems.tuned", 40, 0, {2, 5, 3, 200, 0.9}),
          {"systems.authored", std::bind_front(AddAuthoredSystems, version)},
          {"systems.spawns", std::bind_front(AddSpawns, version)},
          {"systems.created", std::bind_front(AddCreatedStars, version)},
          Chunks(version, "chunks.usual", {}),
          Chunks(version, "chunks.uniform",
                 {.seed = "7", .galaxy = {.shape = Shape::kUniform, .density_per_ly3 = 0.02}}),
          Chunks(version, "chunks.flat", {.seed = "é", .galaxy = {.dimensions = 2}})};
}

}  // namespace

std::vector<Sample> SpaceSamples() {
  std::vector<Sample> samples = SamplesOf(1);
  for (Sample& sample : SamplesOf(2))
    samples.push_back({"v2." + sample.name, std::move(sample.add)});
  samples.push_back(Chunks(2, "v2.chunks.brown_dwarfs", {.galaxy = {.brown_dwarfs = true}}));
  return samples;
}

}  // namespace farfield
