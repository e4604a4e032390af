#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "flags/command.h"
#include "flags/place_flags.h"
#include "world/world.h"

namespace farfield {

// The help for --data of a command that may share its world.
inline constexpr const char* kLiveFolder = "The world's folder; a server may be running on it";

// Which world a command is about.
struct WorldFlags {
  SettingsRequest settings;
  std::optional<std::filesystem::path> data;
  // The URL of a PostgreSQL database, which then holds the world in place of `data`.
  std::optional<std::string> database;
  // For a command that only shows a world: its store is a server's setting, and that may not have
  // started yet.
  bool may_be_absent = false;

  // These add to a command's own flags: --config and --seed; --data, with this help, and
  // --database; and all four.
  std::vector<Flag> AfterSettings(std::vector<Flag> flags);
  std::vector<Flag> AfterStore(std::vector<Flag> flags, const std::string& help);
  std::vector<Flag> After(std::vector<Flag> flags);

  // Only reads.
  std::unique_ptr<World> Open() const;

  // The rest throw kInvalidArgument unless there is a folder or a database.
  void RequireStore() const;
  bool HasWorld() const;
  // Throws kNotFound if there is no world.
  std::shared_ptr<const EditReader> ReadStore() const;
  // Throws as ReadStore does, and if the world is from a newer version or has other settings.
  void Vet() const;
  // For writing. They make the world if there is none.
  std::shared_ptr<EditStore> OpenStore() const;
  std::shared_ptr<EditStore> OpenStore(const std::function<WorldRecord()>& create) const;
  // For writing anything but edits to a world that exists, even while a server has it.
  std::shared_ptr<EditStore> ShareStore() const;
};

}  // namespace farfield
