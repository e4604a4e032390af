#include <gtest/gtest.h>
#include <sched.h>
#include <unistd.h>

#include <fstream>
#include <map>

#include "net/cores.h"
#include "net/server.h"

namespace farfield {
namespace {

namespace fs = std::filesystem;

std::optional<int> CoresWith(const std::map<std::string, std::string>& files) {
  const fs::path root = fs::temp_directory_path() / ("farfield-cgroup-" + std::to_string(getpid()));
  for (const auto& [path, text] : files) {
    fs::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text << '\n';
  }
  const std::optional<int> cores = CgroupCores(root);
  fs::remove_all(root);
  return cores;
}

TEST(Defaults, AnonymousClientsAreAdminsOnlyOnLoopback) {
  for (const char* ip : {"127.0.0.1", "127.8.0.2", "::1"})
    EXPECT_EQ(AnonymousRole({}, ip), Role::kAdmin) << ip;
  for (const char* ip : {"0.0.0.0", "::", "192.0.2.7", "2001:db8::1"}) {
    EXPECT_EQ(AnonymousRole({}, ip), Role::kRead) << ip;
    EXPECT_EQ(AnonymousRole({.anonymous = Role::kEdit}, ip), Role::kEdit) << ip;
  }
}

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
