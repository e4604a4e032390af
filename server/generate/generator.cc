#include "generate/generator.h"

#include <cmath>

#include "core/error.h"
#include "core/hash.h"
#include "core/kinds.h"
#include "generate/galaxy/spectral.h"
#include "generate/system/home.h"

namespace farfield {
namespace {

// To a few significant digits, so that JSON stays short.
double Rounded(double value, int digits = 3) {
  return std::stod(fmt::format("{:.{}g}", value, digits));
}

template <typename Settings, typename Rules>
Settings Following(Settings settings, const Rules& rules) {
  settings.rules = &rules;
  return settings;
}

}  // namespace

Generator::Generator(const GeneratorSettings& settings)
    : Generator(Hash(0, std::string_view(settings.seed)),
                Following(settings.galaxy, GalaxyRulesOf(settings.galaxy_version)), settings.stars,
                Following(settings.systems, SystemRulesOf(settings.systems_version))) {}

Generator::Generator(uint64_t seed, const GalaxySettings& galaxy, const StarSettings& stars,
                     const SystemSettings& systems)
    : galaxy_field_(seed, galaxy),
      stars_(galaxy_field_, stars),
      systems_(systems),
      tiers_(TiersOf(stars_)) {
  systems_.Validate();
}

Spawn Generator::FindSpawn() const {
  const Home home = FindHome(stars_, systems_);
  Spawn spawn{home.position};
  if (home.sector) spawn.star = SectorId(kStarIdPrefix, *home.sector);
  if (!home.planet.empty()) spawn.planet = spawn.star + home.planet;
  return spawn;
}

void Generator::Chunk(size_t tier, const Cell& cell, GeneratedChunk& chunk) const {
  const Tier& of = tiers_.at(tier);
  const Box box = cell.Bounds(of.chunk_log2_ly);
  chunk.stars.count = 0;
  chunk.systems.clear();
  chunk.structures.clear();
  if (of.content == kStarsContent) return stars_.Generate(box, of.luminosities, chunk.stars);
  if (of.content != kSystemsContent) {
    chunk.structures = of.content == kFeaturesContent ? FeaturesIn(box) : GalaxiesIn(box);
    return;
  }
  stars_.Generate(box.Intersect(stars_.bounds()), {}, chunk.stars);
  for (size_t row = 0; row < chunk.stars.count; ++row) {
    const Star star = chunk.stars[row];
    chunk.systems.push_back(SystemOf(star, names_.StarName(names_.SectorOf(star))));
  }
}

std::vector<Structure> Generator::FeaturesIn(const Box& box) const {
  std::vector<Structure> found;
  const Box inside = box.Intersect(stars_.bounds());
  for (const Galaxy& galaxy : galaxy_field_.GalaxiesTouching(inside)) {
    const FeatureList list = galaxy_field_.FeaturesTouching(galaxy, inside);
    for (const Feature* feature : list.features) {
      if (inside.Contains(galaxy.At(feature->centre))) found.push_back({galaxy, *feature});
    }
  }
  return found;
}

std::vector<Structure> Generator::GalaxiesIn(const Box& box) const {
  std::vector<Structure> found;
  for (const Galaxy& galaxy : galaxy_field_.GalaxiesCentredIn(box.Intersect(stars_.bounds())))
    found.push_back({galaxy});
  return found;
}

std::optional<Star> Generator::StarWithId(std::string_view id) const {
  const std::optional<Cell> sector = ParseSectorId(kStarIdPrefix, id);
  return sector ? stars_.InSector(*sector) : std::nullopt;
}

std::optional<GeneratedObject> Generator::Find(std::string_view id) const {
  if (const std::optional<Star> star = StarWithId(id)) return Describe(*star);
  if (const std::optional<Structure> structure = names_.StructureWithId(id))
    return Describe(*structure);
  return std::nullopt;
}

std::optional<GeneratedObject> Generator::FindNamed(std::string_view name) const {
  if (const std::optional<Star> star = names_.StarNamed(name)) return Describe(*star);
  if (const std::optional<Structure> structure = names_.StructureNamed(name))
    return Describe(*structure);
  return std::nullopt;
}

GeneratedObject Generator::Describe(const Star& star) const {
  const Cell sector = names_.SectorOf(star);
  return {.id = SectorId(kStarIdPrefix, sector),
          .kind = kStarKind,
          .name = names_.StarName(sector),
          .position = star.position,
          .spectral_type = SpectralTypes()[star.type],
          .temperature_k = static_cast<uint32_t>(star.temperature_k),
          .luminosity_solar = LuminositySolar(star.luminosity_step),
          .population = star.population == kOld ? "II" : "I",
          .star_count = static_cast<uint32_t>(star.star_count)};
}

GeneratedObject Generator::Describe(const Structure& structure) const {
  const auto& [galaxy, feature] = structure;
  if (!feature) {
    Vec3 pole = galaxy.axes[2];
    for (double& part : pole) part = std::round(part * 1e6) / 1e6 + 0.0;
    return {.id = ObjectNames::Id(galaxy),
            .kind = kGalaxyKind,
            .name = names_.Name(galaxy),
            .position = galaxy.centre,
            .radius_ly = galaxy.radius_ly,
            .shape = kShapeNames[static_cast<size_t>(galaxy.shape)],
            .pole = pole};
  }
  constexpr double kMeanChordRadii = 0.6;  // a cloud's profile, summed along a diameter
  return {.id = ObjectNames::Id(galaxy, *feature),
          .kind = kFeatureWords[static_cast<size_t>(feature->kind)].kind,
          .name = names_.Name(galaxy, *feature),
          .position = galaxy.At(feature->centre),
          .radius_ly = feature->radius_ly,
          .galaxy = ObjectNames::Id(galaxy),
          .mass_solar = feature->mass_solar > 0 ? Rounded(feature->mass_solar) : 0,
          .dimming = feature->dust > 0
                         ? Rounded(feature->dust * feature->radius_ly * kMeanChordRadii, 2)
                         : 0};
}

GeneratedObject Generator::TypicalStar(std::string_view spectral_type) {
  const auto typical = ParseSpectralType(spectral_type);
  if (!typical) {
    throw Error(ErrorCode::kInvalidArgument, "{} is not a spectral type, such as G2V, K0III or DA",
                Quoted(spectral_type));
  }
  return {.kind = kStarKind,
          .spectral_type = typical->spectral_type,
          .temperature_k = static_cast<uint32_t>(std::lround(typical->temperature_k)),
          .luminosity_solar = Rounded(typical->luminosity_solar),
          .population = "I",
          .star_count = 1};
}

System Generator::SystemOf(const Star& star, SystemDepth depth) const {
  return GenerateSystem(galaxy_field_.seed(), names_.SectorOf(star), star, systems_, depth);
}

NamedSystem Generator::SystemOf(const Star& star, std::string_view name) const {
  NamedSystem named{SystemOf(star, SystemDepth::kEverything)};
  named.names = BodyNames(named.system, name);
  return named;
}

DesignedSystem Generator::SystemOf(std::string_view id, std::string_view name,
                                   const SystemDesign& design) const {
  return MakeDesign(Hash(Hash(galaxy_field_.seed(), "created systems"), id),
                    name.empty() ? id : name, design, systems_);
}

}  // namespace farfield
