#include "cli/commands.h"
#include "cli/world_flags.h"
#include "text/files.h"
#include "text/json.h"
#include "text/terminal.h"
#include "world/surface.h"

namespace farfield {
namespace {

struct SettlementsFlags {
  WorldFlags world;
  v1::SettlementsQuery query;
  std::optional<uint32_t> limit;
  bool brief = false;
  bool catalogue = false;
};

void Run(const SettlementsFlags& flags) {
  const std::unique_ptr<World> world = flags.world.Open();
  const Surface surface(*world, PlanetIn(flags.query));
  if (flags.catalogue)
    return WriteOutput({}, CatalogueToml(surface.Settings()->generator.landmarks));
  std::vector<size_t> found = surface.FindSettlements(flags.query);
  if (flags.limit && found.size() > *flags.limit) found.resize(*flags.limit);
  for (const size_t index : found) {
    const v1::Settlement settlement = surface.SettlementAt(index, flags.brief);
    PrintLine(flags.brief ? ToJson(settlement) : ToJsonWithLists(settlement));
  }
}

}  // namespace

Command SettlementsCommand() {
  const auto flags = std::make_shared<SettlementsFlags>();
  v1::SettlementsQuery& query = flags->query;
  return {
      "settlements",
      "List a planet's settlements as JSON, the largest first",
      {"farfield settlements --brief --limit 10", "farfield settlements --kind town --limit 1"},
      flags->world.After({
          TextFlag("--planet", "ID|NAME", "A solid planet or moon (default: the spawn's)",
                   *query.mutable_planet()),
          TextFlag("--id", "ID|NAME", "Only this one", *query.mutable_id()),
          TextFlag("--kind", "KIND", "Only hamlet, village, town or city", *query.mutable_kind()),
          {"--limit", "N", "The most to list",
           [&limit = flags->limit](const std::string& text) {
             limit = ParseNumber<uint32_t>(text, 0, UINT32_MAX);
           }},
          Switch("--brief", "Leave out their buildings and other parts", flags->brief),
          Switch("--catalogue", "Give the landmark catalogue instead, as TOML", flags->catalogue),
      }),
      [flags] { Run(*flags); }};
}

}  // namespace farfield
