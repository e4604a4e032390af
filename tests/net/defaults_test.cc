#include <gtest/gtest.h>
#include <sched.h>
#include <unistd.h>

#include <fstream>
#include <map>

#include "net/cores.h"
#include "net/memory.h"
#include "net/server.h"

namespace farfield {
namespace {

namespace fs = std::filesystem;

using Files = std::map<std::string, std::string>;

auto With(const Files& files, const auto& read) {
  const fs::path root = fs::temp_directory_path() / ("farfield-cgroup-" + std::to_string(getpid()));
  for (const auto& [path, text] : files) {
    fs::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text << '\n';
  }
  const auto found = read(root);
  fs::remove_all(root);
  return found;
}

std::optional<int> CoresWith(const Files& files) { return With(files, CgroupCores); }

TEST(Defaults, TheTightestCgroupLimitsTheCores) {
  const std::string groups = "proc/self/cgroup";
  EXPECT_EQ(CoresWith({}), std::nullopt);
  EXPECT_EQ(CoresWith({{groups, "0::/"}, {"sys/fs/cgroup/cpu.max", "max 100000"}}), std::nullopt);
  EXPECT_EQ(CoresWith({{groups, "0::/"}, {"sys/fs/cgroup/cpu.max", "150000 100000"}}), 2);
  EXPECT_EQ(CoresWith({{groups, "0::/pod/server"},
                       {"sys/fs/cgroup/pod/cpu.max", "300000 100000"},
                       {"sys/fs/cgroup/pod/server/cpu.max", "800000 100000"}}),
            3);
  for (const auto& [quota, cores] :
       std::map<std::string, std::optional<int>>{{"10000", 1}, {"-1", std::nullopt}}) {
    EXPECT_EQ(CoresWith({{groups, "5:memory:/docker/1\n4:cpu,cpuacct:/docker/1"},
                         {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", quota},
                         {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000"}}),
              cores);
  }
}

TEST(Defaults, MemoryFollowsTheTightestCgroup) {
  const size_t usable = With({{"proc/self/cgroup", "0::/pod/server"},
                              {"sys/fs/cgroup/pod/memory.max", "1073741824"},
                              {"sys/fs/cgroup/pod/server/memory.max", "max"}},
                             UsableMemory);
  EXPECT_EQ(usable, 1 << 30);
  EXPECT_EQ(With({{"proc/self/cgroup", "5:memory:/"},
                  {"sys/fs/cgroup/memory/memory.limit_in_bytes", "500000000"}},
                 UsableMemory),
            500'000'000);
}

// In MiB: for accounts, and for the cache.
std::pair<size_t, size_t> PartsOf(MemoryParts given, size_t usable_mib, int max_width = 12288) {
  const MemoryParts parts =
      WithDefaults(given, usable_mib << 20, 1, SurfaceMaker::MakingBytes(max_width));
  return {parts.accounts.value() >> 20, parts.cache.value() >> 20};
}

TEST(Defaults, AccountsGetHalfOfWhatIsSpareAndTheCacheGivesWayOnASmallMachine) {
  using Mib = std::pair<size_t, size_t>;
  ASSERT_EQ(FixedMemory(1), 256 << 20);
  EXPECT_EQ(PartsOf({}, 8192), Mib(3840, 256));
  EXPECT_EQ(PartsOf({}, 576), Mib(128, 192));
  EXPECT_EQ(PartsOf({}, 256), Mib(128, 128));
  EXPECT_EQ(PartsOf({.accounts = 32 << 20}, 576), Mib(32, 256));
  EXPECT_EQ(PartsOf({.accounts = 576 << 20}, 1024), Mib(576, 192));
  EXPECT_EQ(PartsOf({.cache = 0}, 1024), Mib(384, 0));
}

TEST(Defaults, OnTheSmallestMachineAStrangerCanLandOnAWorldsLargestPlanet) {
  constexpr size_t kViewBytes = size_t{4} << 20;
  for (int max_width = 1024; max_width <= 16384; max_width += 1024) {
    Accounts accounts(PartsOf({}, 256, max_width).first << 20);
    EXPECT_TRUE(accounts.Open("a stranger", Standing::kStranger)
                    ->HasRoom(SurfaceMaker::MakingBytes(max_width) + kViewBytes))
        << max_width;
  }
}

TEST(Defaults, AffinityLimitsTheCores) {
  cpu_set_t before, one{};
  ASSERT_EQ(sched_getaffinity(0, sizeof before, &before), 0);
  CPU_SET(sched_getcpu(), &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
  EXPECT_EQ(UsableCores(), 1);
  sched_setaffinity(0, sizeof before, &before);
}

}  // namespace
}  // namespace farfield
