#pragma once

// A world in the schema "farfield" of a PostgreSQL database, which any number of nodes may share.
// All of these throw kInvalidArgument for a bad URL, and kStorage if the database cannot be used.

#include <functional>
#include <memory>
#include <string>

#include "store/store.h"

namespace farfield {

// If the database has no world yet, it makes one from `create`, whose exceptions pass through. Of
// several nodes that start at once, only one does. Tables that were loaded from a dump start a new
// history. Throws kUnsupported for a world in a newer format.
std::unique_ptr<EditStore> OpenWorldDatabase(const std::string& url,
                                             const std::function<WorldRecord()>& create);

// Never writes. Throws kNotFound if there is no world.
std::unique_ptr<EditReader> ReadWorldDatabase(const std::string& url);

struct DatabaseCopy {
  // Keep a world that is there in a schema of its own, in place of refusing.
  bool replace = false;
  // Only if the original will never be written to again under its epoch.
  bool keep_history = false;
  // As for CopyToFolder.
  std::optional<WorldRecord> identity;
};

// Puts a copy of a world, as it is at one moment, in a database: whole, or not at all. Throws
// kConflict if it holds a world already.
void CopyToDatabase(const EditReader& world, const std::string& url, const DatabaseCopy& how);

}  // namespace farfield
