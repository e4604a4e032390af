#pragma once

// The one door to generation: settings and an address go in, and plain structs come out. Every rule
// that a world's content depends on is behind it. surfaces.h is the part of it for planets' ground.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generate/galaxy/object_names.h"
#include "generate/system/design.h"
#include "generate/system/named_system.h"
#include "generate/tiers.h"

namespace farfield {

// docs/settings.md describes each value.
struct GeneratorSettings {
  std::string seed = "farfield";
  int galaxy_version = kGalaxyVersion;
  GalaxySettings galaxy;
  StarSettings stars;
  int systems_version = kSystemsVersion;
  SystemSettings systems;
};

// Where new players start.
struct Spawn {
  Position position;
  // Ids. Either is empty if the world has no such thing.
  std::string star;
  std::string planet;
};

// A star, a galaxy or a feature as clients are told of it, and as an edit finds it. What it lacks
// is 0 or empty.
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
};

// It is large, so keep it from one chunk to the next.
struct GeneratedChunk {
  // In a tier of stars; and in that of systems, the stars that those belong to.
  StarBatch stars;
  std::vector<NamedSystem> systems;
  std::vector<Structure> structures;
};

// Every answer is a pure function of the settings and the question, and any thread may ask.
class Generator {
 public:
  // Each layer follows the rules of its version. Throws kInvalidArgument or kUnsupported.
  explicit Generator(const GeneratorSettings& settings);
  // With the seed as a number, and whatever rules the settings point to.
  Generator(uint64_t seed, const GalaxySettings& galaxy, const StarSettings& stars,
            const SystemSettings& systems);
  Generator(const Generator&) = delete;
  Generator& operator=(const Generator&) = delete;

  const std::vector<Tier>& tiers() const { return tiers_; }
  // It searches, for a few milliseconds.
  Spawn FindSpawn() const;

  // Replaces what `chunk` holds. A chunk past the world's edge is empty.
  void Chunk(size_t tier, const Cell& cell, GeneratedChunk& chunk) const;
  // Those with their centres in the box, in a fixed order. The work follows the galaxies near it.
  std::vector<Structure> FeaturesIn(const Box& box) const;
  std::vector<Structure> GalaxiesIn(const Box& box) const;

  std::optional<Star> StarWithId(std::string_view id) const;
  std::optional<GeneratedObject> Find(std::string_view id) const;
  std::optional<GeneratedObject> FindNamed(std::string_view name) const;
  GeneratedObject Describe(const Star& star) const;
  GeneratedObject Describe(const Structure& structure) const;
  // A single star of population I, with no id, name or position. Throws kInvalidArgument.
  static GeneratedObject TypicalStar(std::string_view spectral_type);

  // Bodies are named after `name`, which is the star's as it now is.
  NamedSystem SystemOf(const Star& star, std::string_view name) const;
  System SystemOf(const Star& star, SystemDepth depth) const;
  // That of a created star. Throws kInvalidArgument, naming the design's field.
  DesignedSystem SystemOf(std::string_view id, std::string_view name,
                          const SystemDesign& design) const;

  // The layers themselves, for searches and pictures, which look over many chunks at once.
  const GalaxyField& galaxy_field() const { return galaxy_field_; }
  const StarField& stars() const { return stars_; }
  const ObjectNames& names() const { return names_; }

 private:
  GalaxyField galaxy_field_;
  StarField stars_;
  ObjectNames names_{stars_};
  SystemSettings systems_;
  std::vector<Tier> tiers_;
};

}  // namespace farfield
