#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "cli/command.h"
#include "cli/place_flags.h"
#include "world/world.h"

namespace farfield {

// Which world a command is about.
struct WorldFlags {
  SettingsRequest settings;
  std::optional<std::filesystem::path> data;
  // The URL of a PostgreSQL database, which then holds the world in place of `data`.
  std::optional<std::string> database;

  // Adds --config and --seed, and then --data, to a command's own flags.
  std::vector<Flag> AfterSettings(std::vector<Flag> flags);
  std::vector<Flag> After(std::vector<Flag> flags);
  // Only reads.
  std::unique_ptr<World> Open() const;
  // For writing. It makes the world if there is none.
  std::shared_ptr<EditStore> OpenStore() const;
};

}  // namespace farfield
