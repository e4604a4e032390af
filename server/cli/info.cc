#include "cli/commands.h"
#include "cli/world_flags.h"
#include "queries/estimates.h"
#include "text/json.h"
#include "text/terminal.h"

namespace farfield {
namespace {

struct InfoFlags {
  WorldFlags world;
  bool settings = false;
};

void Run(const InfoFlags& flags) {
  const std::unique_ptr<World> world = flags.world.Open();
  if (flags.settings) {
    WorldSettings settings = world->generated().settings();
    settings.surface = *world->NewestSurfaceSettings();
    settings.tables = world->generator().game().tables();
    return PrintLine(SettingsToml(settings));
  }
  v1::WorldInfo info = world->Describe();
  info.set_seed(world->generated().settings().seed);
  AddEstimates(world->generator(), info);
  info.clear_spectral_types();  // hundreds of them, which only the readers of chunks need
  PrintLine(ToJson(info));
}

}  // namespace

Command InfoCommand() {
  const auto flags = std::make_shared<InfoFlags>();
  return {
      "info",
      "Describe a world as JSON: its spawn, limits and tiers, and how many sites and traits it has",
      {"farfield info --seed Andromeda", "farfield info --data world --settings"},
      flags->world.After(
          {Switch("--settings", "Print every setting as TOML instead", flags->settings)}),
      [flags] { Run(*flags); }};
}

}  // namespace farfield
