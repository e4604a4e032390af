#pragma once

// The process's memory as a whole. docs/accounts.md says what makes it up.

#include <cstddef>
#include <filesystem>
#include <optional>
#include <stop_token>

#include "access/account.h"

namespace farfield {

// The least of the machine's memory, this process's limit on its address space, and its cgroup's.
size_t UsableMemory(const std::filesystem::path& root = "/");

// The most that the server takes besides its accounts and its cache.
size_t FixedMemory(int threads);

// What --memory-mib and --cache-mib give.
struct MemoryParts {
  std::optional<size_t> accounts;
  std::optional<size_t> cache;
};

// Fills in those that are unset. Accounts get half of what is spare, and at least enough for a
// stranger to make a planet, which takes `planet_bytes`. The cache gives up to half of its usual
// size to leave room for them.
MemoryParts WithDefaults(MemoryParts given, size_t usable_bytes, int threads, size_t planet_bytes);

size_t ResidentMemory();

// Until it is stopped. The allocator keeps freed memory for the thread that took it, so one peak
// after another could add up. This hands it back to the system once there is much of it.
void ReturnFreedMemory(const std::stop_token& stop, const Accounts& accounts, size_t cache_bytes);

}  // namespace farfield
