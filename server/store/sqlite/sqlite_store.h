#pragma once

// A world folder: the edit log in SQLite, as world.db. docs/storage.md describes the format.

#include <filesystem>
#include <functional>
#include <memory>

#include "store/store.h"

namespace farfield {

// The home of a history that goes on in a database. Such a folder can only be read.
inline constexpr std::string_view kMigratedHome = "migrated";

// Opens the world in `dir`, and locks the folder for as long as the store lives. If there is no
// world yet it makes the folder, and a world from `create`, whose exceptions pass through. A
// world.db that is a copy of another starts a new history.
//
// Throws kConflict if the folder is locked or migrated, kUnsupported for a world in a newer format,
// and kStorage for a damaged or foreign file or a folder that cannot be written. A world that is
// refused is left as it was.
std::unique_ptr<EditStore> OpenWorldFolder(const std::filesystem::path& dir,
                                           const std::function<WorldRecord()>& create);

// Reads the world in `dir`, whether a server is writing to it, has stopped or was killed. It never
// changes the world or holds up a server. Throws kNotFound if there is no world, and for a file
// that it cannot use, what OpenWorldFolder does.
std::unique_ptr<EditReader> ReadWorldFolder(const std::filesystem::path& dir);

// Opens the world in `dir` to compact it, whether or not a server has the folder. No edit may be
// appended, since that server would not hear of it. Throws as ReadWorldFolder does.
std::unique_ptr<EditStore> ShareWorldFolder(const std::filesystem::path& dir);

// Puts a copy of a world, as it is at one moment, in `dir`: whole and durably, or not at all. It
// starts a new history when it is first opened. Throws kConflict if the folder is locked, or holds
// a world and `replace` is not set. A world that is replaced moves to a new folder within. With an
// `identity`, the copy has that one's id and secret.
void CopyToFolder(const EditReader& world, const std::filesystem::path& dir, bool replace,
                  const std::optional<WorldRecord>& identity = {});

}  // namespace farfield
