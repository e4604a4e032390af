#include "tests/fuzz/targets.h"

#include "access/metered.h"
#include "tests/world/stored_world.h"
#include "text/files.h"

namespace farfield {

bool FuzzTarget::Try(std::string_view input) const {
  // With so much, the meter only counts.
  static Accounts accounts(SIZE_MAX / 2);
  Hold hold(accounts.own());
  const Metered metered(hold, "the input");
  bool taken = true;
  try {
    read(input);
  } catch (const Error& error) {
    Require(error.code() != ErrorCode::kInternal, error.what());
    taken = false;
  }
  Require(metered.peak_bytes() <= kMostBytes, "a small input takes little memory");
  return taken;
}

void Require(bool holds, std::string_view promise) {
  if (holds) return;
  fmt::print(stderr, "Broken: {}\n", promise);
  std::abort();
}

std::string SourceFile(std::string_view path) {
  return ReadFile(fs::path(FARFIELD_SOURCE_DIR) / path, 1 << 20);
}

std::string ScratchFile(std::string_view name, std::string_view content) {
  static const TempFolder kFolder;
  return kFolder.Write(name, content);
}

std::vector<FuzzTarget> FuzzTargets() {
  std::vector<FuzzTarget> targets;
  // The handlers come last, since they edit the world that others take seeds from.
  for (const auto list : {ParserTargets, SettingsTargets, CredentialTargets, RelayTargets,
                          LibraryTargets, ClientTargets, WorldFileTargets, RequestTargets})
    std::ranges::move(list(), std::back_inserter(targets));
  return targets;
}

}  // namespace farfield
