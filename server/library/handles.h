#pragma once

#include <memory>

#include "core/error.h"
#include "encode/recipe.h"
#include "farfield/generate.h"
#include "generate/ground_sites.h"

namespace farfield {

// Its copies share the generator.
struct LocalWorld {
  static LocalWorld Of(WorldRecipe recipe) {
    return {std::make_shared<const Generator>(recipe.settings), std::move(recipe.ground)};
  }

  // Throws kNotFound.
  Star StarWithId(std::string_view id) const {
    if (const std::optional<Star> star = generator->StarWithId(id)) return *star;
    throw Error(ErrorCode::kNotFound, "no generated star has the id {}", Quoted(id));
  }

  std::shared_ptr<const Generator> generator;
  std::optional<GroundRecipe> ground;
};

struct LocalPlanet {
  LocalPlanet(std::shared_ptr<const Generator> of_world, PlanetRecipe from)
      : generator(std::move(of_world)),
        recipe(std::move(from)),
        planet(
            MakeSurface(recipe.basis, recipe.ground.Recipe(), generator->NamingOn(recipe.planet))),
        sites(*generator, recipe.planet, recipe.basis, planet->terrain().character()) {}

  std::shared_ptr<const Generator> generator;
  PlanetRecipe recipe;
  std::shared_ptr<const surface::Planet> planet;
  GroundSites sites;
};

}  // namespace farfield

struct ff_world : farfield::LocalWorld {};  // NOLINT(readability-identifier-naming)
