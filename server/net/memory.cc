#include "net/memory.h"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <fstream>
#include <mutex>

#include "net/cores.h"
#include "stream/limits.h"

namespace farfield {
namespace {

constexpr size_t kMib = size_t{1} << 20;
// The program, the store's page cache, and the galaxies' features.
constexpr size_t kSharedBytes = 192 * kMib;
// Stacks, the generators' scratch space, and what a job takes before it can next be stopped.
constexpr size_t kThreadBytes = 64 * kMib;
constexpr size_t kLeastAccountBytes = 128 * kMib;

}  // namespace

size_t UsableMemory(const std::filesystem::path& root) {
  rlimit space{};
  getrlimit(RLIMIT_AS, &space);
  size_t least = std::min<size_t>(space.rlim_cur, sysconf(_SC_PHYS_PAGES) * getpagesize());
  for (const std::filesystem::path& group : Cgroups(root)) {
    // No limit is "max" in version 2 of cgroups, and a huge number in version 1.
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
      if (size_t limit = 0; std::ifstream(group / name) >> limit) least = std::min(least, limit);
    }
  }
  return least;
}

size_t FixedMemory(int threads) { return kSharedBytes + threads * kThreadBytes; }

MemoryParts WithDefaults(MemoryParts given, size_t usable_bytes, int threads, size_t planet_bytes) {
  constexpr size_t kUsualCache = StreamLimits().cache_bytes;
  // A stranger may hold three eighths, and needs some of that for its view.
  const size_t least = std::max(kLeastAccountBytes, 3 * planet_bytes / kMib * kMib);
  const auto spare_mib = [&](size_t taken) {
    return (usable_bytes - std::min(usable_bytes, taken + FixedMemory(threads))) / kMib;
  };
  const size_t cache = given.cache.value_or(
      std::clamp(spare_mib(given.accounts.value_or(least)) * kMib, kUsualCache / 2, kUsualCache));
  return {given.accounts.value_or(std::max(least, spare_mib(cache) / 2 * kMib)), cache};
}

size_t ResidentMemory() {
  size_t all = 0;
  size_t resident = 0;
  std::ifstream("/proc/self/statm") >> all >> resident;
  return resident * getpagesize();
}

void ReturnFreedMemory(const std::stop_token& stop, const Accounts& accounts, size_t cache_bytes) {
  constexpr std::chrono::milliseconds kEvery{200};
  constexpr size_t kSlackBytes = 64 * kMib;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never;
  // What was not accounted for after the last time. Trying again for that would free nothing.
  size_t kept = 0;
  const auto unaccounted = [&] {
    const size_t resident = ResidentMemory();
    return resident - std::min(resident, accounts.held_bytes() + cache_bytes);
  };
  while (!never.wait_for(lock, stop, kEvery, [&] { return stop.stop_requested(); })) {
    const size_t now = unaccounted();
    kept = std::min(kept, now);
    if (now < kept + kSlackBytes) continue;
    malloc_trim(0);
    kept = unaccounted();
  }
}

}  // namespace farfield
