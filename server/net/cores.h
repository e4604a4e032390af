#pragma once

#include <filesystem>
#include <optional>

namespace farfield {

// The tightest CPU limit, in whole cores rounded up, of this process's cgroup and those above it.
// `root` is where /proc and /sys are.
std::optional<int> CgroupCores(const std::filesystem::path& root = "/");

// As many as this process may run on, and its cgroup lets it keep busy.
int UsableCores();

}  // namespace farfield
