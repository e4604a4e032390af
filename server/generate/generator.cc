#include "generate/generator.h"

#include <cmath>

#include "core/decimal.h"
#include "core/error.h"
#include "core/hash.h"
#include "core/kinds.h"
#include "generate/galaxy/spectral.h"
#include "generate/system/home.h"

namespace farfield {
namespace {

// To a few significant digits, so that JSON stays short.
double Brief(double value, int digits = 3) { return Rounded(value, digits); }

template <typename Settings, typename Rules>
Settings Following(Settings settings, const Rules& rules) {
  settings.rules = &rules;
  return settings;
}

Spawn FindSpawn(const StarField& stars, const SystemSettings& systems) {
  systems.Validate();
  const Home home = FindHome(stars, systems);
  Spawn spawn{home.position};
  if (home.sector) spawn.star = SectorId(kStarIdPrefix, *home.sector);
  if (!home.planet.empty()) spawn.planet = spawn.star + home.planet;
  return spawn;
}

}  // namespace

Generator::Generator(const GeneratorSettings& settings)
    : Generator(Hash(0, std::string_view(settings.seed)),
                Following(settings.galaxy, GalaxyRulesOf(settings.galaxy_version)), settings.stars,
                Following(settings.systems, SystemRulesOf(settings.systems_version)),
                settings.names, settings.tables) {}

Generator::Layers::Layers(uint64_t seed, const GalaxySettings& galaxy,
                          const StarSettings& star_settings, const SystemSettings& system_settings,
                          const NameSettings& name_settings, const GameTables& tables)
    : galaxy_field(seed, galaxy),
      stars(galaxy_field, star_settings),
      systems(system_settings),
      tiers(TiersOf(stars)),
      spawn(FindSpawn(stars, systems)),
      first_realms(seed, tables.realms, spawn.position, galaxy.dimensions),
      styles(*galaxy.rules->names, name_settings, tables.realms, first_realms),
      names(stars, styles, spawn.position) {
  if (!styles.rude_words())
    newer_styles.emplace(NameRulesOf(2), name_settings, tables.realms, first_realms);
}

Generator::Generator(uint64_t seed, const GalaxySettings& galaxy, const StarSettings& stars,
                     const SystemSettings& systems, const NameSettings& names,
                     const GameTables& tables)
    : layers_(std::make_shared<const Layers>(seed, galaxy, stars, systems, names, tables)),
      game_(layers_->stars, layers_->clean_styles(), spawn().position, tables) {}

Generator::Generator(const Generator& earlier, GameTables tables)
    : layers_(earlier.layers_),
      game_(stars(), layers_->clean_styles(), spawn().position, std::move(tables)) {}

void Generator::Chunk(size_t tier, const Cell& cell, GeneratedChunk& chunk) const {
  const Tier& of = tiers().at(tier);
  const Box box = cell.Bounds(of.chunk_log2_ly);
  chunk.stars.count = 0;
  chunk.systems.clear();
  chunk.extras.clear();
  chunk.structures.clear();
  chunk.sites.clear();
  if (of.content == kStarsContent) {
    stars().Generate(box, of.luminosities, chunk.stars);
    Mark(box, of.luminosities, chunk.stars, chunk.marks);
  } else if (of.content == kSystemsContent) {
    stars().Generate(box.Intersect(stars().bounds()), {}, chunk.stars);
    for (size_t row = 0; row < chunk.stars.count; ++row) {
      const Star star = chunk.stars[row];
      chunk.systems.push_back(SystemOf(star, names().StarName(star)));
      chunk.extras.push_back(game_.ExtrasOf(star, chunk.systems.back().system));
    }
  } else if (of.content == kSitesContent) {
    for (const SiteField& field : game_.site_fields()) {
      if (kSiteTiers[field.tier()].chunk_log2_ly != of.chunk_log2_ly) continue;
      for (const Position& position : field.In(box)) chunk.sites.push_back({&field, position});
    }
  } else {
    chunk.structures = of.content == kFeaturesContent ? FeaturesIn(box) : GalaxiesIn(box);
  }
}

void Generator::Mark(const Box& box, LuminosityRange range, const StarBatch& stars,
                     StarMarks& marks) const {
  if (!game_.realms().empty()) game_.realms().AtEach(box, stars, marks.realms);
  game_.traits().MarkRows(box, range, stars, marks.realms, marks.traits);
}

std::vector<Structure> Generator::FeaturesIn(const Box& box) const {
  std::vector<Structure> found;
  const Box inside = box.Intersect(stars().bounds());
  for (const Galaxy& galaxy : galaxy_field().GalaxiesTouching(inside)) {
    const FeatureList list = galaxy_field().FeaturesTouching(galaxy, inside);
    for (const Feature* feature : list.features) {
      if (inside.Contains(galaxy.At(feature->centre))) found.push_back({galaxy, *feature});
    }
  }
  return found;
}

std::vector<Structure> Generator::GalaxiesIn(const Box& box) const {
  std::vector<Structure> found;
  for (const Galaxy& galaxy : galaxy_field().GalaxiesCentredIn(box.Intersect(stars().bounds())))
    found.push_back({galaxy});
  return found;
}

std::optional<Star> Generator::StarWithId(std::string_view id) const {
  const std::optional<Cell> sector = ParseSectorId(kStarIdPrefix, id);
  return sector ? stars().InSector(*sector) : std::nullopt;
}

std::optional<GeneratedObject> Generator::Find(std::string_view id) const {
  if (const std::optional<Star> star = StarWithId(id)) return Describe(*star);
  if (const std::optional<Structure> structure = names().StructureWithId(id))
    return Describe(*structure);
  if (const std::optional<SpaceSite> site = game_.SiteWithId(id)) return Describe(*site);
  return std::nullopt;
}

std::optional<GeneratedObject> Generator::FindPlain(std::string_view id) const {
  if (const std::optional<Star> star = StarWithId(id)) return DescribePlain(*star);
  if (const std::optional<Structure> structure = names().StructureWithId(id))
    return DescribePlain(*structure);
  return std::nullopt;
}

std::optional<GeneratedObject> Generator::FindNamed(std::string_view name) const {
  if (const std::optional<Star> star = names().StarNamed(name)) return Describe(*star);
  if (const std::optional<Structure> structure = names().StructureNamed(name))
    return Describe(*structure);
  if (const std::optional<SpaceSite> site = game_.SiteNamed(name)) return Describe(*site);
  return std::nullopt;
}

GeneratedObject Generator::Describe(const Star& star) const {
  GeneratedObject object = DescribePlain(star);
  object.realm = game_.RealmAt(star.position);
  if (game_.tables().traits.empty()) return object;
  if (const auto traits = game_.traits().OfStar(Subject::Of(star, game_.realms()))) {
    game_.traits().AddGifts(star.position, 0, *traits, object.gifts);
    return object;
  }
  object.gifts = game_.ExtrasOf(star, SystemOf(star, SystemDepth::kEverything)).gifts;
  std::erase_if(object.gifts, [](const Gift& gift) { return gift.body != 0; });
  return object;
}

GeneratedObject Generator::Describe(const Structure& structure) const {
  GeneratedObject object = DescribePlain(structure);
  object.realm = game_.RealmAt(object.position);
  return object;
}

GeneratedObject Generator::Describe(const SpaceSite& site) const {
  return {.id = Game::Id(site),
          .kind = site.field->rule().kind,
          .name = game_.Name(site),
          .position = site.position,
          .realm = game_.RealmAt(site.position),
          .site = &site.field->rule(),
          .site_seed = Game::SeedOf(site)};
}

GeneratedObject Generator::DescribePlain(const Star& star) const {
  return {.id = SectorId(kStarIdPrefix, names().SectorOf(star)),
          .kind = kStarKind,
          .name = names().StarName(star),
          .position = star.position,
          .spectral_type = SpectralTypes()[star.type],
          .temperature_k = static_cast<uint32_t>(star.temperature_k),
          .luminosity_solar = LuminositySolar(star.luminosity_step),
          .population = star.population == kOld ? "II" : "I",
          .star_count = static_cast<uint32_t>(star.star_count)};
}

GeneratedObject Generator::DescribePlain(const Structure& structure) const {
  const auto& [galaxy, feature] = structure;
  if (!feature) {
    Vec3 pole = galaxy.axes[2];
    for (double& part : pole) part = std::round(part * 1e6) / 1e6 + 0.0;
    return {.id = ObjectNames::Id(galaxy),
            .kind = kGalaxyKind,
            .name = names().Name(galaxy),
            .position = galaxy.centre,
            .radius_ly = galaxy.radius_ly,
            .shape = kShapeNames[static_cast<size_t>(galaxy.shape)],
            .pole = pole};
  }
  constexpr double kMeanChordRadii = 0.6;  // a cloud's profile, summed along a diameter
  return {.id = ObjectNames::Id(galaxy, *feature),
          .kind = kFeatureWords[static_cast<size_t>(feature->kind)].kind,
          .name = names().Name(galaxy, *feature),
          .position = galaxy.At(feature->centre),
          .radius_ly = feature->radius_ly,
          .galaxy = ObjectNames::Id(galaxy),
          .mass_solar = feature->mass_solar > 0 ? Brief(feature->mass_solar) : 0,
          .dimming = feature->dust > 0
                         ? Brief(feature->dust * feature->radius_ly * kMeanChordRadii, 2)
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
          .luminosity_solar = Brief(typical->luminosity_solar),
          .population = "I",
          .star_count = 1};
}

System Generator::SystemOf(const Star& star, SystemDepth depth) const {
  return GenerateSystem(galaxy_field().seed(), names().SectorOf(star), star, layers_->systems,
                        depth);
}

NamedSystem Generator::SystemOf(const Star& star, std::string_view name) const {
  NamedSystem named{SystemOf(star, SystemDepth::kEverything)};
  named.names = BodyNames(named.system, name);
  return named;
}

DesignedSystem Generator::SystemOf(std::string_view id, std::string_view name,
                                   const SystemDesign& design) const {
  return MakeDesign(Hash(Hash(galaxy_field().seed(), "created systems"), id),
                    name.empty() ? id : name, design, layers_->systems);
}

surface::SettlementNaming Generator::NamingOn(std::string_view planet) const {
  const NameStyles& styles = layers_->clean_styles();
  const std::optional<Star> star = StarWithId(SplitBodyId(planet).star);
  const NameStyle& style = star ? styles.At(star->position) : styles.all()[0];
  return {styles.rude_words().get(),
          style.IsOwn(NameUse::kSettlements) ? &style.For(NameUse::kSettlements) : nullptr};
}

}  // namespace farfield
