#include <spdlog/spdlog.h>

#include "cli/commands.h"
#include "cli/world_flags.h"
#include "cli/world_writer.h"
#include "settings/surface_table.h"
#include "text/terminal.h"
#include "wire/surfaces.h"

namespace farfield {
namespace {

struct ReviseFlags {
  WriterFlags world{{.settings = {.revises_surfaces = true, .revises_galaxy = true}}};
  std::string author = "revise-surfaces";
};

void Run(const ReviseFlags& flags) {
  WorldWriter writer(flags.world);
  const World& world = writer.world();
  uint32_t revision = world.Describe().surface_revision();
  const auto newest = world.generated().Surfaces().SettingsOf(world.ledger(), revision);
  const SurfaceSettings asked = RequestedSurface(*newest, flags.world.settings);
  const std::vector<std::string> changes = Differences(*newest, asked);
  if (changes.empty()) {
    spdlog::info("the newest revision has these settings already");
  } else {
    v1::EditBatch batch;
    v1::Edit& edit = *batch.add_edits();
    edit.set_target(std::string(kSurfacesTarget));
    edit.set_surface_revision(revision++);
    *edit.mutable_revise_surfaces() = ToProto(asked, /*with_empty_tables=*/true);
    for (const auto& [key, content] : newest->files) {
      auto& files = *edit.mutable_revise_surfaces()->mutable_files();
      // A file that is left out stays, and an empty one goes.
      if (files[key] == content) files.erase(key);
    }
    writer.Commit(flags.author, std::move(batch));
    for (const std::string& change : changes) spdlog::info("changed {}", change);
  }
  PrintLine(fmt::format(R"({{"surface_revision":{},"changes":{}}})", revision, changes.size()));
}

}  // namespace

Command ReviseSurfacesCommand() {
  const auto flags = std::make_shared<ReviseFlags>();
  return {
      "revise-surfaces",
      "Adopt new surface settings; planets with surface edits keep theirs",
      {"farfield revise-surfaces --data world --config patch.toml"},
      flags->world.AfterWriting(
          {Required(TextFlag("--config", "FILE", "Its [surface] values, planet kinds and biomes",
                             flags->world.settings.file)),
           TextFlag("--author", "NAME", "For the log (default revise-surfaces)", flags->author)}),
      [flags] { Run(*flags); }};
}

}  // namespace farfield
