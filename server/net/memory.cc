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
// A stranger's share of it must have room to make the largest planet of a default world.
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

size_t DefaultCacheMemory(size_t usable_bytes, int threads) {
  constexpr size_t kUsual = StreamLimits().cache_bytes;
  const size_t spare =
      usable_bytes - std::min(usable_bytes, kLeastAccountBytes + FixedMemory(threads));
  return std::clamp(spare / kMib * kMib, kUsual / 2, kUsual);
}

size_t DefaultAccountMemory(size_t usable_bytes, size_t cache_bytes, int threads) {
  const size_t spare = usable_bytes - std::min(usable_bytes, cache_bytes + FixedMemory(threads));
  return std::max(kLeastAccountBytes, spare / 2 / kMib * kMib);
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
