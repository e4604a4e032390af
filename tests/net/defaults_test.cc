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
  const size_t cache = DefaultCacheMemory(usable, 2);
  EXPECT_EQ(cache, StreamLimits().cache_bytes);
  EXPECT_LT(DefaultAccountMemory(usable, cache, 2) + cache + FixedMemory(2), usable);
  EXPECT_GT(DefaultAccountMemory(8 * usable, cache, 2), 3 * usable);
}

TEST(Defaults, OnASmallMachineTheCacheGivesWayAndAStrangerCanLandAnywhere) {
  constexpr size_t kUsable = size_t{512} << 20;
  const size_t cache = DefaultCacheMemory(kUsable, 1);
  Accounts accounts(DefaultAccountMemory(kUsable, cache, 1));
  EXPECT_LE(accounts.memory_bytes() + cache + FixedMemory(1), kUsable);
  EXPECT_TRUE(accounts.Open("a stranger", Standing::kStranger)
                  ->HasRoom(SurfaceMaker::MakingBytes(surface::Settings().max_width)));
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
