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

// The file's [[biome]] tables take the place of the world's.
void CheckKeepsWhatSitesName(const Game& game, const surface::NatureTables& before,
                             const surface::NatureTables& after) {
  const auto lists = [](const auto& rules, const std::string& name) {
    return std::ranges::any_of(rules, [&](const auto& rule) { return rule.name == name; });
  };
  for (const auto& [site, chooser] : game.grounded()) {
    const auto check = [&, &of = *site, &where = chooser.where()](
                           std::string_view table, const auto& had, const auto& has) {
      for (const std::string& name : where.WordsFor(table)) {
        if (!lists(had, name) || lists(has, name)) continue;
        throw Error(ErrorCode::kConflict,
                    "the file leaves out the {} {}, which the site {} needs: list all of the "
                    "world's [[{}]] tables, as `farfield info --settings` does",
                    table, Quoted(name), Quoted(of.kind), table);
      }
    };
    check("biome", before.biomes, after.biomes);
    check("planet_kind", before.kinds, after.kinds);
  }
}

void Run(const ReviseFlags& flags) {
  WorldWriter writer(flags.world);
  const World& world = writer.world();
  uint32_t revision = world.Describe().surface_revision();
  const auto newest = world.generated().Surfaces().SettingsOf(world.ledger(), revision);
  const SurfaceSettings asked = RequestedSurface(*newest, flags.world.settings);
  CheckKeepsWhatSitesName(world.generator().game(), newest->nature, asked.nature);
  const std::vector<std::string> changes = Differences(*newest, asked);
  if (changes.empty()) {
    spdlog::info(
        "the newest revision has these settings already; revise-galaxy adds sites and traits");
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
