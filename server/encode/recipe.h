#pragma once

// Recipes: resolved settings as bytes, for generators that have no TOML, PNG or Unicode library.

#include "generate/generator.h"
#include "generate/surfaces.h"

namespace farfield {

// One revision of the settings for surfaces.
struct GroundRecipe {
  SurfaceRecipe Recipe() const { return {settings, version, nature}; }

  int version = surface::kVersion;
  bool enabled = true;
  surface::Settings settings;
  surface::NatureTables nature;
  std::vector<std::string> extra_grounds, extra_covers;
};

struct WorldRecipe {
  GeneratorSettings settings;
  // A stream leaves it out, since each planet brings its own.
  std::optional<GroundRecipe> ground;
};

struct PlanetRecipe {
  std::string planet;
  int64_t surface_id = 0;
  SurfaceBasis basis;
  GroundRecipe ground;
};

// It leaves out the secret seed, and all that is hidden from players. Throws kInvalidArgument if
// what they see depends on that.
std::string WriteRecipe(WorldRecipe recipe);
std::string WriteRecipe(const PlanetRecipe& recipe);

// These throw kInvalidArgument or kUnsupported.
WorldRecipe ReadWorldRecipe(std::string_view bytes);
PlanetRecipe ReadPlanetRecipe(std::string_view bytes);

}  // namespace farfield
