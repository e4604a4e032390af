#include "encode/recipe.h"

#include <spdlog/spdlog.h>

#include "cli/commands.h"
#include "cli/world_flags.h"
#include "text/files.h"

namespace farfield {
namespace {

struct RecipeFlags {
  WorldFlags world;
  std::optional<std::filesystem::path> out;
};

void Run(const RecipeFlags& flags) {
  if (!flags.out)
    throw Error(ErrorCode::kInvalidArgument, "a recipe is not text: add --out FILE.recipe");
  const std::unique_ptr<World> world = flags.world.Open();
  WorldRecipe recipe{world->generated().settings(), world->NewestSurfaceSettings()->ForLibrary()};
  recipe.settings.tables = world->generator().game().tables();
  if (recipe.settings.tables.HasHidden() && world->generated().settings().secret_seed.empty()) {
    spdlog::warn(
        "this world has no secret_seed, so whoever has the recipe can work out what it hides");
  }
  WriteOutput(flags.out, WriteRecipe(std::move(recipe)));
}

}  // namespace

Command RecipeCommand() {
  const auto flags = std::make_shared<RecipeFlags>();
  return {"recipe",
          "Write a world's settings for the generators' library, less what is hidden from players",
          {"farfield recipe --config worlds/opera.toml --out opera.recipe"},
          flags->world.After({TextFlag("--out", "FILE", "Where to write it", flags->out)}),
          [flags] { Run(*flags); }};
}

}  // namespace farfield
