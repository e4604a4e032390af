// FUZZ_TARGET chooses what to fuzz, and its seeds go into the folder FUZZ_CORPUS. With no target it
// lists them.

#include <fmt/core.h>

#include "tests/fuzz/targets.h"
#include "text/files.h"

namespace {

farfield::FuzzTarget& Chosen() {
  static farfield::FuzzTarget target;
  return target;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* const name = std::getenv("FUZZ_TARGET");
  for (const farfield::FuzzTarget& target : farfield::FuzzTargets()) {
    if (!name) fmt::print("{}\n", target.name);
    if (name && target.name == name) Chosen() = target;
  }
  if (!Chosen().read) std::exit(name ? 2 : 0);
  if (const char* const corpus = std::getenv("FUZZ_CORPUS")) {
    int number = 0;
    for (const std::string& seed : Chosen().seeds())
      farfield::WriteFile(fmt::format("{}/seed-{}", corpus, ++number), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  Chosen().Try({reinterpret_cast<const char*>(data), size});
  return 0;
}
