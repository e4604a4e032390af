#pragma once

// Tests keep their worlds in folders, or in PostgreSQL when tests/e2e/postgres.py runs them.

#include <cstdlib>
#include <filesystem>

#include "core/hash.h"
#include "store/postgres/postgres_connection.h"
#include "store/postgres/postgres_store.h"
#include "store/sqlite/sqlite_store.h"

namespace farfield {

inline const char* TestPostgres() { return std::getenv("FARFIELD_TEST_POSTGRES"); }

// The URL of the database that stands for this folder, which is made if need be.
inline std::string TestDatabase(const std::filesystem::path& dir) {
  const std::string name = fmt::format("w{:x}", Hash(0, std::string_view(dir.native())));
  PostgresConnection server(TestPostgres() + std::string("postgres"));
  if (!server.Number(fmt::format("SELECT 1 FROM pg_database WHERE datname = '{}'", name)))
    server.Query("CREATE DATABASE " + name);
  return TestPostgres() + name;
}

inline std::unique_ptr<EditStore> OpenTestStore(const std::filesystem::path& dir,
                                                const std::function<WorldRecord()>& create) {
  return TestPostgres() ? OpenWorldDatabase(TestDatabase(dir), create)
                        : OpenWorldFolder(dir, create);
}

inline std::unique_ptr<EditReader> ReadTestStore(const std::filesystem::path& dir) {
  return TestPostgres() ? ReadWorldDatabase(TestDatabase(dir)) : ReadWorldFolder(dir);
}

}  // namespace farfield
