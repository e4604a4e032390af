#include <spdlog/spdlog.h>

#include "cli/commands.h"
#include "cli/world_flags.h"
#include "cli/world_writer.h"
#include "maps/tiled_maps.h"
#include "text/terminal.h"

namespace farfield {
namespace {

struct ImportMapFlags {
  WriterFlags world;
  std::optional<std::filesystem::path> map;
  std::string author = "import";
};

void Run(const ImportMapFlags& flags) {
  const tiled::MapFile map = tiled::ReadMapFile(*flags.map);
  const auto plan_for = [&](const World& world) {
    try {
      return PlanMapImport(world, map);
    } catch (const Error& error) {
      throw Error(error.code(), "{}: {}", flags.map->string(), error.what());
    }
  };
  // A refused map must not leave a new world behind, which would keep a wrong seed for ever.
  if (!flags.world.HasWorld()) plan_for(World(ResolveSettings(flags.world.settings)));
  WorldWriter writer(flags.world);
  MapImport plan = plan_for(writer.world());
  for (const std::string& layer : plan.hidden_layers) {
    spdlog::warn("the layer {} is hidden, so it is left out", Quoted(layer));
  }
  std::string sequence;
  if (plan.tiles > 0) {
    sequence = fmt::format(R"(,"first_sequence":"{}")",
                           writer.Commit(flags.author, std::move(plan.batch)).first_sequence());
  }
  // An id holds nothing that JSON would have to escape.
  PrintLine(fmt::format(R"({{"planet":"{}","tiles":{}{}}})", plan.planet, plan.tiles, sequence));
}

}  // namespace

Command ImportMapCommand() {
  const auto flags = std::make_shared<ImportMapFlags>();
  return {"import-map",
          "Turn what was painted on an exported Tiled map into edits, all or nothing",
          {"farfield surface --data world --around landing --out town.tmj",
           "farfield import-map --data world --map town.tmj"},
          flags->world.AfterMaking({
              Required(TextFlag("--map", "FILE", "The map, as TMJ or TMX", flags->map)),
              TextFlag("--author", "NAME", "For the log (default import)", flags->author),
          }),
          [flags] { Run(*flags); }};
}

}  // namespace farfield
