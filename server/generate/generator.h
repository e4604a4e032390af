#pragma once

// The one door to generation: settings and an address go in, and plain structs come out. Every rule
// that a world's content depends on is behind it. surfaces.h is the part of it for planets' ground.

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generate/galaxy/object_names.h"
#include "generate/game/game.h"
#include "generate/settlements/sites.h"
#include "generate/system/design.h"
#include "generate/system/named_system.h"
#include "generate/tiers.h"

namespace farfield {

// docs/settings.md describes each value.
struct GeneratorSettings {
  std::string seed = "farfield";
  // What is hidden from players follows this too, if it is not empty.
  std::string secret_seed;
  int galaxy_version = kGalaxyVersion;
  GalaxySettings galaxy;
  StarSettings stars;
  int systems_version = kSystemsVersion;
  SystemSettings systems;
  NameSettings names;
  // The first revision.
  GameTables tables;
};

// Where new players start.
struct Spawn {
  Position position;
  // Ids. Either is empty if the world has no such thing.
  std::string star;
  std::string planet;
};

// A star, a galaxy, a feature or a site in space as clients are told of it, and as an edit finds
// it. What it lacks is 0 or empty.
struct GeneratedObject {
  std::string id;
  std::string_view kind;
  std::string name;
  Position position;

  std::string spectral_type;
  uint32_t temperature_k = 0;
  double luminosity_solar = 0;
  std::string_view population;
  uint32_t star_count = 0;

  double radius_ly = 0;
  // The id of a feature's.
  std::string galaxy;
  std::string_view shape;
  std::optional<Vec3> pole;
  double mass_solar = 0;
  double dimming = 0;

  std::string_view realm;
  // Of a star.
  std::vector<Gift> gifts;
  // Of a site, with the seed for its properties.
  const SiteRule* site = nullptr;
  uint64_t site_seed = 0;
};

// What the game's tables say of some stars, as far as that can be told from afar.
struct StarMarks {
  // By row, unless there are no realms.
  Column<int32_t> realms;
  TraitRows traits;
};

// It is large, so keep it from one chunk to the next.
struct GeneratedChunk {
  // In a tier of stars; and in that of systems, the stars that those belong to.
  StarBatch stars;
  StarMarks marks;
  std::vector<NamedSystem> systems;
  // One for each system.
  std::vector<SystemExtras> extras;
  std::vector<Structure> structures;
  std::vector<SpaceSite> sites;
};

// Every answer is a pure function of the settings and the question, and any thread may ask.
class Generator {
 public:
  // Each layer follows the rules of its version. Throws kInvalidArgument or kUnsupported.
  explicit Generator(const GeneratorSettings& settings);
  // With the seed as a number, and whatever rules the settings point to.
  Generator(uint64_t seed, const GalaxySettings& galaxy, const StarSettings& stars,
            const SystemSettings& systems, const NameSettings& names = {},
            const GameTables& tables = {});
  // The same world, at a later revision of the game's tables. It shares all else with `earlier`.
  Generator(const Generator& earlier, GameTables tables);
  Generator(const Generator&) = delete;
  Generator& operator=(const Generator&) = delete;

  const std::vector<Tier>& tiers() const { return layers_->tiers; }
  const Spawn& spawn() const { return layers_->spawn; }

  // Replaces what `chunk` holds. A chunk past the world's edge is empty.
  void Chunk(size_t tier, const Cell& cell, GeneratedChunk& chunk) const;
  // For stars that are in the box, and in the range.
  void Mark(const Box& box, LuminosityRange range, const StarBatch& stars, StarMarks& marks) const;
  // Those with their centres in the box, in a fixed order. The work follows the galaxies near it.
  std::vector<Structure> FeaturesIn(const Box& box) const;
  std::vector<Structure> GalaxiesIn(const Box& box) const;

  std::optional<Star> StarWithId(std::string_view id) const;
  std::optional<GeneratedObject> Find(std::string_view id) const;
  // As it would be if the game had no tables.
  std::optional<GeneratedObject> FindPlain(std::string_view id) const;
  GeneratedObject DescribePlain(const Star& star) const;
  std::optional<GeneratedObject> FindNamed(std::string_view name) const;
  GeneratedObject Describe(const Star& star) const;
  GeneratedObject Describe(const Structure& structure) const;
  GeneratedObject Describe(const SpaceSite& site) const;
  // A single star of population I, with no id, name or position. Throws kInvalidArgument.
  static GeneratedObject TypicalStar(std::string_view spectral_type);

  // Bodies are named after `name`, which is the star's as it now is.
  NamedSystem SystemOf(const Star& star, std::string_view name) const;
  System SystemOf(const Star& star, SystemDepth depth) const;
  // That of a created star. Throws kInvalidArgument, naming the design's field.
  DesignedSystem SystemOf(std::string_view id, std::string_view name,
                          const SystemDesign& design) const;

  // For MakeSurface, on a planet or moon with this id.
  surface::SettlementNaming NamingOn(std::string_view planet) const;

  // The layers themselves, for searches and pictures, which look over many chunks at once.
  const GalaxyField& galaxy_field() const { return layers_->galaxy_field; }
  const StarField& stars() const { return layers_->stars; }
  const ObjectNames& names() const { return layers_->names; }
  const Game& game() const { return game_; }

 private:
  // All that no revision changes.
  struct Layers {
    Layers(uint64_t seed, const GalaxySettings& galaxy, const StarSettings& star_settings,
           const SystemSettings& system_settings, const NameSettings& name_settings,
           const GameTables& tables);

    GalaxyField galaxy_field;
    StarField stars;
    SystemSettings systems;
    std::vector<Tier> tiers;
    Spawn spawn;
    Realms first_realms;
    NameStyles styles;
    ObjectNames names;
    // Names of version 1 may be rude, so what is added to such a world does not have those.
    std::optional<NameStyles> newer_styles;
    const NameStyles& clean_styles() const { return newer_styles ? *newer_styles : styles; }
  };

  GeneratedObject DescribePlain(const Structure& structure) const;

  std::shared_ptr<const Layers> layers_;
  Game game_;
};

}  // namespace farfield
