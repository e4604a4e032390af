#include <spdlog/spdlog.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/world_flags.h"
#include "cli/world_writer.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/terminal.h"
#include "world/import.h"

namespace farfield {
namespace {

constexpr size_t kMaxFileBytes = size_t{64} << 20;

struct ImportFlags {
  WriterFlags world;
  std::optional<std::string> systems;
  std::optional<std::string> stars;
  ImportOptions options;
  bool from_spawn = false;
  std::string author = "import";
};

std::vector<NewStar> ReadFiles(const ImportFlags& flags) {
  if (!flags.systems && !flags.stars)
    throw Error(ErrorCode::kInvalidArgument, "give --systems FILE.toml, --stars FILE.csv or both");
  std::vector<NewStar> stars;
  if (flags.systems)
    stars = ReadSystemsToml(ReadFile(*flags.systems, kMaxFileBytes), *flags.systems);
  if (flags.stars) {
    std::ranges::move(ReadCatalogueCsv(ReadFile(*flags.stars, kMaxFileBytes), *flags.stars),
                      std::back_inserter(stars));
  }
  return stars;
}

void Run(ImportFlags& flags) {
  const std::vector<NewStar> stars = ReadFiles(flags);
  WorldWriter writer(flags.world);
  const v1::Spawn& spawn = writer.world().info().spawn();
  if (flags.from_spawn) flags.options.origin = PositionOf(spawn);
  ImportPlan plan = PlanImport(writer.world(), stars, flags.options);
  const v1::EditAck ack = writer.Commit(flags.author, std::move(plan.batch));
  if (std::ranges::count(plan.cleared, spawn.star()) > 0) {
    spdlog::warn("the spawn's star, {}, was in the way; the spawn keeps its place and its ids",
                 spawn.star());
  }
  // An id holds nothing that JSON would have to escape.
  PrintLine(fmt::format(R"({{"created":["{}"],"replaced":{},"cleared":{},"first_sequence":"{}"}})",
                        fmt::join(plan.created, "\",\""), plan.replaced, plan.cleared.size(),
                        ack.first_sequence()));
}

}  // namespace

Command ImportCommand() {
  const auto flags = std::make_shared<ImportFlags>();
  ImportOptions& options = flags->options;
  const auto set_origin = [&from_spawn = flags->from_spawn, &options](const std::string& text) {
    from_spawn = Lowered(text) == "spawn";
    if (!from_spawn) options.origin = ParsePosition(text);
  };
  return {"import",
          "Add systems from TOML or a star catalogue from CSV to a world, all or nothing",
          {"farfield import --data world --systems examples/solar_system.toml --origin=0,26000,0",
           "farfield import --data world --stars examples/nearby_stars.csv --origin=0,26000,0 "
           "--clear-radius 12"},
          flags->world.AfterWriting(flags->world.AfterSettings({
              TextFlag("--systems", "FILE", "Systems, in TOML", flags->systems),
              TextFlag("--stars", "FILE", "CSV with the columns name, x, y, z and spectral_type",
                       flags->stars),
              {"--origin", "X,Y,Z|spawn", "What the files' positions count from (default 0,0,0)",
               set_origin},
              {"--clearance", "LY",
               "Clear generated stars this near a new one (default stars.min_distance_ly)",
               [&options](const std::string& text) {
                 options.clearance_ly = ParseNumber(text, 0.0, 1000.0);
               }},
              NumberFlag("--clear-radius", "Also clear those within this many ly of the origin",
                         options.clear_radius_ly, 0, 1e4),
              Switch("--replace", "Replace stars of the same names that were imported before",
                     options.replace),
              Switch("--force", "Clear or replace stars even if players have edited them",
                     options.force),
              TextFlag("--author", "NAME", "For the log (default import)", flags->author),
          })),
          [flags] { Run(*flags); }};
}

}  // namespace farfield
