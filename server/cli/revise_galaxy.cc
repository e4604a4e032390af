#include <spdlog/spdlog.h>

#include "cli/commands.h"
#include "cli/world_flags.h"
#include "cli/world_writer.h"
#include "settings/surface_table.h"
#include "text/terminal.h"
#include "wire/surfaces.h"

namespace farfield {
namespace {

struct ReviseGalaxyFlags {
  // The file may be the world's whole one, with surface settings that are yet to be adopted.
  WriterFlags world{{.settings = {.revises_surfaces = true, .revises_galaxy = true}}};
  std::string author = "revise-galaxy";
};

void Run(const ReviseGalaxyFlags& flags) {
  WorldWriter writer(flags.world);
  const World& world = writer.world();
  const GameTables& newest = world.generator().game().tables();
  const RevisedTables asked = RequestedTables(world.generated().settings(), newest,
                                              *world.NewestSurfaceSettings(), flags.world.settings);
  if (asked.additions.empty()) {
    spdlog::info("the world has all these tables already");
  } else {
    v1::EditBatch batch;
    v1::Edit& edit = *batch.add_edits();
    edit.set_target(std::string(kGalaxyTarget));
    *edit.mutable_revise_galaxy() = asked.added;
    writer.Commit(flags.author, std::move(batch));
    for (const std::string& addition : asked.additions) spdlog::info("added {}", addition);
  }
  const std::shared_ptr<const SurfaceSettings> ground = world.NewestSurfaceSettings();
  for (const std::string& change :
       Differences(*ground, RequestedSurface(*ground, flags.world.settings)))
    spdlog::warn("the file also changes {}, which takes revise-surfaces", change);
  PrintLine(fmt::format(R"({{"galaxy_revision":{},"additions":{}}})",
                        newest.revision + (asked.additions.empty() ? 0 : 1),
                        asked.additions.size()));
}

}  // namespace

Command ReviseGalaxyCommand() {
  const auto flags = std::make_shared<ReviseGalaxyFlags>();
  return {"revise-galaxy",
          "Add realms, traits and sites to a world; nothing that is there moves",
          {"farfield revise-galaxy --data world --config expansion.toml"},
          flags->world.AfterWriting(
              {Required(TextFlag("--config", "FILE",
                                 "It has the tables to add, and may have the others too",
                                 flags->world.settings.file)),
               TextFlag("--author", "NAME", "For the log (default revise-galaxy)", flags->author)}),
          [flags] { Run(*flags); }};
}

}  // namespace farfield
