#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace farfield {

// The folders of this process's cgroups and of those above them. `root` is where /proc and /sys
// are.
std::vector<std::filesystem::path> Cgroups(const std::filesystem::path& root);

// Their tightest CPU limit, in whole cores rounded up.
std::optional<int> CgroupCores(const std::filesystem::path& root = "/");

// As many as this process may run on, and its cgroup lets it keep busy.
int UsableCores();

}  // namespace farfield
