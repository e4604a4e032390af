#include <unistd.h>

#include "cli/commands.h"
#include "cli/world_flags.h"
#include "draw/space/system_picture.h"
#include "flags/questions.h"
#include "queries/scan.h"
#include "text/files.h"
#include "text/system_text.h"
#include "text/terminal.h"
#include "wire/content/system_message.h"

namespace farfield {
namespace {

enum class SystemOutput { kAuto, kTree, kJson, kPng };

struct SystemFlags {
  WorldFlags world;
  v1::ScanQuery query;
  FilterQuestion filter = AskForFilter();
  std::optional<std::string> id;
  SystemOutput format{};
  std::optional<std::filesystem::path> out;
  double max_systems = 1e7;
};

void Run(SystemFlags& flags) {
  const v1::ScanQuery& query = flags.query;
  const bool region = query.has_from() || query.has_to() || query.has_centre();
  if (flags.id && flags.id->empty()) throw Error(ErrorCode::kInvalidArgument, "--id is empty");
  *flags.query.mutable_filter() = *flags.filter.filter;
  flags.query.set_id(flags.id.value_or(""));
  SystemOutput format = flags.format;
  if (format == SystemOutput::kAuto && flags.out) format = SystemOutput::kPng;
  if (format == SystemOutput::kAuto)
    format = isatty(STDOUT_FILENO) != 0 ? SystemOutput::kTree : SystemOutput::kJson;
  if (format == SystemOutput::kPng) {
    if (region) throw Error(ErrorCode::kInvalidArgument, "a picture shows one system: give --id");
    CheckBinaryOutput(flags.out);
  } else if (flags.out) {
    throw Error(ErrorCode::kInvalidArgument, "--out is for pictures; text goes to standard output");
  }

  const std::unique_ptr<World> world = flags.world.Open();
  Scan scan(*world, query, flags.max_systems * kSystemCost);
  if (format == SystemOutput::kPng)
    return WriteOutput(flags.out, SystemPng(scan.Next().systems(0)));
  while (!scan.done()) {
    const v1::SystemList list = scan.Next();
    std::string text;
    for (const v1::System& system : list.systems()) {
      text += SystemText(system,
                         format == SystemOutput::kTree ? SystemFormat::kTree : SystemFormat::kJson);
      if (format == SystemOutput::kTree && region) text += '\n';
    }
    WriteOutput(std::nullopt, text);
  }
}

}  // namespace

Command SystemCommand() {
  const auto flags = std::make_shared<SystemFlags>();
  std::vector<Flag> own = RegionFlags(flags->query);
  own.insert(own.begin(), TextFlag("--id", "ID",
                                   "The id or name of a star or of any of its bodies (default the "
                                   "spawn)",
                                   flags->id));
  own.insert(own.end(), flags->filter.flags.begin(), flags->filter.flags.end());
  own.insert(own.end(),
             {ChoiceFlag("--format", "auto is a tree on a terminal, png with --out, and else json",
                         flags->format,
                         {{"auto", SystemOutput::kAuto},
                          {"tree", SystemOutput::kTree},
                          {"json", SystemOutput::kJson},
                          {"png", SystemOutput::kPng}}),
              TextFlag("--out", "FILE", "For the picture, in place of standard output", flags->out),
              NumberFlag("--max-systems", "Refuse a list that is estimated to be longer",
                         flags->max_systems, 1, 1e15)});
  return {"system",
          "Show a star's planets, moons and belts, or those of every star in a region",
          {"farfield system", "farfield system --data world --id=Sol --format png --out sol.png",
           "farfield system --from=0,26000,0 --to=20,26020,20 --format json",
           "farfield system --centre=0,26000,0 --radius 30 --where 'has hot_jupiter'"},
          flags->world.After(std::move(own)),
          [flags] { Run(*flags); }};
}

}  // namespace farfield
