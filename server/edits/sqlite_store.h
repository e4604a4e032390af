#pragma once

// A world folder: the edit log in SQLite, as world.db. docs/edits.md describes the format.

#include <filesystem>
#include <functional>
#include <memory>

#include "edits/store.h"

namespace farfield {

// Opens the world in `dir`, and locks the folder for as long as the store lives. If there is no
// world yet it makes the folder, and a world from `create`, whose exceptions pass through.
//
// Throws kConflict if the folder is locked, kUnsupported for a world in a newer format, and
// kStorage for a damaged or foreign file or a folder that cannot be written. A world that is
// refused is left as it was.
std::unique_ptr<EditStore> OpenWorldFolder(const std::filesystem::path& dir,
                                           const std::function<WorldRecord()>& create);

// Reads the world in `dir`, whether a server is writing to it, has stopped or was killed. It never
// changes the world or holds up a server. Throws kNotFound if there is no world, and for a file
// that it cannot use, what OpenWorldFolder does.
std::unique_ptr<EditReader> ReadWorldFolder(const std::filesystem::path& dir);

}  // namespace farfield
