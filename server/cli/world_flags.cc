#include "cli/world_flags.h"

#include "edits/sqlite_store.h"

namespace farfield {

std::vector<Flag> WorldFlags::AfterSettings(std::vector<Flag> flags) {
  flags.push_back(TextFlag("--config", "FILE", "The world's settings, in TOML", settings.file));
  flags.push_back(
      TextFlag("--seed", "TEXT", "Any text or number; it wins over the file's", settings.seed));
  return flags;
}

std::vector<Flag> WorldFlags::After(std::vector<Flag> flags) {
  flags = AfterSettings(std::move(flags));
  flags.push_back(TextFlag("--data", "DIR", "A stored world, to show with its edits", data));
  return flags;
}

std::unique_ptr<World> WorldFlags::Open() const {
  if (data) return std::make_unique<World>(ReadWorldFolder(*data), settings);
  return std::make_unique<World>(ResolveSettings(settings));
}

std::shared_ptr<EditStore> WorldFlags::OpenStore() const { return OpenOrCreate(*data, settings); }

}  // namespace farfield
