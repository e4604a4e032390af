#pragma once

// Single player: the whole world in the game's own process. Link Farfield::local.
// docs/single-player.md has a quick start.

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "farfield/client.h"

namespace farfield::client {

struct Save {
  // As `farfield serve --data`. It is made, with a new world, if there is none.
  std::filesystem::path folder;
  // As --seed and --config. A save remembers both, and refuses others.
  std::optional<std::string> seed;
  std::optional<std::filesystem::path> config;
  // The cores that each kind of work may keep busy, from 1 to 1024.
  int threads = 2;
  // For chunks and planets.
  size_t cache_mib = 256;
  // As --client-generation. It gains nothing here, but lets a game try its Options::generators.
  bool client_generation = false;
};

// For Options::world, of any number of clients. Each is an admin, under the name that it gives.
// The world runs on threads of its own, and has the folder locked, until the last of them and the
// last copy of this pointer are gone. It then finishes the edits that it has taken.
//
// Throws std::runtime_error, with the cause, if the folder is in use, damaged or not writable, or
// the settings are wrong.
std::shared_ptr<LocalWorld> OpenWorld(const Save& save);

}  // namespace farfield::client
