// Fails, and prints the hashes that differ, unless all are those in the file that it is given: on
// each instruction set that this build and this processor share, and on several threads at once. It
// needs only the generators, so that it is quick to build for another machine.

#include <fmt/core.h>
#include <hwy/targets.h>

#include <algorithm>
#include <fstream>
#include <future>
#include <map>

#include "tests/golden/samples.h"

namespace farfield {
namespace {

using Hashes = std::map<std::string, std::string>;

Hashes Compute(std::launch policy) {
  std::vector<Sample> samples;
  for (const auto list : {SpaceSamples, GameSamples, NameSamples, SurfaceSamples, NatureSamples})
    std::ranges::move(list(), std::back_inserter(samples));
  std::map<std::string, std::future<std::string>> work;
  for (const Sample& sample : samples) {
    work[sample.name] = std::async(policy, [&sample] {
      Digest digest;
      sample.add(digest);
      return digest.value() == 0 ? "empty" : fmt::format("{:016x}", digest.value());
    });
  }
  Hashes hashes;
  for (auto& [name, hash] : work) hashes[name] = hash.get();
  return hashes;
}

bool Agree(Hashes expected, const Hashes& found, std::string_view how) {
  const bool agree = expected == found;
  fmt::print(stderr, "{}: {}\n", how, agree ? "the same bits" : "OTHER BITS");
  for (const auto& [name, hash] : found) {
    if (expected[name] != hash) fmt::print("{} {}\n", name, hash);
  }
  return agree;
}

int Main(const char* path) {
  Hashes expected;
  std::ifstream file(path);
  for (std::string name, hash; file >> name >> hash;) expected[name] = hash;
#ifdef __EMSCRIPTEN__
  bool agree = Agree(expected, Compute(std::launch::deferred), "WebAssembly");
#else
  bool agree = Agree(expected, Compute(std::launch::async), "a thread for each sample");
#endif
#ifndef HWY_COMPILE_ONLY_STATIC
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    agree &= Agree(expected, Compute(std::launch::deferred), hwy::TargetName(target));
  }
#endif
  return agree ? 0 : 1;
}

}  // namespace
}  // namespace farfield

int main(int argc, char** argv) {
  if (argc == 2) return farfield::Main(argv[1]);
  fmt::print(stderr, "usage: farfield-golden HASHES\n");
  return 2;
}
