#include <spdlog/spdlog.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/world_flags.h"
#include "cli/world_writer.h"
#include "core/text.h"
#include "import/report.h"
#include "import/systems_toml.h"
#include "text/files.h"
#include "text/terminal.h"

namespace farfield {
namespace {

constexpr size_t kMaxSystemsBytes = size_t{64} << 20;
constexpr size_t kMaxCatalogueBytes = size_t{1} << 30;

struct ImportFlags {
  WriterFlags world;
  std::optional<std::string> systems;
  std::optional<std::string> stars;
  CatalogueOptions catalogue;
  ImportOptions options;
  bool from_spawn = false;
  bool from_sun = false;
  std::string author = "import";
};

std::vector<NewStar> ReadFiles(const ImportFlags& flags, CatalogueReport& report) {
  if (!flags.systems && !flags.stars)
    throw Error(ErrorCode::kInvalidArgument, "give --systems FILE.toml, --stars FILE.csv or both");
  if (!flags.stars && (flags.catalogue.units || !flags.catalogue.columns.empty())) {
    throw Error(ErrorCode::kInvalidArgument,
                "--units and --column are for --stars: positions in TOML are in light years");
  }
  std::vector<NewStar> stars;
  if (flags.systems)
    stars = ReadSystemsToml(ReadFile(*flags.systems, kMaxSystemsBytes), *flags.systems);
  if (!flags.stars) return stars;
  StarCatalogue catalogue = ReadCatalogueCsv(ReadUnzipped(*flags.stars, kMaxCatalogueBytes),
                                             *flags.stars, flags.catalogue);
  std::ranges::move(catalogue.stars, std::back_inserter(stars));
  report = std::move(catalogue.report);
  for (const std::string& line : DescribeReading(report)) spdlog::info("{}", line);
  return stars;
}

// Returns the first edit's sequence number, or 0 if there is none.
uint64_t Commit(WorldWriter& writer, const std::string& author,
                std::vector<v1::EditBatch> batches) {
  uint64_t first_sequence = 0;
  Progress progress("Importing");
  for (size_t done = 0; done < batches.size(); ++done) {
    progress.Show(static_cast<double>(done) / static_cast<double>(batches.size()));
    try {
      const v1::EditAck ack = writer.Commit(author, std::move(batches[done]));
      if (done == 0) first_sequence = ack.first_sequence();
    } catch (const Error& error) {
      if (done == 0) throw;
      throw Error(error.code(),
                  "{}. The world has {} of this import's {} parts: run it again for the rest",
                  error.what(), done, batches.size());
    }
  }
  return first_sequence;
}

void Run(ImportFlags& flags) {
  flags.catalogue.skip_bad_rows = flags.options.skip_bad_rows;
  CatalogueReport report;
  const std::vector<NewStar> stars = ReadFiles(flags, report);
  WorldWriter writer(flags.world);
  const v1::Spawn& spawn = writer.world().info().spawn();
  if (flags.from_spawn) flags.options.origin = PositionOf(spawn);
  if (flags.from_sun) flags.options.origin = SunOf(writer.world());
  ImportPlan plan = PlanImport(writer.world(), stars, flags.options);
  for (const std::vector<LeftOut>* rows : {&report.left_out, &plan.left_out}) {
    for (const std::string& line : DescribeLeftOut(*rows)) spdlog::warn("{}", line);
  }
  const uint64_t first_sequence = Commit(writer, flags.author, std::move(plan.batches));
  if (std::ranges::count(plan.cleared, spawn.star()) > 0) {
    spdlog::warn("the spawn's star, {}, was in the way; the spawn keeps its place and its ids",
                 spawn.star());
  }
  PrintLine(ImportJson(plan, report, first_sequence));
}

Flag UnitsFlag(CatalogueOptions& options) {
  return {"--units", "ly|pc|kpc", "Of the catalogue's lengths, where it does not say",
          [&options](const std::string& text) {
            options.units = FindUnit(text);
            if (!options.units || options.units->dimension != Dimension::kLength)
              throw Error(ErrorCode::kInvalidArgument, "{} is not one of ly|pc|kpc", Quoted(text));
          }};
}

Flag ColumnFlag(CatalogueOptions& options) {
  return {
      .name = "--column",
      .value = "FIELD=HEADER",
      .help = "Which column gives a field, such as name=HIP or ra_hours=RA; may be repeated",
      .set = [&options](
                 const std::string& text) { options.columns.push_back(ParseColumnChoice(text)); },
      .repeats = true};
}

Flag OriginFlag(ImportFlags& flags) {
  return {"--origin", "X,Y,Z|spawn|sun",
          "What the files' positions count from (default: sun for a catalogue of the sky, or else "
          "0,0,0)",
          [&flags](const std::string& text) {
            flags.from_spawn = Lowered(text) == "spawn";
            flags.from_sun = Lowered(text) == "sun";
            if (!flags.from_spawn && !flags.from_sun) flags.options.origin = ParsePosition(text);
          }};
}

}  // namespace

Command ImportCommand() {
  const auto flags = std::make_shared<ImportFlags>();
  ImportOptions& options = flags->options;
  return {"import",
          "Add systems from TOML or a star catalogue from CSV to a world",
          {"farfield import --data world --systems examples/solar_system.toml --origin=0,26000,0",
           "farfield import --data world --stars examples/nearby_stars.csv --origin=0,26000,0 "
           "--clear-radius 12",
           "farfield import --data world --stars examples/bright_stars.csv"},
          flags->world.AfterMaking({
              TextFlag("--systems", "FILE", "Systems, in TOML", flags->systems),
              TextFlag("--stars", "FILE",
                       "A catalogue, as published or with name, x, y, z and spectral_type",
                       flags->stars),
              UnitsFlag(flags->catalogue),
              ColumnFlag(flags->catalogue),
              Switch("--skip-bad-rows", "Leave out the rows that cannot be read, and name them",
                     options.skip_bad_rows),
              OriginFlag(*flags),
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
          }),
          [flags] { Run(*flags); }};
}

}  // namespace farfield
