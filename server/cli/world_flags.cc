#include "cli/world_flags.h"

#include <spdlog/spdlog.h>

#include "store/postgres/postgres_store.h"
#include "store/sqlite/sqlite_store.h"
#include "world/surface_maker.h"

namespace farfield {

std::vector<Flag> WorldFlags::AfterSettings(std::vector<Flag> flags) {
  flags.push_back(TextFlag("--config", "FILE", "The world's settings, in TOML", settings.file));
  flags.push_back(
      TextFlag("--seed", "TEXT", "Any text or number; it wins over the file's", settings.seed));
  return flags;
}

std::vector<Flag> WorldFlags::AfterStore(std::vector<Flag> flags, const std::string& help) {
  flags.push_back(TextFlag("--data", "DIR", help, data));
  flags.push_back(TextFlag("--database", "URL", "Or its PostgreSQL database", database));
  return flags;
}

std::vector<Flag> WorldFlags::After(std::vector<Flag> flags) {
  flags = AfterStore(AfterSettings(std::move(flags)), "A stored world, to show with its edits");
  for (Flag& flag : flags) {
    if (flag.name == "--data" || flag.name == "--database")
      flag.typed = [this] { may_be_absent = false; };
  }
  may_be_absent = true;
  return flags;
}

void WorldFlags::RequireStore() const {
  if (!data && !database)
    throw Error(ErrorCode::kInvalidArgument, "--data is required, or else --database");
}

std::unique_ptr<World> WorldFlags::Open() const {
  if ((data || database) && (!may_be_absent || HasWorld()))
    return std::make_unique<World>(ReadStore(), settings);
  if (data || database) {
    spdlog::info("there is no world in {} yet, so this is the one that would be made",
                 database ? "the database" : Quoted(data->string()));
  }
  return std::make_unique<World>(ResolveSettings(settings));
}

std::shared_ptr<const EditReader> WorldFlags::ReadStore() const {
  RequireStore();
  return database ? ReadWorldDatabase(*database) : ReadWorldFolder(*data);
}

bool WorldFlags::HasWorld() const {
  try {
    return ReadStore() != nullptr;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNotFound) throw;
    return false;
  }
}

void WorldFlags::Vet() const {
  const std::shared_ptr<const EditReader> store = ReadStore();
  RestoreSettings(store->World().settings, settings);
  if (const size_t later = store->RevisionDigests().size(); later > 0)
    RestoreRevision(*store, later + 1);
}

std::shared_ptr<EditStore> WorldFlags::ShareStore() const {
  Vet();
  return database ? OpenStore() : ShareWorldFolder(*data);
}

std::shared_ptr<EditStore> WorldFlags::OpenStore() const {
  // Settings that are refused must leave no new folder behind.
  if (!HasWorld()) ResolveSettings(settings);
  return OpenStore([&] { return NewWorldRecord(settings); });
}

std::shared_ptr<EditStore> WorldFlags::OpenStore(const std::function<WorldRecord()>& create) const {
  if (HasWorld()) {
    Vet();
  } else {
    spdlog::info("there is no world in {}, so one is made",
                 database ? "the database" : Quoted(data->string()));
  }
  return database ? OpenWorldDatabase(*database, create) : OpenWorldFolder(*data, create);
}

}  // namespace farfield
