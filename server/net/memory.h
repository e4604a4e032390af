#pragma once

// The process's memory as a whole. docs/accounts.md says what makes it up.

#include <cstddef>
#include <filesystem>
#include <stop_token>

#include "access/account.h"

namespace farfield {

// The least of the machine's memory, this process's limit on its address space, and its cgroup's.
size_t UsableMemory(const std::filesystem::path& root = "/");

// The most that the server takes besides its accounts and its cache.
size_t FixedMemory(int threads);

// For --cache-mib: the usual amount, or down to half of it if accounts would be left too little.
size_t DefaultCacheMemory(size_t usable_bytes, int threads);

// For --memory-mib: half of what is usable, after the cache and the fixed part.
size_t DefaultAccountMemory(size_t usable_bytes, size_t cache_bytes, int threads);

size_t ResidentMemory();

// Until it is stopped. The allocator keeps freed memory for the thread that took it, so one peak
// after another could add up. This hands it back to the system once there is much of it.
void ReturnFreedMemory(const std::stop_token& stop, const Accounts& accounts, size_t cache_bytes);

}  // namespace farfield
