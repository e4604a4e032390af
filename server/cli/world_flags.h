#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "cli/command.h"
#include "world/world.h"

namespace farfield {

// Which world a command is about.
struct WorldFlags {
  SettingsRequest settings;
  std::optional<std::filesystem::path> data;

  // Adds --config and --seed, and then --data, to a command's own flags.
  std::vector<Flag> AfterSettings(std::vector<Flag> flags);
  std::vector<Flag> After(std::vector<Flag> flags);
  // Only reads.
  std::unique_ptr<World> Open() const;
};

// `message` is asked for only if the flag is given, so that protobuf knows whether it was.
Flag PositionFlag(std::string name, std::string help, std::function<v1::Position*()> message);

// --from and --to, or --centre and --radius, for any query that has them.
template <typename Query>
std::vector<Flag> RegionFlags(Query& query) {
  return {PositionFlag("--from", "A box's lowest corner, in light years",
                       [&] { return query.mutable_from(); }),
          PositionFlag("--to", "Its highest corner, which is just outside it",
                       [&] { return query.mutable_to(); }),
          PositionFlag("--centre", "A sphere's centre, in place of a box",
                       [&] { return query.mutable_centre(); }),
          {"--radius", "LY", "The sphere's radius",
           [&](const std::string& text) { query.set_radius_ly(ParseNumber(text, 0.0, 1e20)); }}};
}

}  // namespace farfield
