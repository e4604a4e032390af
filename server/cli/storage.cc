// The commands that copy a whole world.

#include <spdlog/spdlog.h>

#include "cli/commands.h"
#include "cli/log.h"
#include "cli/world_flags.h"
#include "store/access_tables.h"
#include "store/postgres/postgres_store.h"
#include "store/sqlite/sqlite_store.h"
#include "store/transaction.h"
#include "text/terminal.h"

namespace farfield {
namespace {

struct CopyFlags {
  WorldFlags world;
  std::optional<std::filesystem::path> other;
  bool replace = false;
};

// An id holds nothing that JSON would have to escape.
void PrintWorld(const EditReader& world) {
  PrintLine(
      fmt::format(R"({{"world_id":"{}","head":"{}"}})", world.World().world_id, world.Head()));
}

void Backup(const CopyFlags& flags) {
  flags.world.Vet();
  CopyToFolder(*flags.world.ReadStore(), *flags.other, /*replace=*/false);
  PrintWorld(*ReadWorldFolder(*flags.other));
}

// A backup must not bring back a secret that has been retired since, or let in a banned player.
std::optional<AccessRecord> AccessToKeep(const WorldFlags& world, const EditReader& backup) {
  std::optional<AccessRecord> access;
  try {
    const std::shared_ptr<const EditReader> replaced = world.ReadStore();
    if (replaced->World().world_id != backup.World().world_id) return std::nullopt;
    replaced->Inspect([&](Sql& db) { access = tables::ReadAccess(db, -1); });
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNotFound)
      spdlog::warn("the token secret and the bans will be the backup's: {}", error.what());
  }
  return access;
}

void Restore(const CopyFlags& flags, const std::optional<WorldRecord>& identity) {
  const WorldFlags& world = flags.world;
  world.RequireStore();
  const WorldFlags source{.data = flags.other};
  source.Vet();
  const std::shared_ptr<const EditReader> backup = source.ReadStore();
  if (std::error_code ignored; !world.database && equivalent(*world.data, *flags.other, ignored))
    throw Error(ErrorCode::kInvalidArgument, "--from and --data are the same folder");
  if (!flags.replace && world.HasWorld()) {
    throw Error(ErrorCode::kConflict,
                "there is a world there already: give --replace to set it aside");
  }
  const std::optional<AccessRecord> access = identity ? std::nullopt : AccessToKeep(world, *backup);
  if (world.database) {
    CopyToDatabase(*backup, *world.database, {.replace = flags.replace, .identity = identity});
  } else {
    CopyToFolder(*backup, *world.data, flags.replace, identity);
  }
  if (access) {
    const std::shared_ptr<EditStore> store = world.ShareStore();
    const std::unique_ptr<EditTransaction> transaction = store->Begin();
    tables::WriteAccess(transaction->db(), *access);
    transaction->Commit();
  }
  PrintWorld(*world.ReadStore());
}

void Migrate(const CopyFlags& flags) {
  const WorldFlags folder{.data = flags.world.data};
  // A mistyped folder must not become a new world.
  folder.ReadStore();
  if (flags.world.HasWorld())
    throw Error(ErrorCode::kConflict, "the database holds a world already");
  // It takes the lock, so that no server can acknowledge an edit that the copy lacks.
  const std::shared_ptr<EditStore> store = folder.OpenStore();
  CopyToDatabase(*store, *flags.world.database, {.keep_history = true});
  // The history now goes on in the database, so the folder is only a copy of it.
  const std::unique_ptr<EditTransaction> transaction = store->Begin();
  tables::StartHistory(transaction->db(), kMigratedHome);
  transaction->Commit();
  spdlog::info("serve the world with --database from now on; the folder remains as a backup");
  PrintWorld(*flags.world.ReadStore());
}

void NewEpoch(const CopyFlags& flags) {
  flags.world.ReadStore();
  const std::shared_ptr<EditStore> store = flags.world.OpenStore();
  const std::unique_ptr<EditTransaction> transaction = store->Begin();
  const std::string epoch = RandomId();
  transaction->db().Execute("UPDATE history SET epoch = ?", epoch);
  transaction->Commit();
  PrintLine(fmt::format(R"({{"history_epoch":"{}"}})", epoch));
}

Command BackupCommand() {
  const auto flags = std::make_shared<CopyFlags>();
  return {"backup",
          "Copy a world, while it is being served, to a folder that serve --data opens",
          {"farfield backup --data world --out backups/monday"},
          flags->world.AfterStore(
              {Required(TextFlag("--out", "DIR", "A folder that holds no world", flags->other)),
               ServerFileFlag()},
              "The world's folder"),
          [flags] { Backup(*flags); }};
}

Command RestoreCommand() {
  const auto flags = std::make_shared<CopyFlags>();
  return {"restore",
          "Put a backup in a folder or a database, under a new history epoch",
          {"farfield restore --from backups/monday --data world --replace"},
          flags->world.AfterStore(
              {Required(TextFlag("--from", "DIR", "The backup, which is only read", flags->other)),
               Switch("--replace", "Set aside a world that is there", flags->replace),
               ServerFileFlag()},
              "The folder to restore to; stop its server first"),
          [flags] { Restore(*flags, std::nullopt); }};
}

Command CopyCommand() {
  const auto flags = std::make_shared<CopyFlags>();
  return {
      "copy",
      "Copy a world as a new one, such as for staging, which the first one's tokens do not open",
      {"farfield copy --from world --data staging"},
      flags->world.AfterStore(
          {Required(TextFlag("--from", "DIR",
                             "A world's folder or a backup; a server may be running on it",
                             flags->other)),
           Switch("--replace", "Set aside a world that is there", flags->replace),
           ServerFileFlag()},
          "The folder for the new world"),
      [flags] { Restore(*flags, NewIdentity()); }};
}

Command MigrateCommand() {
  const auto flags = std::make_shared<CopyFlags>();
  return {"migrate",
          "Move a world from its folder to PostgreSQL",
          {"farfield migrate --data world --database postgres://farfield@db/game"},
          {Required(TextFlag("--data", "DIR", "The world's folder; stop its server first",
                             flags->world.data)),
           Required(TextFlag("--database", "URL", "A database that holds no world",
                             flags->world.database)),
           ServerFileFlag()},
          [flags] { Migrate(*flags); }};
}

Command NewEpochCommand() {
  const auto flags = std::make_shared<CopyFlags>();
  return {"new-epoch",
          "Make clients fetch the world anew, after other tools have put it back in time",
          {"farfield new-epoch --database postgres://farfield@db/game"},
          flags->world.AfterStore({ServerFileFlag()}, "The world's folder; stop its server first"),
          [flags] { NewEpoch(*flags); }};
}

}  // namespace

std::vector<Command> StorageCommands() {
  return {BackupCommand(),    RestoreCommand(),    CopyCommand(),       MigrateCommand(),
          NewEpochCommand(),  LogCommand(),        LogVerifyCommand(),  LogExportCommand(),
          LogImportCommand(), LogCompactCommand(), LogRollbackCommand()};
}

}  // namespace farfield
