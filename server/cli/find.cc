#include "cli/commands.h"
#include "cli/world_flags.h"
#include "text/json.h"
#include "text/terminal.h"

namespace farfield {
namespace {

struct FindFlags {
  WorldFlags world;
  std::optional<std::string> id;
  std::optional<std::string> name;
};

void Run(const FindFlags& flags) {
  if (flags.id.has_value() == flags.name.has_value())
    throw Error(ErrorCode::kInvalidArgument, "give either --id or --name");
  v1::Lookup lookup;
  flags.id ? lookup.set_id(*flags.id) : lookup.set_name(*flags.name);
  const std::unique_ptr<World> world = flags.world.Open();
  const ObjectSource found = world->Find(lookup);
  while (const std::optional<v1::Object> object = found()) PrintLine(ToJson(*object));
}

}  // namespace

Command FindCommand() {
  const auto flags = std::make_shared<FindFlags>();
  return {
      "find",
      "Look up a star, a planet, a feature, a galaxy or a created object, as JSON",
      {"farfield find --id=g0_0_0", "farfield find --data world --name Haven"},
      flags->world.After({TextFlag("--id", "ID", "Its id", flags->id),
                          TextFlag("--name", "TEXT",
                                   "Its generated name, or one that a player gave", flags->name)}),
      [flags] { Run(*flags); }};
}

}  // namespace farfield
